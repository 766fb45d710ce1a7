"""Moves: their text, their (index, take) pairs, and OpenSpiel's action numbers."""

import re
from collections.abc import Iterator
from typing import SupportsIndex, Union, cast

from .position import whole_number

# A label of 14 letters already reaches beyond 2^64 heaps.
MOVE_PATTERN = r"(?:[a-zA-Z]{1,14}[0-9]{1,20})+"


def heap_label(index: int) -> str:
    """Index 0 is a, 25 is z, and 26 is aa."""
    return (heap_label(index // 26 - 1) if index >= 26 else "") + chr(ord("a") + index % 26)


def _heap_index(label: str) -> int:
    number = 0
    for letter in label:
        number = number * 26 + ord(letter) - ord("a") + 1
    return number - 1


class Move:
    """A move. Move(0, 2) takes 2 from the first heap, and its text is "a2".

    A move that splits a heap or takes from several, such as "a2c5", comes from Move.parse. It has
    several `parts`, and asking for its index, take or action raises ValueError.
    """

    __slots__ = ("_parts",)

    def __init__(self, index: SupportsIndex, take: SupportsIndex) -> None:
        self._parts: tuple[tuple[int, int], ...] = (
            (whole_number(index, "a heap's index"), whole_number(take, "a take")),)

    @classmethod
    def parse(cls, text: str) -> "Move":
        if not re.fullmatch(MOVE_PATTERN, text):
            raise ValueError(f"{text!r:.80} is not a move, such as 'a2'")
        move = cls.__new__(cls)
        move._parts = tuple((_heap_index(label), int(number))
                            for label, number in re.findall("([a-z]+)([0-9]+)", text.lower()))
        return move

    @classmethod
    def from_action(cls, action: SupportsIndex, n_heaps: SupportsIndex) -> "Move":
        """Returns the move that has this action number in OpenSpiel's Nim."""
        count = whole_number(n_heaps, "the number of heaps")
        if count == 0:
            raise ValueError("the number of heaps must be at least 1")
        extra, index = divmod(whole_number(action, "an action"), count)
        return cls(index, extra + 1)

    def to_action(self, n_heaps: SupportsIndex) -> int:
        """Returns OpenSpiel's action number, which is (take - 1) * n_heaps + index."""
        count = whole_number(n_heaps, "the number of heaps")
        if self.index >= count or self.take == 0:
            raise ValueError(f"{self} is not a move of Nim with {count} heaps")
        return (self.take - 1) * count + self.index

    @property
    def parts(self) -> tuple[tuple[int, int], ...]:
        """Each heap's index and number, in the order of the text."""
        return self._parts

    @property
    def index(self) -> int:
        return self._pair()[0]

    @property
    def take(self) -> int:
        return self._pair()[1]

    def _pair(self) -> tuple[int, int]:
        if len(self._parts) > 1:
            raise ValueError(f"{self} is more than an index and a take; see its parts")
        return self._parts[0]

    def __iter__(self) -> Iterator[int]:
        """Allows `index, take = move` and `tuple(move)`."""
        return iter(self._pair())

    def __str__(self) -> str:
        return "".join(f"{heap_label(index)}{number}" for index, number in self._parts)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self._parts == other._parts

    def __hash__(self) -> int:
        return hash(self._parts)


MoveLike = Union[Move, str, tuple[SupportsIndex, SupportsIndex]]


def as_move(move: MoveLike) -> Move:
    if isinstance(move, Move):
        return move
    if isinstance(move, str):
        return Move.parse(move)
    try:
        index, take = move
    except (TypeError, ValueError):
        raise TypeError(f"a move must be text or (index, take), not {move!r:.80}") from None
    return Move(index, take)


class MoveList(list[Move]):
    """A list of moves. If `more` is true the engine cut it short, as Bouton does at 1,000."""

    more = False

    @classmethod
    def parse(cls, text: str) -> "MoveList":
        """Reads the response to `query moves` or `query winning`."""
        words = [] if text == "none" else text.split()
        more = words[-1:] == ["more"]
        moves = cls(map(Move.parse, words[:-1] if more else words))
        moves.more = more
        return moves

    def __contains__(self, move: object) -> bool:
        """Accepts any form of a move. Raises LookupError if it may be in the part that was cut."""
        found = super().__contains__(as_move(cast(MoveLike, move)))
        if not found and self.more:
            raise LookupError(f"{move} is not among the first {len(self)} moves, but there are "
                              "more; ask the engine about the position after it")
        return found

    def __repr__(self) -> str:
        return super().__repr__() + (" and more" if self.more else "")
