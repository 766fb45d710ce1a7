"""Analyses a stream of positions, sending the next batch while the last is being answered."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Optional

from .analysis import Analysis, read_analysis
from .conversation import Conversation, Request
from .errors import ProtocolError
from .position import PositionLike, position_text

# A batch ends at either limit. It starts small, so that a slow source gets its first answers soon.
_BATCH_POSITIONS = 512
_BATCH_CHARACTERS = 65536


@dataclass(frozen=True)
class Question:
    """What is asked about each position."""

    queries: list[str]
    limit: str  # The words after each query and `go`, such as " movetime 100".
    timeout: float

    def commands(self, positions: list[str]) -> str:
        ending = "".join(f"\nquery {query}{self.limit}" for query in self.queries)
        ending += f"\ngo{self.limit}\n"
        return "position fen " + f"{ending}position fen ".join(positions) + ending


class _Batches:
    """Cuts positions into batches of text. An error is kept until what came before is answered."""

    def __init__(self, positions: Iterable[PositionLike]) -> None:
        self._texts = map(position_text, positions)
        self._count = 1
        self.error: Optional[Exception] = None

    def take(self) -> list[str]:
        batch: list[str] = []
        count, room = self._count, _BATCH_CHARACTERS
        self._count = min(2 * count, _BATCH_POSITIONS)
        try:
            for text in self._texts if self.error is None else ():
                batch.append(text)
                room -= len(text)
                if room <= 0 or len(batch) == count:
                    break
        except Exception as error:
            self.error = error
        return batch


def analyse_stream(send: Callable[[Question, list[str]], tuple[Conversation, Request]],
                   question: Question, positions: Iterable[PositionLike]) -> Iterator[Analysis]:
    """Yields an Analysis for each position. The engine must queue commands during a search.

    `send` sends a batch, and says in which conversation: a server may hang up between two batches.
    """
    batches = _Batches(positions)
    sent: deque[tuple[Conversation, Request, list[str]]] = deque()
    queries = question.queries
    try:
        while True:
            while len(sent) < 2 and (batch := batches.take()):
                sent.append((*send(question, batch), batch))
            if not sent:
                break
            conversation, request, batch = sent[0]
            texts = iter(batch)
            while replies := conversation.receive(request):
                for (lines, bestmove), text in zip(replies, texts):
                    yield read_analysis(text, queries, lines, bestmove)
            sent.popleft()
    except ProtocolError as error:
        conversation.fail(error)
    finally:
        for conversation, request, _ in sent:
            conversation.abandon(request)
    if batches.error is not None:
        raise batches.error
