"""A solver's model is read as the digits that it gives the cells, whatever it calls them."""

import subprocess

import pytest

import kakuro_smt as ks
from kakuro_smt.encoders import ENCODINGS
from kakuro_smt.formats.answers.bindings import printed_values, smtlib_values
from kakuro_smt.formats.answers.models import read_model

from ..support import KENKEN, SIX, program


def reply_of(words, formula):
    command = [program(words[0]), *words[1:]]
    return subprocess.run(command, input=formula, capture_output=True, text=True, timeout=60).stdout


@pytest.mark.parametrize("words", [["z3", "-in"], ["cvc5", "--lang=smt2"]])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_verify_reads_an_smt_solver(words, encoding):
    puzzle = ks.load(KENKEN)
    assert ks.verify(puzzle, reply_of(words, ks.to_smt2(puzzle, encoding)))


@pytest.mark.parametrize("path", [SIX, KENKEN])
def test_verify_reads_a_sat_solver(path):
    puzzle = ks.load(path)
    assert ks.verify(puzzle, reply_of(["cadical"], ks.to_dimacs(puzzle)))


def test_a_wrong_model_is_invalid():
    puzzle = ks.loads("2\n2 * 0 0 0 1\n2 / 1 0 1 1")
    model = "((c_0_0 1) (c_1_0 #b10) (c_0_1 (_ bv2 4)) (c_1_1_1 true) (c_1_1_2 {}))"
    assert ks.verify(puzzle, model.format("false"))
    (fault,) = ks.verify(puzzle, "sat\r\n" + model.format("true")).violations
    assert "listed twice" in fault.text


LOPSIDED = "3\n2 / 0 0 0 1\n3 g 0 2\n3 g 1 0\n1 g 1 1\n1 - 1 2 2 2\n5 + 2 0 2 1\n"


def test_a_model_with_names_of_its_own():
    puzzle = ks.loads(LOPSIDED)
    cells = ks.solve(puzzle).cells
    model = "".join(f"  (define-fun x_{y + 1}_{x + 1} () Int\n    {d})\n" for x, y, d in cells)
    assert ks.verify(puzzle, f"sat\n(\n{model})") and ks.verify(puzzle, f"(\n{model})")
    assert ks.verify(puzzle, model, names="x_{row+1}_{col+1}")
    assert not ks.verify(puzzle, model, names="x_{col+1}_{row+1}")
    with pytest.raises(ks.InputError, match=r"names of its own.*--names"):
        ks.verify(puzzle, "sat\n((top 1) (left 2))")


def _table(cells):
    body = "0"
    for x, y, digit in cells:
        body = f"(ite (and (= x!0 {y}) (= x!1 {x})) {digit}\n {body})"
    return f"sat\n(\n(define-fun grid ((x!0 Int) (x!1 Int)) Int {body})\n)"


@pytest.mark.parametrize(
    ("whole", "each", "between"),
    [
        ("({})", "((grid {y} {x}) {d})", "\n"),
        ("sat\n{}", "((|x ({y},{x})| {d}))", "\n"),
        ("sat\n({})", "((select (select a {y}) {x}) #x{d})", " "),
        ("sat\n(model {})\n1) done", "(define-fun |v {y} {x}| () Int {d})", ""),
        ("[{}]", "x_{y}_{x} = {d}", ",\n "),
        ("[{}]", "({y}, {x}) = {d}", ", "),
    ],
)
def test_models_as_people_name_and_print_them(whole, each, between):
    puzzle = ks.loads(LOPSIDED)
    values = [each.format(x=x, y=y, d=digit) for x, y, digit in ks.solve(puzzle).cells]
    assert ks.verify(puzzle, whole.format(between.join(values)))


def test_a_function_and_printed_booleans():
    puzzle = ks.loads(LOPSIDED)
    cells = ks.solve(puzzle).cells
    assert ks.verify(puzzle, _table(cells))
    flags = [f"b_{y}_{x}_{k} = {k == digit}" for x, y, digit in cells for k in (1, 2, 3)]
    assert ks.verify(puzzle, f"[{', '.join(flags)}]")


TINY = ks.loads("\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _")
SOLUTION = [(1, 1, 1), (2, 1, 2), (1, 2, 3), (2, 2, 9)]
WRONG = [(1, 1, 1), (2, 1, 2), (1, 2, 3), (2, 2, 8)]
MIRRORED = [(1, 1, 1), (2, 1, 3), (1, 2, 2), (2, 2, 9)]


