"""Engine, with `bouton --listen`."""

import socket
import subprocess
from contextlib import contextmanager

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


def test_an_idle_connection_is_opened_again_with_its_options(unix):
    with listening(unix, "--idle-timeout", "1"), Engine(unix, misere=True) as engine:
        with socket.socket(socket.AF_UNIX) as later:
            later.settimeout(30)
            later.connect("socket")
            assert later.recv(100).startswith(b"info string error:")
        assert engine.analyse([5]).best == Move(0, 4)


def test_a_missing_socket_is_named(unix):
    with pytest.raises(bouton.EngineNotFoundError, match="cannot connect to unix:socket"):
        Engine(unix)


def test_an_address_in_a_list_must_stand_alone(unix):
    with listening(unix), Engine([unix]) as engine:
        assert engine.play([3, 4, 5]) == Move(0, 2)
        with pytest.raises(ValueError, match="takes no arguments"):
            Engine([unix, "--misere"])
