"""Turns a function that chooses a move into an engine."""

import inspect
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice, takewhile
from pathlib import Path
from typing import Optional, TextIO

from .move import Move, MoveLike, as_move
from .move_list import MoveList
from .nim import Game, read_game
from .position import Position, is_written_form, one_line

Choose = Callable[..., MoveLike]

MAX_MOVES = 100_000  # As many as a referee lists under legal=on.


def serve(choose: Choose, *, name: Optional[str] = None, author: str = "unknown") -> None:
    """Plays Nim on standard input and output, until `quit` or the end of the input.

    `choose(heaps)` gets a new list of the heaps, not all empty, and returns (index, take), a Move
    or its text. If it declares the keywords `misere`, `max_take` (0 is no limit) or `moves`, it
    gets those too. `moves` is a MoveList of the legal moves. Under legal=on the referee supplies
    them, so a function that picks one of them plays any game.

    What it prints goes to standard error. An exception in it, or a result that is no move at all,
    is raised from here. An illegal move is explained on standard error and sent, for the referee to
    judge.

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
    # Listing the moves takes time, so only a function that names them gets them.
    offered = {"misere", "max_take"} if takes_any else set()
    return offered | {"misere", "max_take", "moves"}.intersection(parameters)


def _describe_bad_choice(choice: object, heaps: list[int], error: Exception) -> str:
    return f"choose returned {choice!r:.80} for the heaps {heaps!r:.200}: {error}"


def _read_searchmoves(words: list[str]) -> list[str]:
    """Returns the moves in the words of `go`. Unlike a keyword, a move ends with a digit."""
    start = words.index("searchmoves") + 1 if "searchmoves" in words else len(words)
    return list(takewhile(lambda word: word[-1].isdigit(), words[start:]))


class _Turn:
    """A position, and the moves in it: those that `go` lists, or else those of Nim."""

    def __init__(self, position: str, listed: list[str], game: Optional[Game]) -> None:
        self._position = position
        self._listed = listed
        self._game = game
        self.heaps = game.heaps if game else Position(position).heaps

    def moves(self) -> MoveList:
        if self._listed or self._game is None:
            return MoveList.parse(" ".join(self._listed), self._position)
        every_move = self._game.moves()
        moves = MoveList(islice(every_move, MAX_MOVES))
        moves.more = next(every_move, None) is not None
        return moves

    def check(self, move: Move) -> None:
        """Raises ValueError, with the reason, if the move is illegal."""
        if self._game is not None:
            self._game.check(move)
        # Comparing the text is quick, and only another spelling needs the whole list parsed.
        if self._listed and str(move) not in self._listed and move not in self.moves():
            raise ValueError(f"illegal move '{move}': it is not among the searchmoves")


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
            self._held_move = self._find_move(_read_searchmoves(words))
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
        if not self._keywords.isdisjoint({"max_take", "moves"}):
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

    def _turn(self, listed: list[str]) -> Optional[_Turn]:
        """Returns None if there is no move to make."""
        position = " ".join(self._position).removeprefix("fen ")
        # With the current position and its moves, no rules are needed.
        if listed and is_written_form(position):
            return _Turn(position, listed, None)
        game = self._game()
        return None if game is None or game.is_over() else _Turn(position, listed, game)

    def _find_move(self, listed: list[str]) -> str:
        turn = self._turn(listed)
        if turn is None:
            return "(none)"
        settings: dict[str, object] = {"misere": self._misere, "max_take": self._max_take}
        if "moves" in self._keywords:
            settings["moves"] = turn.moves()
        choice = self._choose(list(turn.heaps), **{key: settings[key] for key in self._keywords})
        try:
            move = as_move(choice)
        except (TypeError, ValueError) as error:
            raise ValueError(_describe_bad_choice(choice, turn.heaps, error)) from None
        try:
            turn.check(move)
        except ValueError as error:
            # Exiting would be counted as a crash, and would make a large model load again.
            print(_describe_bad_choice(choice, turn.heaps, error), file=sys.stderr)
        return str(move)

    def _answer(self, query: str) -> str:
        game = self._game()
        if game is None:
            return "none" if query == "result" else "true"
        if query == "result":
            winner = "p1win" if game.p1_to_move == self._misere else "p2win"
            return winner if game.is_over() else "none"
        return str(game.p1_to_move if query == "p1turn" else game.is_over()).lower()
