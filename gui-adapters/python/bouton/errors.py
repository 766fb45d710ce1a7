"""What can go wrong with an engine. A bad argument raises TypeError or ValueError instead."""


class EngineError(Exception):
    """The base of all the errors here."""


class EngineNotFoundError(EngineError):
    """The program could not be started, or the socket could not be reached."""


class RefusedError(EngineError, ValueError):
    """The engine refused a position, a move or an option. It can still be used."""


class UnsupportedError(EngineError):
    """The engine lacks the query or the option that is needed."""


class EngineClosedError(EngineError):
    """The engine has exited or hung up, or has been closed."""


class EngineTimeoutError(EngineError, TimeoutError):
    """No answer came in time. The engine is closed, so that a late answer cannot be misread."""


class ProtocolError(EngineError):
    """The engine's answer makes no sense. The engine is closed."""
