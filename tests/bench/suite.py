"""How fast bouton-suite scores Bouton, and how much memory it takes."""

import subprocess

from measure import BOUTON, BUILD, Cost, measure, report

ROUND_TRIPS = 20000


def score(count: int, *flags: str) -> Cost:
    files = ["--out", f"results-{count}.jsonl", f"suite-{count}.txt"]
    command = [str(BUILD / "bouton-suite"), "--min-accuracy", "1", *flags, *files, "--", BOUTON]
    return measure(command, runs=1)


def draw(count: int) -> None:
    with open(f"suite-{count}.txt", "wb") as file:
        shape = f"--heaps 5 --max 100 --count {count} --won 1 --shuffle --seed 1"
        subprocess.run([BOUTON, "positions", *shape.split()], stdout=file, check=True)


def compare_memory(work: str, small: Cost, large: Cost) -> None:
    figures = f"{large.mib:.1f} MiB for a million, {small.mib:.1f} MiB for a tenth of that"
    report(work, figures, large.mib < small.mib + 1)


def main() -> None:
    counts = (100_000, 1_000_000)
    for count in counts:
        draw(count)
    request = "position fen 3/4/5\ngo\n"
    trip = measure([BOUTON], rounds=ROUND_TRIPS, request=request, reply="bestmove").seconds
    trip /= ROUND_TRIPS
    small, large = (score(count) for count in counts)
    each = large.seconds / counts[1]
    figures = f"{1 / each:.0f}, each {each / trip:.1f} times a round trip of {trip * 1e6:.0f} us"
    report("positions a second", figures, 1 / each >= 10_000 or each <= 3 * trip)
    compare_memory("memory", small, large)
    compare_memory("memory to resume", *(score(count, "--resume") for count in counts))


if __name__ == "__main__":
    main()
