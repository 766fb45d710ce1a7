"""Positions, and the text that is sent for them."""

import operator
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import SupportsIndex, Union, cast

LARGEST_HEAP = 2**64 - 1

_WRITTEN_FORM = re.compile(r"([0-9]+(?:@[0-9]+)?(?:/[0-9]+(?:@[0-9]+)?)*) (p[12])(?: max[0-9]+)?")
_ONLY_INT = frozenset([int])

is_written_form = _WRITTEN_FORM.fullmatch


@dataclass(frozen=True)
class Position:
    """A position as the protocol writes it, such as "3/4/5 p1".

    The text may hold more than the heaps, such as the largest take in Fibonacci Nim. So to play
    on, give the engine the Position and not its heaps.
    """

    text: str

    def __str__(self) -> str:
        return self.text

    @property
    def heaps(self) -> list[int]:
        return [int(heap.partition("@")[0]) for heap in self._parse()[1].split("/")]

    @property
    def side(self) -> str:
        """The side to move: "p1" or "p2"."""
        return self._parse()[2]

    def _parse(self) -> re.Match[str]:
        match = _WRITTEN_FORM.fullmatch(self.text)
        if match is None:
            raise ValueError(f"{self.text!r:.80} is not in the written form, as in '3/4/5 p1'; "
                             "Engine.position() converts it")
        return match


PositionLike = Union[Position, str, Iterable[SupportsIndex]]


def whole_number(value: object, what: str) -> int:
    """Converts an integer of Python or NumPy that fits in 64 bits. `what` names it in errors."""
    # Python's bool is an int, and older versions of NumPy let theirs pass for one.
    if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):
        raise TypeError(f"{what} must be an integer, not {value!r:.80}")
    number = operator.index(cast(SupportsIndex, value))
    if not 0 <= number <= LARGEST_HEAP:
        raise ValueError(f"{what} must be from 0 to {LARGEST_HEAP}, not {number}")
    return number


def one_line(text: str, what: str) -> str:
    """Returns the text, if it can be part of a command without ending it or starting another."""
    text = text.strip().replace("\t", " ")
    if not text or not text.isprintable():
        raise ValueError(f"{what} must be one line of text, not {text!r:.80}")
    return text


@lru_cache(maxsize=16)
def _template(n_heaps: int) -> str:
    return "/".join(["%d"] * n_heaps) + " p1"


def position_text(position: PositionLike) -> str:
    """Returns what follows `position fen`. Heaps are checked here, and text by the engine."""
    # The usual case is checked without a Python loop, as it sets the pace of analyse_many.
    if type(position) is list or type(position) is tuple:
        heaps = tuple(position)
        if heaps and _ONLY_INT.issuperset(map(type, heaps)) and max(heaps) <= LARGEST_HEAP:
            text = _template(len(heaps)) % heaps
            if "-" not in text:
                return text
    if isinstance(position, (Position, str)):
        return one_line(str(position), "a position")
    if isinstance(position, (bytes, bytearray, Mapping, Set)) or not isinstance(position, Iterable):
        raise TypeError(f"a position must be a sequence of heaps or a str, not {position!r:.80}")
    heaps = tuple(whole_number(heap, "a heap") for heap in position)
    if not heaps:
        raise ValueError("a position needs at least one heap")
    return _template(len(heaps)) % heaps
