"""Misère play: how good a trap is, and whether the engine is as strong as another build."""

import subprocess
from collections import defaultdict
from statistics import mean

from clocks import play
from measure import BOUTON, find_peer, report

N_POSITIONS = 100


def ask(rules: list[str], commands: list[str], prefix: str) -> list[list[str]]:
    """Sends the commands to one engine. Returns the words after the prefix of each answer."""
    output = subprocess.check_output([BOUTON, *rules], input="\n".join(commands) + "\n", text=True)
    return [line.split()[1:] for line in output.splitlines() if line.startswith(prefix)]


def draw_positions(rules: list[str], shape: str) -> list[str]:
    command = [BOUTON, "positions", *rules, *shape.split(), "--seed", "1"]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [line for line in lines if not line.startswith("#")]


def weigh_traps(name: str, rules: list[str]) -> None:
    """Compares the share of winning replies to our move, to a random move and to the best."""
    positions = draw_positions(rules, f"--heaps 4 --max 20 --count {N_POSITIONS} --won 0")
    positions = [each for each in positions if sum(map(int, each.split()[0].split("/"))) > 24]
    setups = [f"position fen {each}" for each in positions]
    chosen = ask(rules, [f"{setup}\ngo" for setup in setups], "bestmove")
    moves = ask(rules, [f"{setup}\nquery moves" for setup in setups], "response")
    options = [(setup, move) for setup, legal in zip(setups, moves) for move in legal]
    questions = [f"{setup} moves {move}\nquery winning\nquery moves" for setup, move in options]
    replies = ask(rules, questions, "response")
    shares: dict[str, dict[str, float]] = defaultdict(dict)
    for (setup, move), winning, legal in zip(options, replies[::2], replies[1::2]):
        shares[setup][move] = len(winning) / len(legal)
    ours = mean(shares[setup][answer[0]] for setup, answer in zip(setups, chosen))
    best = mean(min(each.values()) for each in shares.values())
    chance = mean(mean(each.values()) for each in shares.values())
    figures = f"{ours:.0%}, against {best:.0%} after the best trap and {chance:.0%} by chance"
    report(f"{name}: replies that win", figures, ours <= 1.5 * best)


def race(name: str, rules: list[str], other: str) -> None:
    with open("book.txt", "w", encoding="ascii") as book:
        print(*draw_positions(rules, "--heaps 4 --max 60 --count 50"), sep="\n", file=book)
    clock = "tc=1+0.01 restart=on"
    wins, losses, forfeits = play(rules, 50, clock, clock, second_command=other)
    figures = f"{wins} won, {losses} lost, {forfeits} forfeits"
    report(f"{name}: against the other build", figures, wins >= losses)


if __name__ == "__main__":
    peer = find_peer("bouton-other")
    for game in ("dawson", "officers"):
        flags = ["--rules", game, "--misere"]
        weigh_traps(f"misere {game}", flags)
        if peer is not None:
            race(f"misere {game}", flags, peer)
