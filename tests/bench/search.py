"""Games too large to solve: how well the engine guesses, and whether more time wins more."""

import random

from clocks import latency, play
from measure import report

CIRCLE = ["--rules", "circular:3"]
CHOMP = ["--rules", "chomp"]
GAMES = {"circular:3": CIRCLE, "misere staircase": ["--rules", "staircase", "--misere"]}
ROUNDS = 25


def write_book(smallest: int, largest: int) -> None:
    """Writes openings of seven heaps."""
    draw = random.Random(1)
    with open("book.txt", "w", encoding="ascii") as book:
        for _ in range(ROUNDS):
            print(*(draw.randint(smallest, largest) for _ in range(7)), sep="/", file=book)


def write_chomp_book() -> None:
    """Writes boards of 14 to 17 rows, whose rows are 14 to 20 long."""
    draw = random.Random(1)
    with open("book.txt", "w", encoding="ascii") as book:
        for _ in range(ROUNDS):
            rows = [draw.randint(14, 20) for _ in range(draw.randint(14, 17))]
            print(*sorted(rows, reverse=True), sep="/", file=book)


def compare(work: str, rules: list[str], stronger: str, weaker: str) -> None:
    """Plays from the book with empty caches. The first engine should win two games in three."""
    wins, losses, forfeits = play(rules, ROUNDS, f"{stronger} restart=on", f"{weaker} restart=on")
    figures = f"{wins} won, {losses} lost, {forfeits} forfeits"
    report(work, figures, wins >= 2 * losses and forfeits == 0)


if __name__ == "__main__":
    write_book(100, 1000)
    for name, flags in GAMES.items():
        compare(f"{name}: against a random mover", flags, "tc=inf nodes=20000",
                "tc=inf nodes=1 args=--skill=0")
    write_book(12, 20)
    compare("circular:3: ten times the nodes", CIRCLE, "tc=inf nodes=50000", "tc=inf nodes=5000")
    compare("circular:3: ten times the clock", CIRCLE, "tc=1+0.01", "tc=0.1+0.001")
    worst = latency(CIRCLE)
    report("circular:3: isready and stop", f"at worst {worst * 1e3:.1f} ms", worst <= 0.01)
    write_chomp_book()
    compare("chomp: against a random mover", CHOMP, "tc=inf nodes=20000",
            "tc=inf nodes=1 args=--skill=0")
    compare("chomp: ten times the clock", CHOMP, "tc=1+0.01", "tc=0.1+0.001")
