"""Which openings tell a strong engine from a weak one, in the games that have no formula.

Both sides are Bouton under a limit on nodes, so the results do not depend on the machine's load."""

import json
import subprocess

from measure import BOUTON, MATCH

GAMES = ("dawson", "officers", "treblecross", "grundy", "subtract:squares")
ROUNDS = 12
STRONG_NODES = 100_000
WEAK_NODES = 1_000


def play(rules: list[str], shape: str) -> str:
    """Returns the pairs that the stronger side won and lost."""
    command = [MATCH, *rules, "-rounds", str(ROUNDS), "-concurrency", "2", "-json",
               "-each", f"cmd={BOUTON}", "option.Seed=1", "restart=on",
               "-engine", "name=strong", f"nodes={STRONG_NODES}",
               "-engine", "name=weak", f"nodes={WEAK_NODES}"]
    if shape:
        command += ["-openings", *shape.split()]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    lost, _, won = json.loads(output)["pairings"][0]["pairs"]
    return f"{won}-{lost}"


def print_table(flags: list[str], shapes: tuple[str, ...]) -> None:
    headings = [f"`{shape}`" if shape else "default" for shape in shapes]
    print(f"| game | {' | '.join(headings)} |\n|---|{'---|' * len(shapes)}")
    for game in GAMES:
        cells = [play(["-rules", game, *flags], shape) for shape in shapes]
        print(f"| `{' '.join([game, *flags])}` | {' | '.join(cells)} |", flush=True)
    print()


if __name__ == "__main__":
    print_table(["-misere"], ("", "heaps=4 max=60"))
    print_table([], ("", "heaps=2 min=200 max=500", "heaps=1 min=1000 max=2000"))
