"""Misère quotients: speed against MisereSolver, and how far named games get in ten seconds."""

import json
import subprocess

from measure import BOUTON, find_peer, measure, report


def compare_with_misere_solver(solver: str) -> None:
    for game, bound in (("0.644", ""), ("0.4107", ""), ("0.07", "33")):
        ours = measure([BOUTON, "quotient", "--rules", game] + (["--to", bound] if bound else []))
        theirs = measure([solver, game] + (["--maxheap", bound] if bound else []), runs=1)
        ratio = theirs.seconds / ours.seconds
        figures = f"{ours.seconds:.2f} s, {ratio:.0f} times MisereSolver's {theirs.seconds:.1f} s"
        report(f"{game} to heap {bound}" if bound else game, figures, ratio >= 5)


def print_reach(game: str) -> None:
    command = [BOUTON, "quotient", "--rules", game, "--json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    extent = "every heap" if found["period"] else f"heaps up to {found['bound']}"
    print(f"       {game}: order {found['order']}, for {extent}", flush=True)


if __name__ == "__main__":
    if path := find_peer("misere-solver"):
        compare_with_misere_solver(path)
    kayles = [BOUTON, "--rules", "kayles", "--misere"]
    question = "position fen 1000000/999/27\ngo\n"
    cold = measure(kayles, runs=21, rounds=1, request=question, reply="bestmove").seconds
    report("misere Kayles from a cold start", f"{cold * 1e3:.1f} ms", cold <= 0.05)
    for name in ("kayles", "dawson", "officers", "treblecross", "grundy", "subtract:squares"):
        print_reach(name)
