import json

import pytest

import kakuro_smt as ks

from ..support import (
    AMBIGUOUS,
    SIX,
    TYPO,
    graded,
    transposed,
)


@pytest.mark.slow
def test_a_grade_survives_transposing(made):
    assert [ks.grade(transposed(puzzle)) for puzzle in made] == list(map(ks.grade, made))
    assert all(ks.grade(transposed(p)).hard_steps == ks.grade(p).hard_steps for p in made)


@pytest.mark.parametrize(("path", "status"), [(AMBIGUOUS, "multiple"), (TYPO, "none")])
def test_only_a_unique_puzzle_has_a_grade(path, status):
    assert ks.grade(ks.load(path)) == ks.Grade(status)


@pytest.mark.parametrize("row", graded()[::3], ids=lambda row: row["level"])
def test_the_hard_steps_go_up_to_the_level_in_the_order_of_the_solve(row):
    grade = ks.grade(ks.loads(row["puzzle"]))
    assert (grade.level, grade.score) == (row["level"], row["score"])
    levels = ["easy", "medium", "hard", "expert"]
    assert max(["easy", *(s.level for s in grade.hard_steps)], key=levels.index) == grade.level
    percents = [step.percent for step in grade.hard_steps]
    assert percents == sorted(percents)
    assert set(percents) <= set(range(100))


def test_the_command_shows_where_the_hard_steps_fall(cli, made):
    text = ks.dumps(made[9])
    steps = json.loads(cli("grade", "-", "--json", stdin=text).out)["hard_steps"]
    first = next(step for step in steps if step["level"] == "expert")
    _, sentence, _, *rows = cli("grade", "-", stdin=text).out.splitlines()
    assert f"(what-if) comes with {first['percent']} %" in sentence
    assert sum(int(n) for row in rows for n in row.split() if n.isdigit()) == len(steps)
    assert cli("grade", SIX).out.splitlines()[1:] == []