def model(name, entries, more=""):
    """Returns a reply to get-value, in which the cell (x, y) has the given `name`."""
    pairs = "".join(f"({name.format(x=x, y=y)} {digit})" for x, y, digit in entries)
    return f"sat\n({pairs}{more})"


def booleans(name, entries):
    """Returns a model with a Boolean for each cell and each digit d, as `name` spells it."""
    pairs = [
        f"({name.format(x=x, y=y, d=d, less=d - 1)} {str(d == digit).lower()})"
        for x, y, digit in entries
        for d in range(1, 10)
    ]
    return f"sat\n({' '.join(pairs)})"


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("12", 12),
        ("007", 7),
        ("(- 3)", -3),
        ("#b101", 5),
        ("#x1A", 26),
        ("(_ bv7 4)", 7),
        ("true", 1),
        ("false", 0),
        ("(ite true 4 5)", 4),
        ("(ite (= 1 2) 4 5)", 5),
        ("(ite (= 0 0) 4 5)", 4),
        ("(ite (and true false) 4 5)", 5),
        ("(ite (and false false) 4 5)", 5),
    ],
)
def test_the_value_of_a_term(term, value):
    assert smtlib_values(f"((a {term}))", 1) == {"a": value}
    assert smtlib_values(f"((define-fun a () Int {term}))", 1) == {"a": value}


@pytest.mark.parametrize("term", ["b", "1.5", "(+ 1 2)", "(ite b 4 5)", "(ite (and b true) 4 5)"])
def test_a_term_that_is_no_number_has_no_value(term):
    assert smtlib_values(f"((define-fun a () Int {term}) (c 2))", 1) == {"c": 2}


def test_a_function_has_a_value_for_each_row_and_column_up_to_the_side():
    table = "(define-fun f ((i Int) (j Int)) Int (ite (= i 1) j 7))"
    assert smtlib_values(table, 1) == {"(f 0 0)": 7, "(f 0 1)": 7, "(f 1 0)": 0, "(f 1 1)": 1}


def test_a_name_loses_its_bars_and_nothing_else():
    assert smtlib_values("((|X 1| 4) (X1X 5))", 1) == {"X 1": 4, "X1X": 5}


def test_a_call_is_named_with_single_spaces():
    assert smtlib_values("(((grid  0\n 2) 4))", 1) == {"(grid 0 2)": 4}


def test_what_follows_a_model_is_skipped():
    assert smtlib_values("sat ((a 1)) took 2 s :-) ((a 2))", 1) == {"a": 1}
    assert smtlib_values("((a 1))" + "(" * 2000 + ")" * 2000 + "((a 2))", 1) == {"a": 1}


def test_the_values_that_z3py_prints():
    assert printed_values("[a = 0, b = -2,\n c = True, d = False]") == {
        "a": 0,
        "b": -2,
        "c": 1,
        "d": 0,
    }


@pytest.mark.parametrize("entries", [SOLUTION, WRONG, WRONG[:2]])
def test_our_own_names_are_read_as_they_stand(entries):
    assert read_model(model("c_{x}_{y}", entries), TINY) == entries
    assert read_model(booleans("c_{x}_{y}_{d}", entries), TINY) == entries


def test_names_like_ours_have_the_row_first_only_if_that_solves_the_puzzle():
    assert read_model(model("c_{y}_{x}", SOLUTION), TINY) == SOLUTION
    assert read_model(model("c_{y}_{x}", WRONG), TINY) == [(y, x, d) for x, y, d in WRONG]


def test_our_own_names_win_if_they_solve_the_puzzle():
    """This puzzle has several solutions, and a second set of variables holds another one."""
    puzzle = ks.loads("\\ 5\\ 5\\\n\\5 _ _\n\\5 _ _")
    ours = [(1, 1, 1), (2, 1, 4), (1, 2, 4), (2, 2, 1)]
    others = "(v0 2) (v1 3) (v2 3) (v3 2) (c_2_2_1 true)"
    assert read_model(model("c_{x}_{y}", ours[:3], others), puzzle) == ours


@pytest.mark.parametrize("name", ["b_{y}_{x}_{d}", "b_{x}_{y}_{less}", "b{d}_{y}{x}"])
def test_a_boolean_for_each_digit(name):
    assert read_model(booleans(name, SOLUTION), TINY) == SOLUTION


def test_booleans_numbered_like_the_cells_are_not_taken_for_their_digits():
    helpers = " ".join(f"(used{number} true)" for number in range(4))
    reply = booleans("b_{y}_{x}_{d}", SOLUTION) + f"({helpers})"
    assert read_model(reply, TINY) == SOLUTION


