"""How far a search runs past its `movetime`, over seeded random rules, positions and options."""

import random
import subprocess
import time
from typing import NamedTuple

from measure import BOUTON, report

SEED = 1
ENGINES = 300
SEARCHES_PER_ENGINE = 3
TARGET_MS = 10
NAMED_GAMES = ["kayles", "dawson", "officers", "treblecross", "grundy", "subtract:squares",
               "subtract:primes", "subtract:allbut:2/3/7", "0.7[3]", "lasker", "halving",
               "divisors", "staircase", "greedy", "circular:3", "chomp", "nim+grundy",
               "wythoff+nim"]


class Overrun(NamedTuple):
    wall_ms: float
    cpu_ms: float  # The processor time beyond the limit, which a busy machine does not inflate.
    case: str


def any_magnitude(rng: random.Random, largest: int) -> int:
    """Draws a number from 1 to `largest`, with each number of digits equally likely."""
    return min(int(largest ** rng.random()), largest)


def draw_rules(rng: random.Random) -> str:
    digits = "".join(rng.choices("01234567", k=any_magnitude(rng, 31))) + rng.choice("1234567")
    octal = f"{rng.choice('0004')}.{digits}"
    largest_take = rng.choice([30, 1000, 10**6])
    takes = [any_magnitude(rng, largest_take) for _ in range(any_magnitude(rng, 64))]
    subtraction = "subtract:" + "/".join(map(str, takes))
    by_formula = rng.choice(["nim", "wythoff", "fibonacci", f"moore:{rng.randint(2, 16)}"])
    return rng.choice([octal, octal, subtraction, subtraction, by_formula,
                       *rng.choices(NAMED_GAMES, k=3)])


def draw_heaps(rng: random.Random, rules: str) -> list[int]:
    count = any_magnitude(rng, rng.choice([4, 4, 100, 100_000]))
    count = {"wythoff": 2, "fibonacci": 1, "nim+grundy": 2, "wythoff+nim": 3}.get(rules, count)
    largest = rng.choice([100, 3000, 10**5, 10**9, 2**64 - 1])
    if rules == "staircase":
        largest = min(largest, (2**64 - 1) // count)
    heaps = [rng.randint(1, largest) for _ in range(count)]
    return sorted(heaps, reverse=True) if rules == "chomp" else heaps


def run_engine(rng: random.Random) -> list[Overrun]:
    """Runs a few searches in one engine, so that the later ones meet tables that have grown."""
    rules = draw_rules(rng)
    flags = ["--rules", rules] + (["--misere"] if rng.random() < 0.6 else [])
    lines = rng.choice([1, 1, 1, 3, 1000])
    overruns = []
    pipe = subprocess.PIPE
    with subprocess.Popen([BOUTON, *flags], stdin=pipe, stdout=pipe, text=True) as engine:
        # This is how Linux numbers the clock of a process's processor time.
        cpu_clock = (~engine.pid << 3) | 2

        def ask(command: str, answer: str) -> None:
            assert engine.stdin and engine.stdout
            print(command, file=engine.stdin, flush=True)
            for line in engine.stdout:
                assert not line.startswith("info string error"), (flags, line)
                if line.startswith(answer):
                    return
            raise RuntimeError(f"the engine ended without {answer}: {flags}")

        ask("setoption name Move Overhead value 0\nisready", "readyok")
        ask(f"setoption name MultiPV value {lines}\nisready", "readyok")
        for _ in range(SEARCHES_PER_ENGINE):
            heaps = draw_heaps(rng, rules)
            limit = any_magnitude(rng, 300)
            ask(f"position fen {'/'.join(map(str, heaps))}\nisready", "readyok")
            wall, cpu = time.monotonic(), time.clock_gettime(cpu_clock)
            ask(f"go movetime {limit}", "bestmove")
            wall, cpu = time.monotonic() - wall, time.clock_gettime(cpu_clock) - cpu
            case = f"{' '.join(flags)}, MultiPV {lines}, {len(heaps)} heaps up to {max(heaps)}"
            overruns.append(Overrun(wall * 1e3 - limit, cpu * 1e3 - limit, f"{case}, {limit} ms"))
    return overruns


if __name__ == "__main__":
    generator = random.Random(SEED)
    results = [overrun for _ in range(ENGINES) for overrun in run_engine(generator)]
    for clock, milliseconds, worst_case in (
        ("by the clock", *max((each.wall_ms, each.case) for each in results)),
        ("in processor time", *max((each.cpu_ms, each.case) for each in results)),
    ):
        work = f"the worst overrun in {len(results)} searches, {clock}"
        report(work, f"{milliseconds:.1f} ms ({worst_case})", milliseconds <= TARGET_MS)
