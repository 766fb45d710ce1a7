"""Misère quotients beside MisereSolver, and how far the named games get in ten seconds."""

import json
import subprocess

from measure import BOUTON, measure, peer, report


def beside_misere_solver(solver: str) -> None:
    for game, bound in (("0.644", []), ("0.4107", []), ("0.07", ["33"])):
        ours = measure([BOUTON, "quotient", "--rules", game, *(bound and ["--to", *bound])]).seconds
        theirs = measure([solver, game, *(bound and ["--maxheap", *bound])], runs=1).seconds
        figures = f"{ours:.2f} s, {theirs / ours:.0f} times MisereSolver's {theirs:.1f} s"
        report(" to heap ".join([game, *bound]), figures, theirs / ours >= 5)


def reach(game: str) -> None:
    command = [BOUTON, "quotient", "--rules", game, "--json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    extent = "every heap" if found["period"] else f"heaps up to {found['bound']}"
    print(f"       {game}: order {found['order']}, for {extent}", flush=True)


if __name__ == "__main__":
    if path := peer("misere-solver"):
        beside_misere_solver(path)
    kayles = [BOUTON, "--rules", "kayles", "--misere"]
    question = "position fen 1000000/999/27\ngo\n"
    cold = measure(kayles, runs=21, rounds=1, request=question, reply="bestmove").seconds
    report("misere Kayles from a cold start", f"{cold * 1e3:.1f} ms", cold <= 0.05)
    for name in ("kayles", "dawson", "officers", "treblecross", "grundy", "subtract:squares"):
        reach(name)
