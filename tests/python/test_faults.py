"""Engine, with engines that misbehave."""

import os
import select
import subprocess

import pytest

import bouton
from bouton import Engine, Move

FAKE = """
import os, subprocess, sys, time
for line in sys.stdin:
    word = line.split()[0]
    if word == "go":
        {go}
    elif word == "query":
        {query}
    print({{"ugi": "ugiok", "isready": "readyok"}}.get(word, "a note on bestmove"), flush=True)
"""


@pytest.fixture
def fake(script):
    return lambda go, query="pass": script(FAKE.format(go=go, query=query))


@pytest.mark.parametrize("go, query, error, message", [
    ("sys.exit(3)", "pass", bouton.EngineClosedError, "exited with status 3"),
    ("print('bestmove a1\\nbestmove a1')", "pass", bouton.ProtocolError, "two bestmoves"),
    ("print('bestmove 1-2')", "pass", bouton.ProtocolError, "not a move"),
    ("print('bestmove a1')", "print('response yes')", bouton.ProtocolError, "no sense"),
    ("print('response win\\nbestmove a1')", "print('response unknown')", bouton.ProtocolError,
     "3 responses"),
    ("while True: print('x' * 99999, end='')", "pass", bouton.ProtocolError, "64 MiB"),
], ids=["exit", "two-moves", "bad-move", "bad-response", "extra-response", "flood"])
def test_a_fault_is_named_and_closes_the_engine(fake, go, query, error, message):
    with Engine(fake(go, query)) as engine:
        with pytest.raises(error, match=message):
            list(engine.analyse_many([[1], [2]]))
        with pytest.raises(bouton.EngineClosedError, match=message):
            engine.play([1])


@pytest.mark.parametrize("go", ["time.sleep(60)", "while True: print('info', flush=True)"])
def test_after_a_timeout_no_late_answer_can_be_read(fake, go):
    with Engine(fake(go)) as engine:
        engine.timeout = 0.05
        with pytest.raises(bouton.EngineTimeoutError, match="no bestmove within 0.05 seconds"):
            engine.play([1])
        with pytest.raises(bouton.EngineClosedError):
            engine.play([2])


def test_notes_and_crlf_do_not_disturb_an_answer(fake):
    with Engine(fake("print('bestmoves\\r\\n bestmove  b2 ponder a1\\r')")) as engine:
        assert engine.play([1, 2]) == Move(1, 2)


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(bouton.EngineNotFoundError, match="cannot start .*missing"):
        Engine(tmp_path / "missing")


@pytest.mark.parametrize("ending", ["engine.close(); os._exit(0)", "del engine; os._exit(0)",
                                    "raise SystemExit"])
def test_nothing_that_the_engine_started_is_left(fake, ending):
    command = fake("subprocess.Popen(['sleep', '60'], stdout=2); print('bestmove a1')")
    source = f"import bouton, os; engine = bouton.Engine({command}); engine.play([1]); {ending}"
    with subprocess.Popen([command[0], "-c", source], stderr=subprocess.PIPE) as client:
        # The pipe ends only when every process that inherited it has gone.
        assert select.select([client.stderr], [], [], 30)[0]
        assert client.stderr.read() == b""
    assert client.returncode == 0


def test_a_forked_process_neither_uses_nor_ends_the_engine(engine):
    child = os.fork()
    if child == 0:
        try:
            engine.analyse([1])
        except bouton.EngineError:
            engine.close()
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert engine.analyse([2]).best == Move(0, 2)
