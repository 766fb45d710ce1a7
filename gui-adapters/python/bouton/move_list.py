"""Lists of moves, which know every spelling of their moves, and whether they were cut short."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any, Optional, SupportsIndex, Union, cast, overload

from .move import Move, MoveLike, as_move
from .position import Position, is_written_form


def _is_split(move: Move) -> bool:
    return len(move.parts) > 1 and len({index for index, _ in move.parts}) == 1


def _left_by_split(move: Move, heaps: Sequence[int]) -> list[int]:
    """Returns the sizes of the parts, in rising order. The text names all but one of them."""
    numbers = [number for _, number in move.parts]
    return sorted([heaps[move.parts[0][0]] - sum(numbers), *numbers[1:]])


class MoveList(list[Move]):
    """A list of moves. If `more` is true the engine cut it short, as Bouton does at 1,000.

    `in`, index(), count() and remove() take a move in any form and spelling, and raise LookupError
    if it may be in the part that was cut. Copies, slices and sums are MoveLists that stay cut.
    """

    more = False
    _positions: frozenset[str] = frozenset()  # Where they are played: one, unless lists were added.

    @classmethod
    def parse(cls, text: str, position: str = "") -> "MoveList":
        """Reads the response to `query moves` or `query winning` in a position."""
        words = [] if text == "none" else text.split()
        more = words[-1:] == ["more"]
        moves = cls(map(Move.parse, words[:-1] if more else words))
        moves.more, moves._positions = more, frozenset([position])
        return moves

    def __init__(self, moves: Iterable[Move] = ()) -> None:
        super().__init__(moves)
        self._inherit(moves)

    def _inherit(self, source: object) -> None:
        """Takes note that some of the moves came from `source`."""
        if isinstance(source, MoveList):
            self.more = self.more or source.more
            self._positions |= source._positions

    def _derive(self, moves: list[Move], other: object = None) -> "MoveList":
        derived = MoveList(moves)
        derived._inherit(self)
        derived._inherit(other)
        return derived

    def _as_listed(self, given: object) -> Move:
        """Returns the move as this list spells it, or as it was given if it is not listed."""
        move = as_move(cast(MoveLike, given))
        if super().__contains__(move):
            return move
        if _is_split(move) and (listed := self._find_split(move)):
            return listed
        if self.more:
            raise LookupError(f"{move} is not among these {len(self)} moves, but there are more; "
                              "ask the engine about the position after it")
        return move

    def _find_split(self, move: Move) -> Optional[Move]:
        splits = [other for other in self if other.parts[0] == move.parts[0] and _is_split(other)]
        if not splits:
            return None
        position = min(self._positions) if len(self._positions) == 1 else ""
        if not is_written_form(position):
            raise LookupError(f"{move} may be another spelling of {splits[0]}, but this list "
                              "does not know the size of the heap")
        heaps = Position(position).heaps
        left = _left_by_split(move, heaps)
        return next((other for other in splits if _left_by_split(other, heaps) == left), None)

    def __contains__(self, move: object) -> bool:
        return super().__contains__(self._as_listed(move))

    def index(self, move: MoveLike, start: SupportsIndex = 0,
              stop: SupportsIndex = sys.maxsize) -> int:
        return super().index(self._as_listed(move), start, stop)

    def count(self, move: MoveLike) -> int:
        return super().count(self._as_listed(move))

    def remove(self, move: MoveLike) -> None:
        super().remove(self._as_listed(move))

    def copy(self) -> "MoveList":
        return MoveList(self)

    def extend(self, moves: Iterable[Move]) -> None:
        super().extend(moves)
        self._inherit(moves)

    @overload
    def __getitem__(self, key: SupportsIndex) -> Move: ...

    @overload
    def __getitem__(self, key: slice) -> "MoveList": ...

    def __getitem__(self, key: Union[SupportsIndex, slice]) -> Union[Move, "MoveList"]:
        if isinstance(key, slice):
            return self._derive(super().__getitem__(key))
        return super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, value)
        self._inherit(value)

    def __add__(self, other: list[Move]) -> "MoveList":  # type: ignore[override]
        return self._derive(super().__add__(other), other)

    def __radd__(self, other: list[Move]) -> "MoveList":
        # Python calls this for `other += self` too, which should change a plain list in place.
        if not self.more or not isinstance(other, list):
            return NotImplemented
        return self._derive(other + list(self))

    def __iadd__(self, other: Iterable[Move]) -> "MoveList":  # type: ignore[override]
        self.extend(other)
        return self

    def __mul__(self, times: SupportsIndex) -> "MoveList":
        return self._derive(super().__mul__(times))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        """A list that was cut equals no complete one."""
        if not isinstance(other, list):
            return NotImplemented
        return self.more == getattr(other, "more", False) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return super().__repr__() + (" and more" if self.more else "")
