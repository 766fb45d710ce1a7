"""The sieves: against a plain one, against igs, and over a file of positions."""

import random
import subprocess
from pathlib import Path

from clocks import play
from measure import BOUTON, BUILD, find_peer, measure, report

BYTE_SIEVE = str(BUILD / "tests" / "byte-sieve")
SOLVE = [BOUTON, "solve", "--threads", "1"]


def circle(window: int, position: str) -> None:
    ours = measure([*SOLVE, "--rules", f"circular:{window}", "--fields", "bestmove", position])
    theirs = measure([BYTE_SIEVE, str(window), *position.split("/")], runs=3)
    ratio = theirs.seconds / ours.seconds
    figures = f"{ours.seconds:.3f} s in {ours.mib:.0f} MiB, {ratio:.1f} times the byte sieve"
    report(f"circular:{window} on {position}", figures, ratio >= 3)


def staircase() -> None:
    command = [*SOLVE, "--rules", "staircase", "--misere", "10/11/12/13/9/12"]
    is_solved = b"unknown" not in subprocess.run(command, capture_output=True, check=False).stdout
    report("misere staircase", f"{measure(command, runs=3).seconds:.2f} s", is_solved)


def chomp_file() -> None:
    draw = random.Random(1).randint
    boards = [sorted((draw(1, 12) for _ in range(draw(1, 12))), reverse=True) for _ in range(1000)]
    seconds = []
    for rows in (boards, [[12] * 12, *boards]):
        Path("boards").write_text("".join("/".join(map(str, row)) + "\n" for row in rows), "ascii")
        seconds.append(measure([*SOLVE, "--rules", "chomp", "--file", "boards"]).seconds)
    ratio = seconds[0] / seconds[1]
    figures = f"{seconds[0]:.3f} s, {ratio:.1f} times as long as with 12 by 12 first"
    report("1,000 Chomp positions", figures, ratio <= 3)


def chomp_value() -> None:
    ours = measure([*SOLVE, "--rules", "chomp", "--fields", "value", *["12"] * 12], runs=3)
    work, figures = "the value of Chomp 12 by 12", f"{ours.seconds:.2f} s in {ours.mib:.0f} MiB"
    igs = find_peer("igs")
    if igs is None:
        report(work, figures)
        return
    ratio = measure([igs, "-m", "def", "chomp", "-r", "12", "-c", "12"], 3).seconds / ours.seconds
    report(work, f"{figures}, {ratio:.1f} times igs", ratio >= 3)


def against_the_byte_sieve() -> None:
    draw = random.Random(1).randint
    with open("book.txt", "w", encoding="ascii") as book:
        for _ in range(50):
            print(*(draw(5, 20) for _ in range(6)), sep="/", file=book)
    clock = "tc=1+0.01 restart=on"
    wins, losses, forfeits = play(["--rules", "circular:2"], 50, clock, f"{clock} args=2",
                                  second_command=BYTE_SIEVE)
    figures = f"{wins} won, {losses} lost, {forfeits} forfeits"
    report("circular:2 against the byte sieve", figures, wins > losses)


if __name__ == "__main__":
    circle(3, "14/15/13/16/12/15/14")
    circle(2, "20/23/19/25/22/21")
    staircase()
    chomp_file()
    chomp_value()
    against_the_byte_sieve()
