"""Engine, with `bouton --listen`."""

import itertools
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest

import bouton
from bouton import Engine, Move


@contextmanager
def listening(address, *flags):
    with subprocess.Popen(["bouton", "--listen", address, *flags], stdout=subprocess.PIPE,
                          text=True) as server:
        try:
            yield server.stdout.readline().removeprefix("listening on ").strip()
        finally:
            server.terminate()


@pytest.fixture
def unix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    return "unix:socket"


@pytest.mark.parametrize("scheme", ["unix", "tcp"])
def test_a_stream_is_answered_under_the_servers_defaults(scheme, unix):
    with listening(unix if scheme == "unix" else "tcp:0", "--misere") as address, \
            Engine(address) as engine:
        takes = [answer.best.take for answer in engine.analyse_many([n] for n in range(2, 5000))]
    assert takes == list(range(1, 4999))


def test_a_full_server_gives_its_reason(unix):
    with listening(unix, "--max-clients", "1"), Engine(unix):
        with pytest.raises(bouton.EngineClosedError, match="closed the connection: .*client"):
            Engine(unix)


def wait_until_idle_clients_are_closed():
    with socket.socket(socket.AF_UNIX) as later:
        later.settimeout(30)
        later.connect("socket")
        assert later.recv(100).startswith(b"info string error:")
    time.sleep(0.2)  # The others may have been answering for a moment longer.


def test_a_pause_beyond_the_idle_timeout_loses_nothing(unix):
    """With many heaps, the server hangs up with a batch half sent."""
    with ExitStack() as stack:
        addresses = [stack.enter_context(listening(address, "--idle-timeout", "1"))
                     for address in [unix, "tcp:0"]]
        idle, abandoned = (stack.enter_context(Engine(unix, misere=True)) for _ in range(2))
        next(abandoned.analyse_many([[2], [3], [4]]))
        streams = []
        for address, zeros in itertools.product(addresses, [0, 20000]):
            engine = stack.enter_context(Engine(address, misere=True))
            stream = engine.analyse_many([[n] + [0] * zeros for n in range(2, 40)])
            streams.append((engine, stream, list(itertools.islice(stream, 10))))
        wait_until_idle_clients_are_closed()
        for engine, stream, answers in streams:
            if engine is streams[0][0]:
                assert engine.analyse([5]).best == Move(0, 4)
            assert [answer.best.take for answer in [*answers, *stream]] == list(range(1, 39))
        assert idle.analyse([5]).best == abandoned.analyse([5]).best == Move(0, 4)


def test_a_server_that_hangs_up_on_every_search_is_asked_only_twice(unix):
    def serve(server):
        for _ in range(2):
            with server.accept()[0] as client, client.makefile("rb") as lines:
                for line in itertools.takewhile(lambda line: line != b"go\n", lines):
                    if line in (b"ugi\n", b"isready\n"):
                        client.sendall(b"ugiok\n" if line == b"ugi\n" else b"readyok\n")

    with socket.create_server("socket", family=socket.AF_UNIX) as server:
        thread = threading.Thread(target=serve, args=[server], daemon=True)
        thread.start()
        with Engine(unix) as engine, pytest.raises(bouton.EngineClosedError):
            engine.play([1])
        thread.join(30)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not thread.is_alive()


def test_a_missing_socket_is_named(unix):
    with pytest.raises(bouton.EngineNotFoundError, match="cannot connect to unix:socket"):
        Engine(unix)


def test_an_address_in_a_list_must_stand_alone(unix):
    with listening(unix), Engine([unix]) as engine:
        assert engine.play([3, 4, 5]) == Move(0, 2)
        with pytest.raises(ValueError, match="takes no arguments"):
            Engine([unix, "--misere"])
