"""Ten times the input must cost about ten times as much, in every reader."""

from pathlib import Path
from typing import Callable, Sequence

from measure import BOUTON, MATCH, measure, report

REPORT = [MATCH, "-report", "-", "-csv"]


def game(white: str, black: str, position: str, moves: str) -> str:
    tags = {"White": white, "Black": black, "Result": "1-0", "Variant": "nim", "FEN": position}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"{moves} 1-0\n"


def rows(count: int) -> str:
    return "".join(f'"{i % 90 + 1}";"{i % 70}";"{i % 50}"\r\n' for i in range(count))


def check_growth(work: str, size: int, command: Sequence[str], text: Callable[[int], str]) -> None:
    """Compares the cost of the input text(size) with that of text(10 * size).

    A {} in the command stands for the same count."""
    costs = []
    for count in (size, 10 * size):
        Path("input").write_text(text(count), encoding="ascii")
        costs.append(measure([word.format(count) for word in command], runs=7, stdin="input"))
    time, memory = costs[1].seconds / costs[0].seconds, costs[1].mib / costs[0].mib
    figures = f"{time:.1f} times the time, {memory:.1f} times the memory"
    report(f"ten times {size:,} {work}", figures, max(time, memory) <= 13)


if __name__ == "__main__":
    huge = "/18446744073709551615"
    check_growth("heaps", 100_000, [BOUTON], lambda n: f"position fen 1{huge * (n - 1)}\ngo\n")
    check_growth("moves", 100_000, [BOUTON],
                 lambda n: f"position fen 5000000 moves{' a3' * n}\ngo\n")
    check_growth("rows to label", 100_000, [BOUTON, "solve", "--file", "-"], rows)
    draw = [BOUTON, *"positions --heaps 5 --max 999 --won 0.5 --seed 1 --count {}".split()]
    check_growth("positions to draw", 100_000, draw, lambda n: "")
    match = [MATCH, BOUTON, BOUTON, "-rounds", "1", "-openings", "file=-"]
    check_growth("openings in a book", 100_000, match, rows)
    gauntlet = [MATCH, "-engines", "-", "-tournament", "gauntlet", "-rounds", "1"]
    check_growth("entrants", 100, gauntlet, lambda n: "bouton\n" * n)
    check_growth("games in a report", 50_000, REPORT,
                 lambda n: game("a", "b", "2/1", "a1 a1 b1") * n)
    check_growth("moves in its game", 100_000, REPORT,
                 lambda n: game("a", "b", f"{n + 1}", "a1 " * n))
    check_growth("pairs of names in it", 20_000, REPORT,
                 lambda n: "".join(game(f"a{i}", f"b{i}", "1", "a1") for i in range(n)))
