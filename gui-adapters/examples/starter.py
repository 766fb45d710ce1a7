#!/usr/bin/env python3
"""A bot that plays any game under legal=on. To make it yours, change choose()."""

import random
import sys


def choose(heaps: list[int], moves: list[str]) -> str:
    """Returns the move to play, which must be one of `moves`.

    `heaps` holds the size of each heap, such as [3, 4, 5]. `moves` holds every legal move, and is
    never empty. The move "a2" takes 2 from the first heap, and "c5" takes 5 from the third.

    To see what your bot is doing, use print(..., file=sys.stderr). A plain print() goes to the
    referee.
    """
    return random.choice(moves)


# The rest talks to the referee, which sends one command on each line. You need not change it.


def read_heaps(text: str) -> list[int]:
    """Turns "3/4/5" into [3, 4, 5]. In a sum of games, "7@2" is a heap of 7 in the second game."""
    return [int(heap.split("@")[0]) for heap in text.split("/")]


def say(text: str) -> None:
    # Without flush=True the answer stays in a buffer, and the referee waits in vain.
    print(text, flush=True)


def main() -> None:
    heaps: list[int] = []
    for line in sys.stdin:
        words = line.split()
        command = words[0] if words else ""
        if command == "ugi":
            say("id name Python starter")
            say("id author your name")
            say("ugiok")
        elif command == "isready":
            say("readyok")
        elif command == "position":  # position fen 3/4/5 p1
            heaps = read_heaps(words[2])
        elif command == "go":  # go movetime 100 searchmoves a1 a2 a3 b1 ...
            if "searchmoves" not in words:
                sys.exit("This bot must be told its moves: run it with legal=on or --legal.")
            moves = words[words.index("searchmoves") + 1:]
            say("bestmove " + choose(heaps, moves))
        elif command == "quit":
            break


if __name__ == "__main__":
    main()
