"""The nim-value kernel: speed against ogsolve and octal-games, and checks too slow for a test."""

import statistics
import subprocess
import time
from typing import Optional

from measure import BOUTON, Cost, find_peer, measure, report

# Each is a game, and the power of two that is the number of heaps to compute.
TARGETS = [("0.6", 20), ("0.161", 20), ("0.376", 20), ("0.007", 18)]
OTHERS = [("0.014", 18), ("0.04", 17), ("0.106", 20), ("0.127", 16), ("0.354", 18), ("0.56", 19)]
# The first heap with the largest value below a bound, from Tomek Czajka and Mark Rogalski.
RECORDS = [
    ("grundy", 1 << 21, 763622, 231),
    ("0.6", 1 << 21, 1274955, 319),
    ("0.16", 1 << 20, 229790, 23),
    ("0.376", 1 << 20, 341612, 176),
    ("0.014", (1 << 20) + 1, 25167, 311),
    ("0.161", (1 << 20) + 1, 292364, 141),
]


def measure_ours(game: str, power: int, threads: int = 1) -> Cost:
    last = str((1 << power) - 1)
    flags = ["--rules", game, "--from", last, "--to", last, "--threads", str(threads)]
    return measure([BOUTON, "values", *flags], runs=3)


def best_of_ogsolve(ogsolve: str, game: str, power: int) -> float:
    """Returns the time of ogsolve's fastest method. Each is stopped once it cannot be the best."""
    best: Optional[float] = None
    for method in ("rc2", "rc2s", "rc", "rcs"):
        command = [ogsolve, game, "-n", str((1 << power) - 1), "-m", method]
        start = time.monotonic()
        try:
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True, timeout=best)
        except subprocess.TimeoutExpired:
            continue
        best = time.monotonic() - start
    return best or 0.0


def compare_with_ogsolve(ogsolve: str) -> None:
    ratios = []
    for game, power in TARGETS + OTHERS:
        seconds = measure_ours(game, power).seconds
        ratios.append(best_of_ogsolve(ogsolve, game, power) / seconds)
        figures = f"{seconds:.2f} s, {ratios[-1]:.1f} times ogsolve"
        report(f"2^{power} values of {game}", figures, ratios[-1] >= 1)
    mean = statistics.geometric_mean(ratios[: len(TARGETS)])
    report("the first four as a geometric mean", f"{mean:.1f} times ogsolve", mean >= 4)


def compare_subtraction_sets(released: str) -> None:
    """`released` is the engine of Bouton 0.1.0."""

    def seconds(program: str, game: str, heap: int) -> float:
        flags = ["--rules", game, "--from", str(heap), "--to", str(heap)]
        return measure([program, "values", *flags], runs=3).seconds

    primes = seconds(BOUTON, "subtract:primes", 10**6)
    ratio = primes / seconds(released, "officers", 10**6)
    figures = f"{primes:.2f} s, {ratio:.1f} times as long as 0.1.0 takes for Officers"
    report("a million values of subtract:primes", figures, ratio <= 3)


def check_records() -> None:
    wrong = []
    for game, below, heap, value in RECORDS:
        flags = ["--rules", game, "--to", str(below - 1), "--threads", "2"]
        lines = subprocess.check_output([BOUTON, "values", *flags]).splitlines()
        values = [int(line.split()[1]) for line in lines]
        if (values.index(max(values)), max(values)) != (heap, value):
            wrong.append(game)
    report("published records", f"wrong: {wrong}" if wrong else "all agree", not wrong)


if __name__ == "__main__":
    if path := find_peer("ogsolve"):
        compare_with_ogsolve(path)
    if path := find_peer("octal-games"):
        grundy = measure_ours("grundy", 20).seconds
        ratio = measure([path, "grundy"], runs=1).seconds / grundy
        report("2^20 values of Grundy's game", f"{grundy:.2f} s, {ratio:.1f} times", ratio >= 4)
    if path := find_peer("bouton-released"):
        compare_subtraction_sets(path)
    gains = [
        measure_ours(*target).seconds / measure_ours(*target, threads=2).seconds
        for target in TARGETS
    ]
    gain = statistics.geometric_mean(gains)
    spread = f"{min(gains):.2f} to {max(gains):.2f}"
    report("two threads", f"{gain:.2f} times one ({spread})", gain >= 1.6)
    per_heap = (measure_ours("0.161", 22).mib - measure_ours("0.161", 20).mib) / 3
    report("memory", f"{per_heap:.1f} bytes a heap", per_heap <= 2.5)
    check_records()
