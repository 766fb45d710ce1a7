"""Analyses a stream of positions, sending the next batch while the last is being answered."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Optional

from .analysis import Analysis, Question
from .conversation import Conversation, Request
from .errors import ProtocolError
from .position import PositionLike, position_text

# A batch ends at either limit. It starts small, so that a slow source gets its first answers soon.
_BATCH_POSITIONS = 512
_BATCH_CHARACTERS = 65536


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


def analyse_stream(conversation: Conversation, question: Question,
                   positions: Iterable[PositionLike]) -> Iterator[Analysis]:
    """Yields an Analysis for each position. The engine must queue commands during a search."""
    batches = _Batches(positions)
    sent: deque[tuple[Request, list[str]]] = deque()
    try:
        while True:
            while len(sent) < 2 and (batch := batches.take()):
                commands = question.commands(batch)
                sent.append((conversation.send(commands, "bestmove", question.timeout), batch))
            if not sent:
                break
            request, batch = sent[0]
            texts = iter(batch)
            while replies := conversation.receive(request):
                for (lines, bestmove), text in zip(replies, texts):
                    yield question.read(text, lines, bestmove)
            sent.popleft()
    except ProtocolError as error:
        conversation.fail(error)
    finally:
        for request, _ in sent:
            conversation.abandon(request)
    if batches.error is not None:
        raise batches.error
