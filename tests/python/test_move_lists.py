"""What `in` says about a list of moves, and what becomes of one that was cut."""

import copy
import itertools
import operator
import pickle

import pytest

import bouton
from bouton import Engine, Move, MoveList


def spellings(heaps):
    """Every text that names up to two heaps, legal or not, with some numbers that are too large."""
    parts = [f"{label}{number}" for label, heap in zip("abcd", heaps) for number in range(heap + 2)]
    return parts + list(map("".join, itertools.product(parts, repeat=2))) + ["z1z1"]


def outcome_after(engine, position, move):
    try:
        return engine.analyse(engine.after(position, move)).outcome
    except bouton.RefusedError:
        return None


@pytest.mark.parametrize("rules, heaps", [
    ("kayles", [10]), ("grundy", [7, 3]), ("lasker", [4, 5]), ("nim+kayles", [3, 7]),
    ("wythoff", [4, 4]), ("moore:2", [1, 2, 3]), ("circular:2", [1, 2, 2, 1]), ("chomp", [3, 3, 2]),
    ("staircase", [1, 3, 2])])
def test_a_move_is_listed_in_exactly_the_spellings_that_the_engine_plays(rules, heaps):
    with Engine(rules=rules) as engine:
        legal, winning = engine.legal_moves(heaps), engine.analyse(heaps).winning
        assert winning
        for text in spellings(heaps):
            outcome = outcome_after(engine, heaps, text)
            for move in [text, text.upper(), Move.parse(text)]:
                assert (move in legal, move in winning) == (outcome is not None, outcome == "loss")


@pytest.mark.parametrize("position", [[10], "10", "(10) b", "11 moves a1", "13 p2 moves a1a2"])
def test_a_split_is_found_however_the_position_was_given(position):
    with Engine(rules="kayles") as engine:
        for answer in [engine.analyse(position), *engine.analyse_many([position] * 2)]:
            assert ("a1a7" in answer.winning) == (outcome_after(engine, position, "a1a7") == "loss")
            assert ("a2a4" in answer.winning) == (outcome_after(engine, position, "a2a4") == "loss")
        moves = engine.legal_moves(position)
    assert moves[moves.index("a1a7")] == Move.parse("a1a2") and moves.count("a1a7") == 1
    assert (0, 2) in moves and (0, 3) not in moves
    moves.remove("a1a7")
    assert "a1a2" not in moves and "a1a6" in moves


def test_without_the_heaps_a_split_is_not_guessed():
    two_positions = MoveList.parse("a1a2", "10 p1") + MoveList.parse("a1a3", "9 p1")
    for moves in [MoveList.parse("a1 a1a2"), two_positions]:
        assert "a1a2" in moves and "a2a7" not in moves
        with pytest.raises(LookupError):
            "a1a7" in moves


def test_the_order_of_a_moves_heaps_makes_no_difference():
    assert {Move.parse("b4a3")} == {Move.parse("a3b4")}
    assert Move.parse("a1a2") != Move.parse("a2a1")


def pickled(protocol):
    return lambda value: pickle.loads(pickle.dumps(value, protocol))


def through(method, *arguments):
    def derive(moves):
        target = MoveList()
        method(target, *arguments, moves)
        return target
    return derive


COPIES = [copy.copy, copy.deepcopy, *map(pickled, range(pickle.HIGHEST_PROTOCOL + 1))]


@pytest.mark.parametrize("derive", [
    *COPIES, MoveList, MoveList.copy, lambda m: m[:], lambda m: m[:3], lambda m: m[::-1],
    lambda m: m + [], lambda m: MoveList() + m, lambda m: m * 2, lambda m: 2 * m,
    through(MoveList.extend), through(operator.iadd), through(operator.setitem, slice(None))])
def test_a_list_made_from_another_is_cut_if_that_was_and_knows_its_spellings(derive):
    cut, whole = (derive(MoveList.parse(text, "10 p1")) for text in ["a1 a1a2 more", "a1 a1a2"])
    assert cut.more and "a1a7" in cut and cut != whole and cut != list(cut) and list(cut) != cut
    for search in [cut.__contains__, cut.index, cut.count, cut.remove]:
        with pytest.raises(LookupError, match="there are more"):
            search("a2")
    assert not whole.more and "a1a7" in whole and "a2" not in whole and whole == list(whole)


def test_a_plain_list_grows_in_place_unless_it_would_pass_for_complete():
    moves = alias = []
    moves += MoveList.parse("a1")
    assert alias == [Move(0, 1)] and (moves + MoveList.parse("a2 more")).more


def test_analyses_are_equal_if_they_say_the_same(engine):
    answer = engine.analyse([3, 4, 5])
    same = [engine.analyse("3, 4, 5"), engine.analyse([3, 4, 5], movetime=9000),
            *engine.analyse_many([(3, 4, 5)]), *(duplicate(answer) for duplicate in COPIES)]
    assert {answer, *same} == {answer}
    assert answer not in [engine.analyse([3, 4, 5, 0]), engine.analyse("3/4/5 p2"), "win"]
    with Engine(misere=True) as misere:
        assert misere.analyse([2, 1]) != engine.analyse([2, 1])
