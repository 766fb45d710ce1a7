"""Moves and positions, in each form that a caller may use."""

import pytest

from bouton import Move, Position


@pytest.mark.parametrize("text, pair", [("a2", (0, 2)), ("z1", (25, 1)), ("aa7", (26, 7)),
                                        ("aaa1", (702, 1)), (f"b{2**64 - 1}", (1, 2**64 - 1))])
def test_a_move_converts_between_text_and_a_pair(text, pair):
    assert str(Move(*pair)) == text
    assert tuple(Move.parse(text.upper())) == pair


def test_actions_count_through_the_heaps_and_then_the_takes():
    moves = [Move(index, take) for take in range(1, 8) for index in range(4)]
    assert [move.to_action(4) for move in moves] == list(range(28))
    assert [Move.from_action(action, 4) for action in range(28)] == moves


@pytest.mark.parametrize("text", ["a2c5", "e1", "a0"])
def test_a_move_outside_the_board_of_nim_has_no_action(text):
    with pytest.raises(ValueError):
        Move.parse(text).to_action(4)


@pytest.mark.parametrize("text", ["", "a", "2", "a-1", "a1\nquit", "a1 b1"])
def test_other_text_is_no_move(text):
    with pytest.raises(ValueError):
        Move.parse(text)


def test_heaps_are_read_only_from_the_written_form():
    assert Position("3@1/7@2 p2").heaps == [3, 7]
    assert Position("20 p2 max6").side == "p2"
    with pytest.raises(ValueError, match="written form"):
        Position("3/4/5 p1 moves a1").heaps


@pytest.mark.parametrize("position", [[True, 2], [3.0], ["3"], [[1, 2]], {1, 2}, {1: 2}, b"345", 5])
def test_only_sequences_of_integers_are_positions(engine, position):
    with pytest.raises(TypeError):
        engine.analyse(position)


@pytest.mark.parametrize("position", [[], [-1], [2**64], "", "1\ngo", "1\rgo", "1\0"])
def test_a_position_out_of_range_or_of_several_lines_is_not_sent(engine, position):
    with pytest.raises(ValueError):
        engine.analyse(position)
    assert engine.analyse([3, 4, 5]).best == Move(0, 2)


def test_heaps_of_64_bits_stay_exact(engine):
    heaps = [2**64 - 1, 2**64 - 2]
    assert engine.analyse(heaps).winning == [Move(0, 1)]
    assert engine.after(heaps, (1, 1)).heaps == [2**64 - 1, 2**64 - 3]


def test_numpy_integer_arrays_are_positions_and_other_arrays_are_not(engine):
    numpy = pytest.importorskip("numpy")
    rows = numpy.array([[2**64 - 1, 2**64 - 2], [5, 5]], dtype=numpy.uint64)
    assert [answer.winning for answer in engine.analyse_many(rows)] == [[Move(0, 1)], []]
    assert engine.after(numpy.array([3, 4], numpy.int8), numpy.array([1, 2])).heaps == [3, 2]
    for array in [numpy.array([3.0, 4.0]), numpy.array([True, False]), rows]:
        with pytest.raises(TypeError):
            engine.analyse(array)
