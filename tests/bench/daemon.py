"""What it costs to reach the engine through a socket, beside starting it and using pipes.

It reads /proc, so it is for Linux."""

import functools
import operator
import os
import random
import re
import socket
import statistics
import subprocess
import time
from pathlib import Path
from typing import Callable

from measure import BOUTON, report

SOCKET = "bouton.sock"
CLIENTS, QUESTIONS = 500, 200


def exchange(to: int, source: int, request: bytes, reply: bytes) -> bytes:
    os.write(to, request)
    return read_until(source, reply)


def read_until(source: int, reply: bytes) -> bytes:
    text = b""
    while reply not in text or not text.endswith(b"\n"):
        block = os.read(source, 4096)
        assert block, "the engine closed the connection"
        text += block
    return text


def connect() -> socket.socket:
    client = socket.socket(socket.AF_UNIX)
    client.connect(SOCKET)
    return client


def time_over_pipes(request: bytes, reply: bytes, rounds: int) -> float:
    start = time.perf_counter()
    with subprocess.Popen([BOUTON], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        assert engine.stdin and engine.stdout
        for _ in range(rounds):
            exchange(engine.stdin.fileno(), engine.stdout.fileno(), request, reply)
        return time.perf_counter() - start


def time_over_socket(request: bytes, reply: bytes, rounds: int) -> float:
    start = time.perf_counter()
    with connect() as client:
        for _ in range(rounds):
            exchange(client.fileno(), client.fileno(), request, reply)
        return time.perf_counter() - start


def compare(name: str, request: bytes, reply: bytes, rounds: int, runs: int, target: float) -> None:
    ways: list[Callable[[bytes, bytes, int], float]] = [time_over_pipes, time_over_socket]
    times = [[way(request, reply, rounds) / rounds for way in ways] for _ in range(runs)]
    pipes, ours = (statistics.median(column) for column in zip(*times))
    figures = f"{ours * 1e6:.0f} us, {ours / pipes:.2f} times {pipes * 1e6:.0f} us with pipes"
    report(name, figures, ours / pipes <= target)


def private_mib(pid: str) -> float:
    counters = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return sum(map(int, re.findall(r"Private_\w+: *(\d+)", counters))) / 1024


def many_clients(daemon: int) -> None:
    """Every client has a question outstanding before any answer is read."""
    draw = random.Random(1).randrange
    clients = [connect() for _ in range(CLIENTS)]
    right = 0
    for _ in range(QUESTIONS):
        positions = [[draw(1000) for _ in range(5)] for _ in clients]
        for client, heaps in zip(clients, positions):
            client.sendall(f"position fen {'/'.join(map(str, heaps))}\nquery nimsum\n".encode())
        for client, heaps in zip(clients, positions):
            expected = f"response {functools.reduce(operator.xor, heaps)}\n".encode()
            right += read_until(client.fileno(), b"response") == expected
    engines = Path(f"/proc/{daemon}/task/{daemon}/children").read_text().split()
    largest = max(map(private_mib, engines))
    for client in clients:
        client.close()
    report(f"{CLIENTS} clients", f"{right} right answers", right == CLIENTS * QUESTIONS)
    report("private memory of an idle client", f"at most {largest:.2f} MiB", largest < 1)


if __name__ == "__main__":
    command = [BOUTON, "--listen", f"unix:{SOCKET}", "--max-clients", str(CLIENTS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout and server.stdout.readline()
        try:
            compare("round trip", b"position fen 3/4/5\ngo\n", b"bestmove", 20000, 9, target=1.5)
            compare("connect and shake hands", b"ugi\n", b"ugiok", 1, 201, target=1)
            many_clients(server.pid)
        finally:
            server.terminate()
