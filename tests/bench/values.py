"""The nim-value kernel: speed against ogsolve and octal-games, and checks too slow for a test."""

import resource
import statistics
import subprocess
from typing import Optional

from measure import BOUTON, Cost, find_peer, measure, report

# Each is a game and its last heap, which is too small to prove a period.
GAMES = [
    ("0.104", 2000000),
    ("0.106", 2000000),
    ("0.454", 1000000),
    ("0.054", 1000000),
    ("0.167", 1000000),
    ("0.354", 500000),
    ("0.143", 200000),
    ("0.161", 400000),
    ("0.376", 100000),
    ("0.6", 200000),
    ("0.014", 150000),
    ("0.56", 500000),
]
# The kernel was never timed on these while it was tuned.
HELD_OUT = [
    ("0.205", 500000),
    ("0.324", 300000),
    ("0.404", 200000),
    ("0.36", 300000),
    ("0.64", 300000),
    ("4.045", 500000),
]
# These have no sparse space.
DENSE = [("0.007", 50000), ("0.164", 30000), ("0.764", 15000)]
# The first heap with the largest value below a bound, from Tomek Czajka and Mark Rogalski.
RECORDS = [
    ("grundy", 1 << 21, 763622, 231),
    ("0.6", 1 << 21, 1274955, 319),
    ("0.16", 1 << 20, 229790, 23),
    ("0.376", 1 << 20, 341612, 176),
    ("0.014", (1 << 20) + 1, 25167, 311),
    ("0.161", (1 << 20) + 1, 292364, 141),
]


def values_command(program: str, game: str, heap: int, threads: int = 1) -> list[str]:
    flags = ["--rules", game, "--from", str(heap), "--to", str(heap), "--threads", str(threads)]
    return [program, "values", *flags]


def measure_ours(game: str, power: int, threads: int = 1) -> Cost:
    return measure(values_command(BOUTON, game, (1 << power) - 1, threads), runs=3)


def processor_seconds(command: list[str], timeout: Optional[float] = None) -> float:
    """The processor time of one run, which depends less on other work than its wall time does."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True, timeout=timeout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def our_seconds(game: str, heap: int) -> float:
    command = values_command(BOUTON, game, heap)
    return statistics.median(processor_seconds(command) for _ in range(3))


def best_of_ogsolve(ogsolve: str, game: str, heap: int) -> float:
    """Returns the time of ogsolve's fastest method. Each is stopped once it is well behind."""
    times: list[float] = []
    for method in ("rc2", "rc2s", "rc", "rcs"):
        command = [ogsolve, game, "-n", str(heap), "-m", method]
        try:
            times.append(processor_seconds(command, 1.5 * min(times) if times else None))
        except subprocess.TimeoutExpired:
            continue
    return min(times)


def compare_with_ogsolve(ogsolve: str, title: str, games: list[tuple[str, int]]) -> None:
    ratios = []
    for game, heap in games:
        seconds = our_seconds(game, heap)
        ratios.append(best_of_ogsolve(ogsolve, game, heap) / seconds)
        figures = f"{seconds:.3f} s, {ratios[-1]:.1f} times ogsolve"
        report(f"{heap:,} values of {game}", figures, ratios[-1] >= 4)
    median, least = statistics.median(ratios), min(ratios)
    report(title, f"median {median:.1f}, least {least:.1f}", median >= 8 and least >= 4)


def compare_with_release(released: str, game: str, heap: int, target: float) -> None:
    ratio = processor_seconds(values_command(released, game, heap)) / our_seconds(game, heap)
    report(f"{heap:,} values of {game}", f"{ratio:.1f} times 0.1.0", ratio >= target)


def compare_threads(game: str, heap: int, target: float) -> None:
    one, two = (measure(values_command(BOUTON, game, heap, n), runs=3).seconds for n in (1, 2))
    report(f"two threads on {game}", f"{one / two:.2f} times one", one / two >= target)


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
        compare_with_ogsolve(path, "twelve games", GAMES)
        compare_with_ogsolve(path, "six games held out", HELD_OUT)
    if path := find_peer("octal-games"):
        grundy = measure_ours("grundy", 20).seconds
        ratio = measure([path, "grundy"], runs=1).seconds / grundy
        report("2^20 values of Grundy's game", f"{grundy:.2f} s, {ratio:.1f} times", ratio >= 4)
    if path := find_peer("bouton-released"):
        compare_subtraction_sets(path)
        for dense in DENSE:
            compare_with_release(path, *dense, target=2)
        compare_with_release(path, "subtract:squares", 4000000, target=5)
    compare_threads("0.6", 1 << 20, target=1.8)
    compare_threads("0.106", 50000000, target=0.95)  # 1, less the noise of the measurement
    compare_threads("0.007", 100000, target=1)
    per_heap = (measure_ours("0.161", 22).mib - measure_ours("0.161", 20).mib) / 3
    report("memory", f"{per_heap:.1f} bytes a heap", per_heap <= 2.5)
    check_records()
