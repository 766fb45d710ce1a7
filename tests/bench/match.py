"""How fast bouton-match plays and reports, and in how much memory."""

import json
import os
import subprocess

from measure import BOUTON, BUILD, Cost, measure, peer, report

MATCH = str(BUILD / "bouton-match")


def play(games: int, concurrency: int, *flags: str) -> Cost:
    if os.path.exists("ours.pgn"):
        os.remove("ours.pgn")
    command = [MATCH, BOUTON, BOUTON, "-each", "tc=10+0.1", "-pgnout", "ours.pgn", *flags]
    return measure([*command, "-rounds", str(games // 2), "-concurrency", str(concurrency)], runs=1)


def beside_cutegames(cutegames: str, concurrency: int) -> None:
    games = 10000
    with open("book.txt", "wb") as book:
        shape = "--heaps 4 --max 30 --count 1000 --won 0.5 --seed 1"
        subprocess.run([BOUTON, "positions", *shape.split()], stdout=book, check=True)
    settings = {
        "games": games,
        "concurrency": concurrency,
        "ratinginterval": 1000,
        "openings": {"path": "book.txt", "repeat": True},
        "timecontrol": {"type": "clock", "time": 10000, "increment": 100},
        "engines": [{"name": name, "path": BOUTON, "protocol": "UGI"} for name in "AB"],
        "pgn": {"enabled": True, "path": "theirs.pgn"},
    }
    with open("settings.json", "w", encoding="ascii") as file:
        json.dump(settings, file)
    pairs = [
        (
            measure([cutegames, "--settings", "settings.json"], runs=1).seconds,
            play(games, concurrency, "-openings", "file=book.txt").seconds,
        )
        for _ in range(3)
    ]
    theirs, ours = (sorted(times)[1] for times in zip(*pairs))
    figures = f"{games / ours:.0f}, {theirs / ours:.1f} times cutegames's {games / theirs:.0f}"
    report(f"games a second, {concurrency} at once", figures, theirs / ours >= 3)


def at_scale() -> None:
    small, large = play(100_000, 4), play(1_000_000, 4)
    figures = f"{small.mib:.1f} and {large.mib:.1f} MiB"
    report("memory for 100,000 and 1,000,000 games", figures, large.mib < small.mib + 1)
    words = measure(["env", "LC_ALL=C.UTF-8", "wc", "-w", "ours.pgn"], runs=3)
    ours = measure([MATCH, "-report", "ours.pgn"], runs=3)
    ratio = ours.seconds / words.seconds
    figures = f"{ours.seconds:.1f} s in {ours.mib:.1f} MiB, {ratio:.1f} times wc -w"
    report("a report on 1,000,000 games", figures, ratio <= 3 and ours.mib < 50)


if __name__ == "__main__":
    path = peer("cutegames")
    for at_once in (1, 2) if path else ():
        beside_cutegames(str(path), at_once)
    at_scale()
