"""How fast bouton-match plays."""

import json
import math
import os
import shutil
import subprocess
from pathlib import Path

from measure import BOUTON, BUILD, MATCH, Cost, find_peer, measure, report


def play(games: int, concurrency: int, *flags: str) -> Cost:
    if os.path.exists("ours.pgn"):
        os.remove("ours.pgn")
    command = [MATCH, BOUTON, BOUTON, "-each", "tc=10+0.1", "-pgnout", "ours.pgn", *flags]
    return measure([*command, "-rounds", str(games // 2), "-concurrency", str(concurrency)], runs=1)


def compare_with_cutegames(cutegames: str, concurrency: int) -> None:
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


def compare_with_other_build(other: Path, work: str, flags: str, least: float = 0.95) -> None:
    """Each build's manager runs its own engine. They take turns, and the best of five counts.

    All run on one core, since waking a process on another takes a time that varies widely."""
    games = 4000
    seconds = {BUILD: math.inf, other: math.inf}
    for build in [BUILD, other] * 5:
        command = ["taskset", "-c", str(min(os.sched_getaffinity(0))), str(build / "bouton-match")]
        command += ["-rounds", str(games // 2), "-ratinginterval", "0"]
        for folder in ("first", "second"):
            os.makedirs(folder, exist_ok=True)
            shutil.copy(build / "bouton", folder)
            command += ["-engine", "cmd=./bouton", f"dir={folder}", f"name={folder}"]
        seconds[build] = min(seconds[build], measure([*command, *flags.split()], runs=1).seconds)
    ratio = seconds[other] / seconds[BUILD]
    figures = f"{games / seconds[BUILD]:.0f}, {ratio:.2f} times the other build's"
    report(f"games a second, {work}", figures, ratio >= least)


if __name__ == "__main__":
    peer = find_peer("bouton-other")
    if peer is not None:
        compare_with_other_build(Path(peer).parent, "Nim", "")
        compare_with_other_build(Path(peer).parent, "Nim with a cap", "-max-take 3")
        compare_with_other_build(Path(peer).parent, "sandboxed", "-each sandbox=on", 0.8)
    path = find_peer("cutegames")
    for at_once in (1, 2) if path else ():
        compare_with_cutegames(str(path), at_once)
