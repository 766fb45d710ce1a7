"""Healthy engines must not forfeit, however tight the limits and however the outputs stall.

It reads /proc, so it is for Linux."""

import csv
import os
import resource
import signal
import subprocess
import threading
import time

from measure import BOUTON, MATCH, report
from soak import count_survivors

ROUNDS = 50_000
GAMES = ROUNDS * 2  # Each opening is played from both sides.
STALL_SECONDS = 1.5  # This is longer than an engine's whole clock.
SECONDS_BETWEEN_STALLS = 3.5
SECONDS_BETWEEN_SUSPENSIONS = 20


def read_with_stalls(fifo: str, copy: str) -> None:
    with open(fifo, "rb", buffering=0) as source, open(copy, "wb") as target:
        next_stall = time.monotonic()
        while block := source.read(65536):
            target.write(block)
            if time.monotonic() > next_stall:
                time.sleep(STALL_SECONDS)
                next_stall = time.monotonic() + SECONDS_BETWEEN_STALLS


def start_reader(fifo: str, copy: str) -> threading.Thread:
    os.mkfifo(fifo)
    reader = threading.Thread(target=read_with_stalls, args=(fifo, copy))
    reader.start()
    return reader


def set_limits() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def suspend_now_and_then(match: "subprocess.Popen[bytes]") -> None:
    while True:
        try:
            match.wait(SECONDS_BETWEEN_SUSPENSIONS)
            return
        except subprocess.TimeoutExpired:
            match.send_signal(signal.SIGSTOP)
            time.sleep(STALL_SECONDS)
            match.send_signal(signal.SIGCONT)


def soak_under_pressure() -> None:
    os.makedirs("arena", exist_ok=True)
    readers = [
        start_reader("pgn.fifo", "pressure.pgn"),
        start_reader("log.fifo", os.devnull),
        start_reader("progress.fifo", "progress.txt"),
    ]
    # `timeout` puts its engine in another process group.
    engines = [BOUTON, f"timeout 3600 {BOUTON} --skill 10"]
    flags = f"-each tc=1+0.01 -rounds {ROUNDS} -concurrency 16 -ratinginterval 1 -csv".split()
    command = [MATCH, *engines, *flags, "-pgnout", "../pgn.fifo", "-log", "../log.fifo"]
    with open("progress.fifo", "wb") as progress:
        match = subprocess.Popen(
            command, cwd="arena", stdout=subprocess.DEVNULL, stderr=progress, preexec_fn=set_limits
        )
    suspend_now_and_then(match)
    survivors = count_survivors()
    for reader in readers:
        reader.join()

    if match.returncode != 0:
        subprocess.run(["tail", "-n", "5", "progress.txt"], check=True)

    table = subprocess.check_output([MATCH, "-report", "pressure.pgn", "-csv"], text=True)
    rows = list(csv.DictReader(table.splitlines()))
    games, forfeits = (sum(int(row[column]) for row in rows) for column in ("wins", "forfeits"))
    report("games stored", str(games), match.returncode == 0 and games == GAMES)
    report("forfeits", str(forfeits), forfeits == 0)
    report("processes left", str(survivors), survivors == 0)


if __name__ == "__main__":
    soak_under_pressure()
