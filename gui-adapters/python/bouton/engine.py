"""The client: asks any engine about positions, over a pipe or a socket."""

import math
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import NoReturn, Optional

from .analysis import Analysis, check_accepted, read_analysis
from .conversation import Conversation, Request
from .errors import ProtocolError, RefusedError, UnsupportedError
from .handshake import OptionValue, shake_hands
from .move import Move, MoveLike, MoveList, as_move, heap_label
from .pipeline import Question, analyse_stream
from .position import Position, PositionLike, position_text, whole_number
from .transport import Command, open_transport


class Engine:
    """A running engine. Use it in a `with` block, or call close().

    `command` is a command line, a list of its words, "unix:PATH" or "tcp:HOST:PORT". `rules`,
    `misere` and `max_take` choose the game, and where they are None the engine's default holds.
    `options` sets any others by name. `timeout` is how many seconds to wait for each answer,
    beyond the `movetime` of the call.

    It remembers no game: every call is given its position. Threads may share it, and take turns.
    """

    def __init__(self, command: Optional[Command] = None, *, rules: Optional[str] = None,
                 misere: Optional[bool] = None, max_take: Optional[int] = None,
                 options: Optional[Mapping[str, OptionValue]] = None, timeout: float = 60) -> None:
        if not 0 < timeout < math.inf:
            raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
        self.timeout = timeout
        self._command = ["bouton"] if command is None else command
        game = {"Rules": rules, "Misere": misere, "MaxTake": max_take}
        self._options = {name: value for name, value in game.items() if value is not None}
        self._options.update(options or {})
        self._lock = threading.RLock()
        self._open()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Asks the engine to quit, and within a second kills it and whatever it has started."""
        self._conversation.close()

    @property
    def name(self) -> Optional[str]:
        """The name that the engine gives itself."""
        return self._handshake.name

    def analyse(self, position: PositionLike, *, movetime: Optional[int] = None,
                nodes: Optional[int] = None) -> Analysis:
        """Asks for the outcome, the winning moves and the best move.

        `movetime`, in milliseconds, and `nodes` limit the work on each of the three. What the
        engine cannot prove, or has no query for, is unknown.
        """
        return self._search(position, self._question(["outcome", "winning"], movetime, nodes))

    def analyse_many(self, positions: Iterable[PositionLike], *, movetime: Optional[int] = None,
                     nodes: Optional[int] = None) -> Iterator[Analysis]:
        """Yields analyse() of each position in order, reading at most 1,024 positions ahead.

        A bad position raises its error after the answers before it. The loop may make other calls,
        or end early.
        """
        if isinstance(positions, str):
            raise TypeError("analyse_many needs an iterable of positions, not one str")
        question = self._question(["outcome", "winning"], movetime, nodes)
        if len(question.queries) == 2:
            return analyse_stream(self._send, question, positions)
        # A simpler engine need not queue the commands that arrive while it thinks.
        return (self._search(position, question) for position in positions)

    def play(self, position: PositionLike, *, movetime: Optional[int] = None,
             nodes: Optional[int] = None) -> Optional[Move]:
        """Returns the move that the engine would play in a match, or None if the game is over."""
        return self._search(position, self._question([], movetime, nodes)).best

    def legal_moves(self, position: PositionLike, heap: Optional[int] = None) -> MoveList:
        """Returns the legal moves, or those that begin with the heap of that index."""
        label = "" if heap is None else heap_label(whole_number(heap, "a heap's index"))
        response = self._query(position, "moves", label)
        try:
            return MoveList.parse(response)
        except ValueError:
            self._reject("moves", response)

    def after(self, position: PositionLike, move: MoveLike) -> Position:
        """Returns the position that a move leads to. An illegal move raises RefusedError."""
        text = str(as_move(move))
        response = self._query(position, "after", text)
        if response.startswith("illegal"):
            raise RefusedError(f"illegal move '{text}': {response.partition(' ')[2]}")
        return self._read_position("after", response)

    def position(self, position: PositionLike = "startpos") -> Position:
        """Returns a position as the engine writes it. By default, that is the starting position."""
        return self._read_position("fen", self._query(position, "fen"))

    def is_over(self, position: PositionLike) -> bool:
        return self._query_one_of(position, "gameover", ["true", "false"]) == "true"

    def winner(self, position: PositionLike) -> Optional[str]:
        """Returns "p1" or "p2" if the game is over, and otherwise None."""
        result = self._query_one_of(position, "result", ["p1win", "p2win", "none"])
        return None if result == "none" else result[:2]

    def _open(self) -> None:
        conversation = Conversation(open_transport(self._command, self.timeout))
        try:
            self._handshake = shake_hands(conversation, self._options, self.timeout)
        except BaseException:
            conversation.close()
            raise
        self._conversation = conversation

    def _live_conversation(self) -> Conversation:
        """Returns the conversation, after starting a new one if a server has closed it as idle."""
        with self._lock:
            previous = self._conversation
            if previous.server_has_hung_up():
                self._open()
                previous.close()
            return self._conversation

    def _question(self, queries: list[str], movetime: Optional[int],
                  nodes: Optional[int]) -> Question:
        queries = [query for query in queries if query in self._handshake.queries]
        limit = "".join(f" {name} {whole_number(value, name)}" for name, value
                        in [("movetime", movetime), ("nodes", nodes)] if value is not None)
        return Question(queries, limit, self.timeout + (len(queries) + 1) * (movetime or 0) / 1000)

    def _send(self, question: Question, texts: list[str]) -> tuple[Conversation, Request]:
        with self._lock:
            conversation = self._live_conversation()
            return conversation, conversation.send(question.commands(texts), "bestmove", len(texts),
                                                   question.timeout)

    def _search(self, position: PositionLike, question: Question) -> Analysis:
        text = position_text(position)
        with self._lock:
            conversation, request = self._send(question, [text])
            [(lines, move)] = conversation.receive(request)
            try:
                if not question.queries:
                    # With no responses to count, a second bestmove would pass for the next answer.
                    extra, _ = conversation.ask("isready\n", "readyok", self.timeout)
                    if re.search(r"\n\s*bestmove\b", extra):
                        raise ProtocolError("the engine gave two bestmoves for one go")
                return read_analysis(text, question.queries, lines, move)
            except ProtocolError as error:
                conversation.fail(error)

    def _query(self, position: PositionLike, query: str, argument: str = "") -> str:
        if query not in self._handshake.queries:
            raise UnsupportedError(f"the engine does not answer `query {query}`")
        text = position_text(position)
        commands = f"position fen {text}\nquery {query} {argument}".rstrip() + "\n"
        with self._lock:
            lines, response = self._live_conversation().ask(commands, "response", self.timeout)
        check_accepted(text, lines)
        return response.strip()

    def _query_one_of(self, position: PositionLike, query: str, choices: list[str]) -> str:
        response = self._query(position, query)
        if response not in choices:
            self._reject(query, response)
        return response

    def _read_position(self, query: str, response: str) -> Position:
        if not response[:1].isdigit():
            self._reject(query, response)
        return Position(response)

    def _reject(self, query: str, response: str) -> NoReturn:
        self._conversation.fail(
            ProtocolError(f"the engine answered `query {query}` with {response!r:.80}"))
