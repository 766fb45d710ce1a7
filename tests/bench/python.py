"""The Python package's analyse_many, beside loops that send one question and wait.

An argument gives another number of positions than a million.
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from measure import BOUTON, report

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "gui-adapters" / "python"))
import bouton  # noqa: E402

Positions = list[list[int]]


def streamed(positions: Positions) -> int:
    with bouton.Engine([BOUTON]) as engine:
        return sum(answer.outcome == "loss" for answer in engine.analyse_many(positions))


def one_at_a_time(positions: Positions) -> int:
    with bouton.Engine([BOUTON]) as engine:
        return sum(engine.analyse(heaps).outcome == "loss" for heaps in positions)


def bare_pipe(positions: Positions) -> int:
    """Asks what analyse asks, with no timeout and no checks, as one would without the package."""
    losses = 0
    with subprocess.Popen([BOUTON], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          bufsize=1) as engine:
        assert engine.stdin is not None and engine.stdout is not None
        for heaps in positions:
            engine.stdin.write(f"position fen {'/'.join(map(str, heaps))} p1\n"
                               "query outcome\nquery winning\ngo\n")
            losses += engine.stdout.readline() == "response loss\n"
            while not engine.stdout.readline().startswith("bestmove"):
                pass
    return losses


def timed(count_losses: Callable[[Positions], int], positions: Positions) -> tuple[float, int]:
    start = time.perf_counter()
    losses = count_losses(positions)
    return time.perf_counter() - start, losses


def main(count: int) -> None:
    draw = random.Random(1).choices
    positions = [draw(range(1, 1001), k=7) for _ in range(count)]
    ours, losses = timed(streamed, positions)
    for name, loop in [("a loop of analyse", one_at_a_time), ("a bare pipe loop", bare_pipe)]:
        theirs, their_losses = timed(loop, positions)
        assert losses == their_losses
        report(f"analyse_many on {count:,} positions",
               f"{ours:.2f} s, {theirs / ours:.1f} times {name}", theirs / ours >= 5)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
