"""Sends commands and hands each reply to the request that it belongs to.

Replies come in the order of the commands, so requests wait in a queue. Waiting for one request
first collects the replies of those before it. Thus a request that is abandoned, or is interleaved
with others, cannot shift anyone's answers. If the order is ever in doubt, the conversation ends.

A server hangs up on a client that pauses for too long, even while replies are due. No request
depends on an earlier one, so those that are unanswered are then sent again on a new connection.
"""

import os
import re
import select
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, Optional

from .errors import EngineClosedError, EngineError, EngineTimeoutError, ProtocolError
from .transport import Transport

# A reply is the lines before its last line, each after a "\n", and the last line's arguments.
Reply = tuple[str, str]

_LONGEST_REPLY = 64 << 20
_ERROR_LINE = re.compile(r"\ninfo string error: *([^\n]*)")


def first_error(lines: str) -> Optional[str]:
    """Returns the message of the first error among a reply's lines."""
    match = _ERROR_LINE.search(lines)
    return match[1] if match else None


class Request:
    """Each of the `commands` is whole lines with one reply, whose last line begins with `word`."""

    def __init__(self, commands: list[str], word: str, timeout: float) -> None:
        self.commands = commands
        self.word = word
        self.last_line = re.compile(rf"\n[ \t]*{word}(?!\S)[ \t]*([^\n]*)")
        self.missing = len(commands)
        self.timeout = timeout  # For each reply.
        self.replies: list[Reply] = []
        self.abandoned = False


def _release(transport: Transport, owner: int) -> None:
    if os.getpid() == owner:  # A forked copy must leave its parent's engine alone.
        transport.close(politely=True)


