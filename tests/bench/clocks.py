"""The engine under a clock: how soon it answers, whether it forfeits, and if more time helps."""

import json
import subprocess
import time

from measure import BOUTON, BUILD, report

GAMES = {
    "misere Officers": (["--rules", "officers", "--misere"], ["--heaps", "3", "--max", "50"]),
    "misere Grundy": (["--rules", "grundy", "--misere"], ["--heaps", "3", "--max", "80"]),
}


def latency(rules: list[str]) -> float:
    """Returns the longest wait during a search, for readyok or for the bestmove after stop."""
    pipe = subprocess.PIPE
    waits = []
    with subprocess.Popen([BOUTON, *rules], stdin=pipe, stdout=pipe, text=True) as engine:
        assert engine.stdin and engine.stdout
        for _ in range(50):
            print("position fen 900/100000000\ngo infinite", file=engine.stdin, flush=True)
            for command, answer in (("isready", "readyok"), ("stop", "bestmove")):
                time.sleep(0.05)
                start = time.monotonic()
                print(command, file=engine.stdin, flush=True)
                while not engine.stdout.readline().startswith(answer):
                    pass
                waits.append(time.monotonic() - start)
    return max(waits)


def play(
    rules: list[str], rounds: int, first: str, second: str, second_command: str = "bouton"
) -> tuple[int, int, int]:
    """Plays a match. Returns the first engine's wins and losses, and the forfeits of both."""
    engines = ["-engine", "cmd=bouton", "name=A", *first.split()]
    engines += ["-engine", f"cmd={second_command}", "name=B", *second.split()]
    flags = ["-rounds", str(rounds), "-openings", "file=book.txt", "-concurrency", "2", "-json"]
    command = [str(BUILD / "bouton-match"), *engines, *rules, *flags, "-ratinginterval", "0"]
    results = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    pairing = results["pairings"][0]
    return pairing["wins"], pairing["losses"], sum(each["forfeits"] for each in results["engines"])


if __name__ == "__main__":
    for name, (flags, shape) in GAMES.items():
        worst = latency(flags)
        report(f"{name}: isready and stop", f"at worst {worst * 1e3:.1f} ms", worst <= 0.01)
        with open("book.txt", "wb") as book:
            command = [BOUTON, "positions", *flags, *shape, "--count", "500", "--seed", "1"]
            subprocess.run(command, stdout=book, check=True)
        forfeits = play(flags, 500, "tc=1+0.01", "tc=1+0.01")[2]
        report(f"{name}: 1,000 games at tc=1+0.01", f"{forfeits} forfeits", forfeits == 0)
        wins, losses, _ = play(flags, 25, "tc=1+0.01 restart=on", "tc=0.1+0.001 restart=on")
        report(f"{name}: ten times the clock", f"{wins} won, {losses} lost", wins > losses)
