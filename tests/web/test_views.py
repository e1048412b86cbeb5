"""What the server works out for the page."""

import pytest

import kakuro_smt as ks
from kakuro_smt.core.z3_solver import z3py
from kakuro_smt.encoders import ENCODINGS

from ..support import AMBIGUOUS, KENKEN, SIX, SIX_DIGITS, TYPO


@pytest.fixture
def view(client):
    def ask(name, path, **options):
        return client.post(f"/page/{name}", json={"puzzle": path.read_text(), **options}).json()

    return ask


def standing_of(view, path, label, state):
    labels = [group["label"] for group in view("groups", path)["groups"]]
    return view("standing", path, state=state)["groups"][labels.index(label)]


def test_a_digit_closes_combinations_of_its_run(view):
    run = standing_of(view, SIX, "across clue 9 at (0,4)", [[1, 4, 8]])
    assert run == {"clue": "9", "left": 1, "open": [[1, 8]], "closed": [[2, 7], [3, 6], [4, 5]]}


def test_digits_in_its_lines_close_combinations_of_a_cage(view):
    cage = standing_of(view, KENKEN, "cage 2÷ at (3,0)", [[3, 3, 1]])
    assert cage == {"clue": "2÷", "left": None, "open": [[2, 4]], "closed": [[1, 2]]}


def test_broken_rules_and_the_solved_board(view):
    twice = view("standing", SIX, state=[[1, 2, 5], [2, 2, 5]])
    assert ([rule["rule"] for rule in twice["broken"]], twice["solved"]) == (["repeat"], False)
    assert view("standing", SIX, state=ks.solve(ks.load(SIX)).cells)["solved"]


@pytest.mark.parametrize(
    ("path", "state", "sentence"),
    [
        (SIX, [[1, 2, 5], [2, 2, 5]], "repeated digit: 5 is at r3c2 and r3c3 in one across run"),
        (SIX, [[1, 1, 1], [2, 1, 4]], "wrong sum: the across clue 3 at r2c1 has 1 + 4 = 5"),
        (KENKEN, [[0, 0, 2], [0, 2, 2]], "repeated digit: 2 is at r1c1 and r3c1 in column 1"),
        (KENKEN, [[3, 0, 1], [3, 1, 3]], "wrong cage: the cage 2÷ at r1c4 holds 1 and 3"),
        (KENKEN, [[1, 0, 7]], "bad digit: r1c2 cannot hold 7"),
    ],
)
def test_a_broken_rule_is_worded_in_the_players_coordinates(view, path, state, sentence):
    (broken,) = view("standing", path, state=state, coordinates="rc")["broken"]
    assert broken["text"] == sentence


def test_the_pages_steps_differ_from_those_of_the_command_only_in_their_signs(view):
    on_the_page = [step["text"] for step in view("board-steps", KENKEN, coordinates="rc")["steps"]]
    times, minus = "\N{MULTIPLICATION SIGN}", "\N{MINUS SIGN}"
    assert set("".join(on_the_page)) & {times, "÷", "*", "/"} == {times, "÷"}
    plain = [step.text for step in ks.steps(ks.load(KENKEN), coordinates="rc")]
    same_signs = str.maketrans(f"{times}x÷{minus}", "**/-")
    assert str(on_the_page).translate(same_signs) == str(plain).translate(same_signs)


def test_a_caution_comes_in_both_coordinates(client):
    without_a_clue = SIX.read_text().replace("0 1 h 3", "0 1 x 0")
    (reading,) = client.post("/page/read", json={"puzzle": without_a_clue}).json()["readings"]
    (warning,) = reading["warnings"]
    assert "run from (1,1)" in warning["xy"] and "run from r2c2" in warning["rc"]


def test_candidates(view):
    assert "".join(str(*cell[2]) for cell in view("candidates", SIX)["candidates"]) == SIX_DIGITS
    assert any(len(cell[2]) > 1 for cell in view("candidates", AMBIGUOUS)["candidates"])
    assert view("candidates", TYPO)["candidates"] is None


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_one_groups_formula_stands_alone(view, encoding):
    text = view("formula", SIX, group=0, encoding=encoding)["text"]
    assert "; across clue 3 at (0,1)" in text
    assert "c_1_2" not in text
    solver = z3py().Solver()
    solver.from_string(text)
    assert solver.check() == z3py().sat


def test_the_examples_are_what_they_are_called(client):
    settings = client.get("/page/settings").json()
    examples = settings["examples"] | settings["faultyExamples"]
    statuses = {"With a typo": "none", "With several solutions": "multiple"}
    for name, text in examples.items():
        grade = ks.grade(ks.loads(text))
        assert grade.status == statuses.get(name, "unique")
        assert name.endswith(("medium", "hard")) <= name.endswith(str(grade.level))
