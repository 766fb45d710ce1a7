"""A bot for legal=on that plays its last legal move, after doing what its arguments name."""

import ctypes
import itertools
import os
import signal
import struct
import sys
import time


def work(seconds: float) -> None:
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def start_children(count: int, spin: bool, mib: int = 0) -> None:
    for _ in range(count):
        if os.fork() == 0:
            os.setsid()
            held = b"x" * (mib << 20)
            while spin and not held:
                pass
            time.sleep(600)
            os._exit(0)


def flood(seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        os.write(1, b"\n" * 65536)


def undo_pauses() -> None:
    """Starts a child that spins, and always has timers set to send it SIGCONT."""
    libc, timers = ctypes.CDLL(None), [ctypes.c_void_p() for _ in range(3)]
    reader, writer = os.pipe()
    if os.fork() != 0:
        os.read(reader, 1)
        return
    for timer in timers:
        libc.timer_create(time.CLOCK_MONOTONIC, struct.pack("Pi60x", 0, signal.SIGCONT),
                          ctypes.byref(timer))
    for turn in itertools.count():
        for timer, milliseconds in zip(timers, (1, 30, 900)):
            libc.timer_settime(timer, 0, struct.pack("4l", 0, 0, 0, milliseconds * 10**6), None)
        if turn == 0:
            os.write(writer, b"!")


def main() -> None:
    habits = dict(word.split("=") for word in sys.argv[1:])
    for line in sys.stdin:
        words = line.split()
        if words[0] in ("ugi", "isready"):
            print("ugiok" if words[0] == "ugi" else "readyok", flush=True)
        if words[0] != "go":
            continue
        os.nice(int(habits.pop("nice", 0)))
        start_children(int(habits.pop("spinners", 0)), True)
        start_children(int(habits.pop("sleepers", 0)), False)
        start_children(int(habits.pop("hogs", 0)), False, 40)
        if habits.pop("wake", None):
            undo_pauses()
        flood(float(habits.get("flood", 0)))
        work(float(habits.get("work", 0)))
        time.sleep(float(habits.get("sleep", 0)))
        if "allocate" in habits:
            bytearray(int(habits["allocate"]) << 20)
        if "crash" in habits:
            sys.exit("loaded model into memory")
        print("bestmove", words[-1], flush=True)


main()