class Conversation:
    """Owns the transport, and closes it at the latest when it is collected or Python exits."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._owner = os.getpid()
        self._finalizer = weakref.finalize(self, _release, transport, self._owner)
        self._lock = threading.RLock()
        self._requests: deque[Request] = deque()
        self._unsent = bytearray()
        self._partial_line = bytearray()
        self._lines: list[str] = []  # Whole lines of the reply that is arriving.
        self._reply_size = 0
        self._stop_wanted = False
        self._why_closed = "it was closed"
        self._open_again: Optional[Callable[[], Conversation]] = None
        self._has_answered = False  # On this connection.

    def reconnect_with(self, open_again: Callable[[], "Conversation"]) -> None:
        """Says how to get a new conversation that is ready for requests, if a server hangs up."""
        self._open_again = open_again if self._transport.is_server else None

    def close(self) -> None:
        self._finalizer()

    def fail(self, error: EngineError) -> NoReturn:
        """Ends the conversation, and raises the error."""
        self._abort(str(error))
        raise error

    def send(self, commands: list[str], word: str, timeout: float) -> Request:
        """Queues a Request. It does not wait for the engine to read the commands."""
        self._check_usable()
        request = Request(commands, word, timeout)
        data = "".join(commands).encode()
        with self._lock:
            if self._open_again and not self._requests and self._transport.server_has_hung_up():
                self._move_to(self._open_again())
            try:
                self._requests.append(request)
                self._unsent += b"stop\n" + data if self._stop_wanted else data
                self._stop_wanted = False
                self._write()
            except BaseException as error:
                self._abort(f"a call was interrupted by {error!r}")
                raise
        return request

    def receive(self, request: Request) -> list[Reply]:
        """Returns the request's next replies, waiting for at least one. It is empty at the end."""
        with self._lock:
            try:
                while request.missing and not request.replies:
                    self._check_usable()
                    self._await_reply()
            except BaseException as error:  # After Ctrl-C, bytes may have been read and lost.
                self._abort(f"a call was interrupted by {error!r}")
                raise
            replies, request.replies = request.replies, []
            return replies

    def ask(self, commands: str, word: str, timeout: float) -> Reply:
        return self.receive(self.send([commands], word, timeout))[0]

    def abandon(self, request: Request) -> None:
        """Stops the work on a request that nobody will read, unless that would stop others too."""
        with self._lock:
            request.abandoned = True
            if self._requests and all(other.abandoned for other in self._requests):
                # The next request sends it, as the garbage collector may call this during a write.
                self._stop_wanted = True

    def _check_usable(self) -> None:
        if not self._finalizer.alive:
            raise EngineClosedError(f"the engine can no longer be used: {self._why_closed}")
        if os.getpid() != self._owner:
            raise EngineError("an Engine cannot be shared with a forked process; start one there")

    def _abort(self, reason: str) -> str:
        """Returns how the engine ended."""
        if os.getpid() != self._owner or self._finalizer.detach() is None:
            return "was closed"
        self._why_closed = reason
        return self._transport.close(politely=False)

    def _await_reply(self) -> None:
        """Writes and reads at once, so that neither side waits for the other to empty a pipe."""
        request = self._requests[0]
        missing = request.missing
        deadline = time.monotonic() + request.timeout
        reader, writer = self._transport.reader, self._transport.writer
        while request.missing == missing:
            left = deadline - time.monotonic()
            if left <= 0:
                self.fail(EngineTimeoutError(
                    f"the engine sent no {request.word} within {request.timeout:g} seconds"))
            poll = select.poll()
            poll.register(reader, select.POLLIN)
            if self._unsent:
                poll.register(writer, select.POLLOUT | (select.POLLIN if writer == reader else 0))
            poll.poll(min(left, 3600) * 1000)
            self._check_usable()  # Another thread may have closed the descriptors.
            self._write()
            if not self._read():
                self._reconnect_or_end()
                return

    def _write(self) -> None:
        try:
            if self._unsent:
                del self._unsent[:os.write(self._transport.writer, self._unsent)]
        except BlockingIOError:
            pass
        except OSError:  # The engine has gone. Reading finds that out, after its last words.
            self._unsent.clear()

    def _read(self) -> bool:
        """Returns False at the end of the engine's output."""
        try:
            data = os.read(self._transport.reader, 65536)
        except BlockingIOError:
            return True
        except OSError:
            return False
        self._reply_size += len(data)
        if self._reply_size > _LONGEST_REPLY:
            self.fail(ProtocolError("the engine printed over 64 MiB without an answer"))
        whole, newline, rest = data.replace(b"\r", b"\n").rpartition(b"\n")
        if newline:
            self._deliver("\n" + (self._partial_line + whole).decode(errors="replace"))
            self._partial_line.clear()
        self._partial_line += rest
        return bool(data)

    def _deliver(self, lines: str) -> None:
        while self._requests:
            request = self._requests[0]
            *pieces, lines = request.last_line.split(lines, maxsplit=request.missing)
            if not pieces:
                break
            pieces[0] = "".join(self._lines) + pieces[0]
            self._lines.clear()
            self._reply_size = 0
            self._has_answered = True
            request.replies += zip(pieces[::2], pieces[1::2])
            request.missing -= len(pieces) // 2
            if request.missing == 0:
                self._requests.popleft()
        self._lines.append(lines)

    def _move_to(self, fresh: "Conversation") -> None:
        """Takes over another conversation's transport, and queues the unanswered commands again."""
        self._check_usable()  # Another thread may have closed this one meanwhile.
        fresh._finalizer.detach()
        previous, self._transport = self._finalizer, fresh._transport
        self._finalizer = weakref.finalize(self, _release, self._transport, self._owner)
        previous()
        self._requests = deque(request for request in self._requests if not request.abandoned)
        self._unsent = bytearray("".join(command for request in self._requests
                                         for command in request.commands[-request.missing:]),
                                 "utf-8")
        self._partial_line.clear()
        self._lines.clear()
        self._reply_size = 0
        self._stop_wanted = self._has_answered = False

    def _reconnect_or_end(self) -> None:
        """A server that hangs up twice with no answer in between has not just found us idle."""
        if self._open_again and self._has_answered:
            with suppress(EngineError):
                return self._move_to(self._open_again())
        error = first_error("".join(self._lines))
        ending = self._abort("it ended")
        self._why_closed = f"the engine {ending}" + (f": {error}" if error else "")
        raise EngineClosedError(self._why_closed)
