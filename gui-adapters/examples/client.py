#!/usr/bin/env python3
"""Plays random moves against an engine without knowing the rules: client.py COMMAND..."""

import random
import subprocess
import sys

engine = subprocess.Popen(
    sys.argv[1:] or ["bouton"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
)


def ask(commands: str, answer: str) -> list[str]:
    """Sends commands, waits for a line that begins with `answer`, and returns its other words."""
    assert engine.stdin and engine.stdout
    print(commands, file=engine.stdin, flush=True)
    for line in engine.stdout:
        if line.split()[:1] == [answer]:
            return line.split()[1:]
    sys.exit("the engine has gone")


def query(question: str) -> list[str]:
    return ask(f"position startpos moves {' '.join(moves)}\nquery {question}", "response")


moves: list[str] = []
ask("ugi", "ugiok")
while query("gameover") == ["false"]:
    if query("p1turn") == ["true"]:
        move = random.choice([word for word in query("moves") if word != "more"])
    else:
        move = ask("go movetime 100", "bestmove")[0]
    print(*query("fen"), "plays", move)
    moves.append(move)
print(*query("result"))
engine.communicate("quit\n")