def test_a_wrong_model_is_read_in_the_way_that_breaks_the_fewest_rules():
    assert read_model(model("v_{y}_{x}", WRONG), TINY) == WRONG
    assert read_model(model("v_{x}_{y}", WRONG), TINY) == WRONG


def test_a_wrong_model_that_is_the_same_by_rows_and_by_columns_is_read():
    fives = [(x, y, 5) for x, y in TINY.cells]
    assert read_model(model("v_{y}_{x}", fives), TINY) == fives


def test_given_names_are_obeyed_even_if_others_would_solve_the_puzzle():
    assert read_model(model("v_{y}_{x}", SOLUTION), TINY, "v_{x}_{y}") == MIRRORED
    assert read_model(model("v_{y}_{x}", SOLUTION[1:]), TINY, "v_{y}_{x}") == SOLUTION[1:]


def test_a_cell_whose_value_is_zero_keeps_it_for_the_verifier():
    entries = [(1, 1, 0), *SOLUTION[1:]]
    assert read_model(model("v_{y}_{x}", entries), TINY, "v_{y}_{x}") == entries


@pytest.mark.parametrize("layout", ["SAT\n{} 0\n", "SATISFIABLE\n{} 0", "s SATISFIABLE\nv {} 0\n"])
def test_a_sat_solver_has_nine_variables_for_each_cell(layout):
    true = [1, 9 + 2, 18 + 3, 27 + 9]
    literals = " ".join(str(n if n in true else -n) for n in range(1, 37))
    assert read_model(layout.format(literals), TINY) == SOLUTION


def test_a_function_reaches_the_far_side_of_an_oblong_board():
    wide = ks.loads("\\ 1\\ 2\\ 4\\\n\\7 _ _ _")
    tall = ks.loads("\\ 7\\\n\\1 _\n\\2 _\n\\4 _")
    across, down = [(1, 1, 1), (2, 1, 2), (3, 1, 4)], [(1, 1, 1), (1, 2, 2), (1, 3, 4)]
    assert read_model(_table(across), wide, "(grid {row} {col})") == across
    assert read_model(_table(down), tall, "(grid {row} {col})") == down


def test_a_model_that_z3py_cut_short_is_read_if_it_has_every_cell():
    cells = ",\n ".join(f"v_{y}_{x} = {digit}" for x, y, digit in SOLUTION)
    assert read_model(f"[{cells},\n ...]", TINY) == SOLUTION


UNSAT = (
    "the solver answered 'unsat': it says that the formula has no solution, "
    "so there are no digits to verify"
)
NO_MODEL = "the solver answered 'sat', but printed no model to verify"
UNKNOWN = "there are no digits to verify: the solver answered 'unknown'"
OWN_NAMES = "the model has names of its own; "


@pytest.mark.parametrize(
    ("reply", "start"),
    [
        ('unsat\n(error "line 9: model is not available")\n', UNSAT),
        ("c comment\ns UNSATISFIABLE\n", UNSAT),
        ("UNSAT\n", UNSAT),
        ("unknown\n", UNKNOWN),
        ("INDET\n", UNKNOWN),
        ("sat\n", NO_MODEL),
        ("s SATISFIABLE\n", NO_MODEL),
        ('(error "bad")\nsat\n((c_1_1 1))', "there are no digits to verify: the solver reported"),
        ("[v_1_1 = 1,\n v_1_2 = 2,\n ...]", "z3py has cut the model short with '...'"),
        ("sat\n((top 1))\n...", OWN_NAMES + "say which variables are the cells, as in --names"),
        ("[top = 1, left = 2]", OWN_NAMES + "say which variables are the cells, as in --names"),
        (
            model("v_{y}_{x}", [(1, 1, 5), (2, 1, 6), (1, 2, 7), (2, 2, 8)]),
            OWN_NAMES + "the cells' names can be read in several ways; "
            "choose --names 'v_{row}_{col}' or --names 'v_{x}_{y}'",
        ),
    ],
)
def test_a_reply_without_the_digits_of_the_cells_is_refused(reply, start):
    with pytest.raises(ks.InputError) as caught:
        ks.verify(TINY, reply)
    assert str(caught.value).startswith(start)


def test_names_that_no_variable_has_are_refused():
    with pytest.raises(ks.InputError, match=r"^no variable of the model has such a name as"):
        read_model(model("v_{y}_{x}", SOLUTION), TINY, "w_{y}_{x}")
