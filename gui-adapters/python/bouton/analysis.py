"""What an engine says about one position, and how that is read from its reply."""

import re
from dataclasses import dataclass
from typing import Literal, Optional, cast

from .conversation import first_error
from .errors import ProtocolError, RefusedError
from .move import MOVE_PATTERN, Move
from .move_list import MoveList
from .position import Position

Outcome = Literal["win", "loss", "unknown"]

_WINNING = rf"none|unknown|{MOVE_PATTERN}(?: {MOVE_PATTERN})*(?: more)?"
_NO_MOVE = ("(none)", "0000")
# Bouton's reply to a position that it solves at once. These patterns set the pace of analyse_many,
# so they have no repeated groups. Move.parse checks each move when it is read.
_usual_reply = re.compile(
    r"\nresponse (win|loss)\nresponse (none|[a-z][a-z0-9 ]*[0-9])(?:\nresponse ([0-9].*))?"
    r"\ninfo depth .*").fullmatch
_usual_move = re.compile(r"[a-z][a-z0-9]*[0-9]").fullmatch
_usual_position = re.compile(r"[0-9/]+ p[12]").fullmatch
_PROVEN_WIN = re.compile(
    rf"\ninfo depth \d+ (?:multipv 1 )?score (?:mate [1-9]|cp 20000 ).* pv ({MOVE_PATTERN})")


class Analysis:
    """The engine's verdict on a position.

    `outcome` is "win", "loss" or "unknown", for the side to move. The moves are kept as text until
    they are asked for, because most callers of analyse_many read only some of them. Analyses
    are equal if they say the same about the same position.
    """

    __slots__ = ("outcome", "_position", "_written", "_winning", "_bestmove", "_lines")

    def __init__(self, position: str, written: str, outcome: Outcome, winning: str, bestmove: str,
                 lines: str) -> None:
        self.outcome = outcome
        self._position = position
        self._written = written  # The position in the written form, if that is known.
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
        return None if self._winning == "unknown" else MoveList.parse(self._winning, self._written)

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

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Analysis):
            return NotImplemented
        return ((self._written, self.outcome, self.best, self.winning) ==
                (other._written, other.outcome, other.best, other.winning))

    def __hash__(self) -> int:
        return hash((self._written, self.outcome))

    def __reduce__(self) -> tuple[type["Analysis"], tuple[str, ...]]:
        return Analysis, (self._position, self._written, self.outcome, self._winning,
                          self._bestmove, self._lines)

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


@dataclass(frozen=True)
class Question:
    """What is asked about each position: some queries, and then `go`."""

    queries: list[str]  # Among "outcome" and "winning".
    limit: str  # The words after each query and `go`, such as " movetime 100".
    timeout: float
    # Whether to add `query fen` for a position that is more than plain heaps and a side. Only the
    # engine knows the heaps of such a position, and a MoveList needs them.
    asks_fen: bool

    def commands(self, positions: list[str]) -> list[str]:
        """Returns the lines to send for each position."""
        queries = "".join(f"\nquery {query}{self.limit}" for query in self.queries)
        usual = f"{queries}\ngo{self.limit}\n"
        other = f"{queries}\nquery fen\ngo{self.limit}\n" if self.asks_fen else usual
        return [f"position fen {text}{usual if _usual_position(text) else other}"
                for text in positions]

    def read(self, position: str, lines: str, bestmove: str) -> Analysis:
        """Reads the reply to the commands for one position."""
        usual = _usual_reply(lines)
        if usual and len(self.queries) == 2 and _usual_move(bestmove):
            outcome, winning, written = usual.groups(position)
            return Analysis(position, written, cast(Outcome, outcome), winning, bestmove, lines)

        check_accepted(position, lines)
        answers = {"outcome": "unknown", "winning": "unknown", "fen": position}
        has_fen = self.asks_fen and not _usual_position(position)
        answers.update(_responses([*self.queries, "fen"] if has_fen else self.queries, lines))
        outcome, winning = answers["outcome"], answers["winning"]
        if outcome not in ("win", "loss", "unknown") or not re.fullmatch(_WINNING, winning):
            raise ProtocolError(f"the engine's responses make no sense: {answers!r:.200}")
        move = (bestmove.split() or [""])[0]  # `ponder MOVE` may follow.
        if move not in _NO_MOVE and not re.fullmatch(MOVE_PATTERN, move):
            raise ProtocolError(f"the engine's bestmove is not a move: {bestmove!r:.80}")
        return Analysis(position, answers["fen"], cast(Outcome, outcome), winning, move, lines)


def _responses(queries: list[str], lines: str) -> dict[str, str]:
    responses = [" ".join(words[1:]) for words in map(str.split, lines.split("\n"))
                 if words[:1] == ["response"]]
    if len(responses) != len(queries):
        raise ProtocolError(f"the engine gave {len(responses)} responses to {len(queries)} queries")
    return dict(zip(queries, responses))
