import json
from dataclasses import replace
from statistics import median
from threading import Event

import pytest
from hypothesis import given, settings

import kakuro_smt as ks
from benchmarks import mistyping
from kakuro_smt.commands.explain import COMMAND
from kakuro_smt.core.job import Job
from kakuro_smt.inputs.loading import read_all
from kakuro_smt.making.stable_random import StableRandom
from kakuro_smt.typos.explanation import explain_puzzle

from ..support import AMBIGUOUS, KENKEN, SIX, TYPO, changed, puzzles


def suspects(puzzle, trust=()):
    return ks.explain(puzzle, trust=trust, quick=True).suspects


def places(clues):
    return [clue.place for clue in clues]


def test_the_record_and_trust(cli):
    first = json.loads(cli("explain", TYPO, "--json").out)["suspects"][0]
    assert first == {"x": 1, "y": 3, "direction": "h", "value": 24}
    ran = cli("explain", TYPO, "--json", "--trust", "1,3,h")
    record = json.loads(ran.out)
    assert ran.code == 1 and record["complete"] and len(record["conflict"]) == 2
    assert record["suspects"][0] == {"x": 4, "y": 0, "direction": "v", "value": 16}
    assert [repair["new_value"] for repair in record["repairs"]] == [17]


def test_a_repair_is_offered_as_a_guess(cli):
    out = cli("explain", TYPO).out
    assert "If there is just one slip:" in out and "could be 23" in out and "probably" not in out
    assert "24!" in out and "16*" in out


@pytest.mark.parametrize(
    "trust", ["1,3,h", ["(1,3), Across"], [(1, 3, "h")], [ks.Clue(1, 3, "h", 0)]]
)
def test_the_ways_to_name_a_trusted_clue(trust):
    assert suspects(ks.load(TYPO), trust)[0].place == (4, 0, "v")


@pytest.mark.parametrize(
    ("trust", "cause"),
    [("1,3", "X,Y,DIRECTION"), ("4,0,h", "did you mean 4,0,v?"), ("9,9,v", "no clue '9,9,v'")],
)
def test_trust_in_no_clue_is_refused(cli, trust, cause):
    ran = cli("explain", TYPO, "--trust", trust)
    assert ran.code == 2 and cause in ran.err
    with pytest.raises(ks.InputError):
        ks.explain(ks.load(TYPO), trust=[trust])


@pytest.mark.slow
@settings(max_examples=25)
@given(puzzles())
def test_suspects_last_until_every_clue_is_trusted(puzzle):
    trusted = []
    if ks.solve(puzzle).status == "none":
        while found := suspects(puzzle, trusted):
            assert not set(trusted) & set(places(found))
            trusted.append(found[0].place)
        assert set(trusted) >= set(mistyping.sheet_of(puzzle))


@pytest.mark.parametrize(
    ("slip", "looks"),
    [
        (mistyping.typos(1), 2),
        pytest.param(mistyping.typos(2), 6, marks=pytest.mark.slow),
        (mistyping.across_and_down_swapped, 3),
    ],
)
def test_a_player_needs_few_looks(made, slip, looks):
    rng = StableRandom(1)
    for kind in made[:12:3], made[12::3]:
        hunts = [mistyping.hunt(slip(puzzle, rng), puzzle, suspects) for puzzle in kind]
        assert median(hunt.looks for hunt in hunts) <= looks
        assert all(hunt.restored for hunt in hunts)


def test_two_swapped_cages_are_the_first_two_suspects():
    puzzle = ks.load(KENKEN)
    first, second, *rest = puzzle.cages
    swapped = first._replace(target=second.target), second._replace(target=first.target)
    found = suspects(replace(puzzle, cages=(*swapped, *rest)))
    assert {clue.cells for clue in found[:2]} == {first.cells, second.cells}


@pytest.mark.slow
def test_a_lost_line_of_a_clue_list_is_the_first_suspect(made):
    puzzle = made[1]
    for clue in puzzle.clues[::3]:
        kept = tuple(other for other in puzzle.clues if other != clue)
        typed = replace(puzzle, filled=puzzle.filled - {clue[:2]}, clues=kept)
        first = suspects(typed)[0]
        assert (first.place, first.value) == (clue[:3], None)
        assert clue[:3] not in places(suspects(typed, [first]))


def test_a_slip_that_leaves_several_solutions_has_suspects(cli):
    typed = ks.load(AMBIGUOUS)
    result = ks.explain(typed)
    assert (result.status, result.complete, result.conflict) == ("solvable", True, ())
    assert result.suspects and "more than one" in result.message
    assert cli("explain", AMBIGUOUS).code == 0
    assert ks.explain(ks.load(SIX)) == ks.Explanation("solvable", complete=True)


def test_a_wrong_digit_in_the_grid_blames_no_clue():
    typed = replace(ks.load(SIX), givens=((1, 1, 2), (2, 1, 2), (4, 1, 4)))
    result = ks.explain(typed)
    assert places(result.suspects) == [(1, 1, "given")] and "typed into the grid" in result.message
    assert {repair.direction for repair in result.repairs} == {"given"}
    assert suspects(typed, result.suspects)


def test_a_player_is_not_asked_to_trust_a_digit_of_their_own(cli, tmp_path):
    (tmp_path / "typed.txt").write_text("\\ 4\\ 3\\\n\\3 2 _\n\\4 _ _\n")
    out = cli("explain", tmp_path / "typed.txt").out
    assert "If the first is printed in the puzzle and not your own, add --trust 1,1,given" in out
    assert "marked clues and digits cannot all hold" in out


def test_a_conflict_of_trusted_clues_clears_the_others(cli):
    assert "no other clue" not in cli("explain", TYPO, "--trust", "1,3,h").out
    assert "no other clue" in cli("explain", TYPO, "--trust", "1,3,h", "--trust", "4,0,v").out


def test_the_suspects_are_shown_before_the_conflict_is_sought():
    shown, stages = [], []
    job = Job(progress=lambda progress: stages.append((progress.stage, bool(shown))))
    answer = COMMAND.answer(read_all(TYPO.read_bytes(), None, job)[0], job, {}, show=shown.extend)
    assert "  1. the across clue 24 at (1,3)" in shown and not set(shown) & set(answer.lines)
    assert ("suspects", False) in stages and ("conflict", True) in stages


def test_quick_gives_the_same_suspects_and_one_repair():
    full, quick = ks.explain(ks.load(TYPO)), ks.explain(ks.load(TYPO), quick=True)
    assert (quick.status, quick.complete) == ("none", False)
    assert (quick.suspects, quick.repairs) == (full.suspects, full.repairs[:1])


def test_a_limit_keeps_the_suspects():
    cancel = Event()
    typed = changed(ks.load(SIX), 0, 5)
    result = explain_puzzle(typed, Job(cancel=cancel), on_suspects=lambda _: cancel.set())
    assert (result.status, result.complete) == ("unknown", False)
    assert result.suspects == suspects(typed)
