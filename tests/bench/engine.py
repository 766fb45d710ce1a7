"""The engine's cost to start, to answer, and to take large input."""

import random

from measure import BOUTON, find_peer, measure, report


def handshake() -> None:
    stockfish = find_peer("stockfish")
    if stockfish is None:
        return
    theirs = measure([stockfish], runs=21, rounds=1, request="uci\n", reply="uciok")
    ours = measure([BOUTON], runs=201, rounds=1, request="uci\n", reply="uciok")
    ratio = theirs.seconds / ours.seconds
    report(
        "start to end of handshake",
        f"{ours.seconds * 1e3:.2f} ms in {ours.mib:.1f} MiB, {ratio:.0f} times quicker than "
        f"Stockfish's {theirs.seconds * 1e3:.0f} ms",
        ratio >= 25 and ours.mib < 4,
    )


def round_trip() -> None:
    request, rounds = "position fen 3/4/5\ngo\n", 20000
    echo = measure(["cat"], runs=9, rounds=rounds, request=request, reply="go")
    ours = measure([BOUTON], runs=9, rounds=rounds, request=request, reply="bestmove")
    ratio = ours.seconds / echo.seconds
    report("round trip", f"{ours.seconds / rounds * 1e6:.1f} us, {ratio:.2f} times cat", ratio <= 2)


def piped_pairs() -> None:
    draw = random.Random(1).randint
    with open("pairs", "w", encoding="ascii") as pairs:
        for _ in range(1_000_000):
            pairs.write(f"position fen {'/'.join(str(draw(1, 1000)) for _ in range(7))}\ngo\n")
    words = measure(["env", "LC_ALL=C.UTF-8", "wc", "-w"], stdin="pairs")
    ours = measure([BOUTON], stdin="pairs")
    ratio = ours.seconds / words.seconds
    report("a million piped pairs", f"{ours.seconds:.2f} s, {ratio:.2f} times wc -w", ratio <= 2)


if __name__ == "__main__":
    handshake()
    round_trip()
    piped_pairs()
