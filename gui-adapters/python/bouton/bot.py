"""Turns a function that chooses a move into an engine."""

import inspect
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Optional, TextIO

from .move import MoveLike, as_move
from .nim import Game, read_game
from .position import one_line

Choose = Callable[..., MoveLike]


def serve(choose: Choose, *, name: Optional[str] = None, author: str = "unknown") -> None:
    """Plays Nim on standard input and output, until `quit` or the end of the input.

    `choose(heaps)` gets a new list of the heaps, not all empty, and returns (index, take). If it
    declares the keywords `misere` or `max_take` (0 is no limit), it gets those too. What it prints
    goes to standard error. An exception in it, or a result that is no move at all, is raised from
    here. An illegal move is explained on standard error and sent, for the referee to judge.

    `name` defaults to the script's name.
    """
    name = one_line(name or Path(sys.argv[0]).stem or "bot", "the name")
    with _private_streams() as (commands, replies):
        bot = _Bot(choose, f"id name {name}\nid author {one_line(author, 'the author')}", replies)
        for line in commands:
            words = re.sub(r"(^|\s)#.*", "", line).lower().split()
            if words[:1] == ["quit"]:
                break
            if words:
                bot.obey(words[0], words[1:])
        bot.release_move()


@contextmanager
def _private_streams() -> Iterator[tuple[TextIO, TextIO]]:
    """Moves the protocol to descriptors of its own, out of reach of print, C code and children."""
    with open(os.dup(0), encoding="utf-8-sig", errors="replace") as commands, \
            open(os.dup(1), "w", encoding="ascii", errors="backslashreplace") as replies:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=True)
        try:
            yield commands, replies
        finally:
            sys.stdout.flush()
            os.dup2(commands.fileno(), 0)
            os.dup2(replies.fileno(), 1)


def _declared_keywords(choose: Choose) -> set[str]:
    parameters = inspect.signature(choose).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return {keyword for keyword in ("misere", "max_take") if takes_any or keyword in parameters}


def _describe_bad_choice(choice: object, game: Game, error: Exception) -> str:
    return f"choose returned {choice!r:.80} for the heaps {game.heaps!r:.200}: {error}"


class _Bot:
    """The engine's side of the protocol: the options and the position that it was last sent."""

    def __init__(self, choose: Choose, identity: str, replies: TextIO) -> None:
        self._choose = choose
        self._keywords = _declared_keywords(choose)
        self._identity = identity
        self._replies = replies
        self._misere = False
        self._max_take = 0
        self._rules = "nim"
        self._position = ["startpos"]  # The words after `position`.
        self._held_move: Optional[str] = None  # Under `go infinite`, it waits for `stop`.

    def obey(self, command: str, words: list[str]) -> None:
        if command in ("ugi", "uci"):
            self._introduce(command)
        elif command == "isready":
            self._say("readyok")
        elif command == "setoption":
            self._set_option(words)
        elif command in ("uginewgame", "ucinewgame"):
            self._position = ["startpos"]
        elif command == "position":
            self._position = words
        elif command == "moves":
            self._position += ["moves", *words]
        elif command == "go":
            self.release_move()
            self._held_move = self._find_move()
            if "infinite" not in words and "ponder" not in words:
                self.release_move()
        elif command in ("stop", "ponderhit"):
            self.release_move()
        elif command == "query" and words in (["p1turn"], ["gameover"], ["result"]):
            self._say(f"response {self._answer(words[0])}")

    def release_move(self) -> None:
        if self._held_move is not None:
            self._say(f"bestmove {self._held_move}")
            self._held_move = None

    def _say(self, text: str) -> None:
        print(text, file=self._replies, flush=True)

    def _introduce(self, dialect: str) -> None:
        self._say(self._identity)
        # Misère play has the same legal moves, so any function can play it. A cap changes them.
        self._say("option name Misere type check default false")
        if "max_take" in self._keywords:
            self._say("option name MaxTake type spin default 0 min 0 max 2147483647")
        self._say(f"{dialect}ok")

    def _set_option(self, words: list[str]) -> None:
        name, _, value = " ".join(words[1:]).partition(" value ")
        if name == "misere" and value in ("true", "false"):
            self._misere = value == "true"
        elif name == "maxtake" and re.fullmatch("[0-9]{1,20}", value):
            self._max_take = int(value)
        elif name == "rules":
            self._rules = value
        else:
            self._say(f"info string error: cannot set the option {name!a:.80} to {value!a:.80}")

    def _game(self) -> Optional[Game]:
        """Returns the game under the present options, or reports why there is none."""
        try:
            if self._rules != "nim":
                raise ValueError(f"this engine plays only nim, not {self._rules!a:.80}")
            return read_game(self._position, self._max_take)
        except ValueError as error:
            self._say(f"info string error: {error}")
            return None

    def _find_move(self) -> str:
        game = self._game()
        if game is None or game.is_over():
            return "(none)"
        settings = {"misere": self._misere, "max_take": self._max_take}
        choice = self._choose(list(game.heaps), **{key: settings[key] for key in self._keywords})
        try:
            move = as_move(choice)
        except (TypeError, ValueError) as error:
            raise ValueError(_describe_bad_choice(choice, game, error)) from None
        try:
            game.check(move)
        except ValueError as error:
            # Exiting would be counted as a crash, and would make a large model load again.
            print(_describe_bad_choice(choice, game, error), file=sys.stderr)
        return str(move)

    def _answer(self, query: str) -> str:
        game = self._game()
        if game is None:
            return "none" if query == "result" else "true"
        if query == "result":
            winner = "p1win" if game.p1_to_move == self._misere else "p2win"
            return winner if game.is_over() else "none"
        return str(game.p1_to_move if query == "p1turn" else game.is_over()).lower()
