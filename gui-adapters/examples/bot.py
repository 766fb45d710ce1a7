#!/usr/bin/env python3
"""A complete bot for plain Nim. Put your own ideas into choose()."""

import sys


def choose(heaps: list[int]) -> tuple[int, int]:
    """Returns a heap's index and how many to take. This one empties the largest heap."""
    return heaps.index(max(heaps)), max(heaps)


def label(index: int) -> str:
    """Returns the name of a heap: index 0 is a, 25 is z, and 26 is aa."""
    return (label(index // 26 - 1) if index >= 26 else "") + chr(ord("a") + index % 26)


def read_position(words: list[str]) -> list[int]:
    """Returns the heaps after a command such as: position fen 3/4/5 p1 moves a2 c1"""
    heaps = [int(size) for size in (words[2] if words[1] == "fen" else "3/4/5").split("/")]
    labels = [label(index) for index in range(len(heaps))]
    for move in words[words.index("moves") + 1:] if "moves" in words else []:
        letters = move.rstrip("0123456789")
        heaps[labels.index(letters)] -= int(move[len(letters):])
    return heaps


heaps = [3, 4, 5]
for line in sys.stdin:
    words = line.split() or [""]
    # Without flush=True an answer stays in a buffer, and the manager waits in vain.
    if words[0] == "ugi":
        print("id name Python example\nid author the Bouton developers\nugiok", flush=True)
    elif words[0] == "isready":
        print("readyok", flush=True)
    elif words[0] == "position":
        heaps = read_position(words)
    elif words[0] == "go":
        index, take = choose(heaps)
        print(f"bestmove {label(index)}{take}", flush=True)
    elif words[0] == "quit":
        break
