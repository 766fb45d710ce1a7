"""What an engine says about one position, and how that is read from its reply."""

import re
from typing import Literal, Optional, cast

from .conversation import first_error
from .errors import ProtocolError, RefusedError
from .move import MOVE_PATTERN, Move, MoveList
from .position import Position

Outcome = Literal["win", "loss", "unknown"]

_WINNING = rf"none|unknown|{MOVE_PATTERN}(?: {MOVE_PATTERN})*(?: more)?"
_NO_MOVE = ("(none)", "0000")
# Bouton's reply to a position that it solves at once. These patterns set the pace of analyse_many,
# so they have no repeated groups. Move.parse checks each move when it is read.
_usual_reply = re.compile(
    r"\nresponse (win|loss)\nresponse (none|[a-z][a-z0-9 ]*[0-9])\ninfo depth .*").fullmatch
_usual_move = re.compile(r"[a-z][a-z0-9]*[0-9]").fullmatch
_PROVEN_WIN = re.compile(
    rf"\ninfo depth \d+ (?:multipv 1 )?score (?:mate [1-9]|cp 20000 ).* pv ({MOVE_PATTERN})")


class Analysis:
    """The engine's verdict on a position.

    `outcome` is "win", "loss" or "unknown", for the side to move. The moves are kept as text until
    they are asked for, because most callers of analyse_many read only some of them.
    """

    __slots__ = ("outcome", "_position", "_winning", "_bestmove", "_lines")

    def __init__(self, position: str, outcome: Outcome, winning: str, bestmove: str,
                 lines: str) -> None:
        self.outcome = outcome
        self._position = position
        self._winning = winning
        self._bestmove = bestmove
        self._lines = lines

    @property
    def position(self) -> Position:
        """The position as it was sent."""
        return Position(self._position)

    @property
    def winning(self) -> Optional[MoveList]:
        """The winning moves. It is empty if there are none, and None if they are unknown."""
        return None if self._winning == "unknown" else MoveList.parse(self._winning)

    @property
    def best(self) -> Optional[Move]:
        """The engine's choice, or None if the game is over.

        If the outcome is "unknown", this is a guess. If it is "win", this is a proven winning move,
        or None if the engine has found none yet.
        """
        if self.outcome != "win" or self._bestmove in self._winning.split():
            return move_of(self._bestmove)
        # The search ran out of time, or a low Skill Level chose badly, or the list was cut.
        if proven := _PROVEN_WIN.findall(self._lines):
            return Move.parse(proven[-1])
        winning = self.winning
        return winning[0] if winning else None

    def __repr__(self) -> str:
        return (f"<Analysis of {self._position}: outcome={self.outcome!r}, best={self.best!r}, "
                f"winning={self.winning!r}>")


def move_of(bestmove: str) -> Optional[Move]:
    """A simple bot answers a finished game with a move that takes nothing, which is no move."""
    if bestmove in _NO_MOVE:
        return None
    move = Move.parse(bestmove)
    return move if any(number for _, number in move.parts) else None


def check_accepted(position: str, lines: str) -> None:
    """Raises RefusedError if a reply about the position holds an error."""
    if error := first_error(lines):
        raise RefusedError(f"{error} (in the position {position!r:.80})")


def read_analysis(position: str, queries: list[str], lines: str, bestmove: str) -> Analysis:
    """Reads the reply to `queries`, which are among "outcome" and "winning", and then `go`."""
    usual = _usual_reply(lines)
    if usual and len(queries) == 2 and _usual_move(bestmove):
        outcome, winning = usual.groups()
        return Analysis(position, cast(Outcome, outcome), winning, bestmove, lines)

    check_accepted(position, lines)
    responses = [" ".join(words[1:]) for words in map(str.split, lines.split("\n"))
                 if words[:1] == ["response"]]
    if len(responses) != len(queries):
        raise ProtocolError(f"the engine gave {len(responses)} responses to {len(queries)} queries")
    answers = {"outcome": "unknown", "winning": "unknown", **dict(zip(queries, responses))}
    outcome, winning = answers["outcome"], answers["winning"]
    if outcome not in ("win", "loss", "unknown") or not re.fullmatch(_WINNING, winning):
        raise ProtocolError(f"the engine's responses make no sense: {responses!r:.200}")
    move = (bestmove.split() or [""])[0]  # `ponder MOVE` may follow.
    if move not in _NO_MOVE and not re.fullmatch(MOVE_PATTERN, move):
        raise ProtocolError(f"the engine's bestmove is not a move: {bestmove!r:.80}")
    return Analysis(position, cast(Outcome, outcome), winning, move, lines)
