from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations, product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kakuro_smt as ks
from kakuro_smt.encoders import ENCODINGS, encode_decided
from kakuro_smt.generator.filling import dense_kakuro
from kakuro_smt.job import Job
from kakuro_smt.presolve.components import split
from kakuro_smt.presolve.narrowing import Narrower, narrowed
from kakuro_smt.presolve.revision import revise_run
from kakuro_smt.puzzle.problem import Group, digits_of, domain_of
from kakuro_smt.puzzle.reduction import to_problem
from kakuro_smt.puzzle.tables import combinations, fillings, table_of
from kakuro_smt.solvers.tuned_path import solve_tuned
from kakuro_smt.solvers.z3_engine import evaluate

from .support import KENKEN, SIX, SIX_DIGITS, brute_force, digits, hard_puzzle, puzzles

COMPLETE = [
    *({"encoding": name} for name in ENCODINGS),
    *({"solver": "dfs", "heuristics": name} for name in ("plain", "fc", "mrv", "ac")),
    {"solver": "bfs"},
]


def name(method):
    return "-".join(method.values())


@pytest.mark.parametrize("method", [*COMPLETE, {"solver": "local"}], ids=name)
def test_examples(method):
    assert digits(ks.solve(ks.load(SIX), **method)) == SIX_DIGITS
    assert digits(ks.solve(ks.load(KENKEN), **method)) == "2134134234214213"


@pytest.mark.parametrize("method", COMPLETE, ids=name)
@given(puzzles())
def test_agrees_with_brute_force(method, puzzle):
    solutions = set(brute_force(puzzle))
    result = ks.solve(puzzle, **method)
    assert result.status == ("solved" if solutions else "none")
    assert not solutions or tuple(digit for _, _, digit in result.cells) in solutions


@given(puzzles())
def test_narrowing_and_probing_lose_no_solution(puzzle):
    pieces = split(to_problem(puzzle), lambda: None, probing=True)
    for solution in brute_force(puzzle):
        assert all(d >> digit - 1 & 1 for d, digit in zip(pieces.narrowed.domains, solution))


@given(puzzles())
def test_the_quick_start_of_narrowing_changes_nothing(puzzle):
    problem = to_problem(puzzle)
    domains = list(problem.domains)
    failed = Narrower(problem).narrow(domains) is not None
    assert narrowed(problem) == (None if failed else problem._replace(domains=(*domains,)))


@given(st.integers(1, 30), st.lists(st.integers(1, 511), min_size=1, max_size=4))
def test_revising_a_run_is_exact(total, domains):
    rows = product(*map(digits_of, domains))
    fitting = [row for row in rows if sum(row) == total and len(set(row)) == len(row)]
    expected = tuple(map(domain_of, zip(*fitting))) or None
    assert revise_run(total, tuple(domains)) == expected


@given(st.sampled_from("+-*/?"), st.integers(0, 40), st.integers(2, 4), st.booleans())
def test_cage_tables_list_every_filling(op, target, length, in_line):
    cells = tuple(range(2 if op in "-/" else length))
    cage = Group("", cells, False, op, target, ((0, 1),) * in_line)
    assert [*table_of(cage, 5).tuples] == [*fillings(cage, [31] * len(cells), 5)]


def test_combination_tables():
    assert [digits_of(digits) for digits in combinations(7, 3)] == [(1, 2, 4)]
    assert sum(len(combinations(t, n)) for t in range(46) for n in range(1, 10)) == 511


@given(puzzles())
def test_local_search_never_says_none(puzzle):
    result = ks.solve(puzzle, solver="local", limit=200)
    assert result.status == "unknown" or ks.verify(puzzle, result)


def test_each_heuristic_saves_nodes():
    puzzle = ks.generate(7, "hard", seed=2)
    plain, fc, mrv, ac = (
        ks.solve(puzzle, solver="dfs", heuristics=name).stats["nodes"]
        for name in ("plain", "fc", "mrv", "ac")
    )
    assert plain > fc > mrv > ac


def test_dfs_is_not_bound_by_the_recursion_limit():
    rows = ["\\ 3\\ 3\\ " * 20, "\\3 _ _ " * 20, "\\3 _ _ " * 20] * 15
    result = ks.solve(ks.loads("\n".join(rows)), solver="dfs", heuristics="fc")
    assert len(result.cells) == 1200


def test_bfs_gives_up_at_its_frontier_limit():
    result = ks.solve(dense_kakuro(9, 9, 10, 1), solver="bfs", limit=50)
    assert (result.status, result.message) == (
        "unknown",
        "the frontier passed its limit of 50 boards",
    )


@pytest.mark.parametrize("method", [*COMPLETE, {"solver": "local"}], ids=name)
def test_a_time_out_is_unknown(method):
    result = ks.solve(hard_puzzle(), timeout=0.02, **method)
    assert (result.status, result.cells) == ("unknown", ())


@pytest.mark.parametrize("method", COMPLETE, ids=name)
def test_division_is_exact(method):
    def with_quotient(target):
        cages = [ks.Cage(target, "/", ((0, 0), (1, 0))), ks.Cage(1, "g", ((2, 0),))]
        rest = tuple(product(range(3), (1, 2)))
        return ks.solve(ks.KenKen(3, (*cages, ks.Cage(12, "+", rest))), **method).status

    assert with_quotient(1) == "none"  # 3 div 2 would be 1


@pytest.mark.parametrize("op", "+*?")
@pytest.mark.parametrize(
    "method", [{"encoding": e} for e in ("tuned", "bool")] + [{"solver": "dfs"}], ids=name
)
def test_a_large_cage_falls_back_to_arithmetic(op, method):
    size, big = 9, tuple(product(range(4), range(3)))
    square = {(x, y): (x + 2 * y) % size + 1 for x, y in product(range(size), repeat=2)}
    target = (sum if op == "+" else prod)(square[cell] for cell in big)
    rest = [ks.Cage(digit, "g", (cell,)) for cell, digit in square.items() if cell not in big]
    puzzle = ks.KenKen(size, (ks.Cage(target, op, big), *rest))
    assert table_of(to_problem(puzzle).groups[0], size) is None
    assert ks.solve(puzzle, **method).status == "solved"
    wrong = replace(puzzle, cages=(ks.Cage(target + 1, op, big), *rest))
    assert ks.solve(wrong, **method).status == "none"


def test_large_cages_that_contradict_their_rows():
    rows = [ks.Cage(45 - (y == 8), "+", tuple((x, y) for x in range(9))) for y in range(9)]
    assert ks.solve(ks.KenKen(9, tuple(rows)), timeout=60).status == "none"


def test_the_largest_kenken():
    square = {(x, y): (x + 3 * y) % 16 + 1 for x, y in product(range(16), repeat=2)}
    pairs = [((x, y), (x + 1, y)) for y in range(16) for x in range(0, 16, 2)]
    puzzle = ks.KenKen(16, tuple(ks.Cage(square[a] * square[b], "*", (a, b)) for a, b in pairs))
    assert ks.verify(puzzle, ks.dumps(ks.solve(puzzle).solution))


def test_a_run_without_a_clue_is_still_distinct():
    assert ks.solve(ks.loads("\\ 4\\ 4\\\n\\ _ _")).status == "none"
    assert ks.solve(ks.loads("\\ " + "_ " * 10 + "\n" + "\\ " * 11)).status == "none"


def test_a_wrong_model_never_gets_out(monkeypatch):
    def swapped(problem, job):
        return solve_tuned(problem, job)[::-1]

    monkeypatch.setattr("kakuro_smt.pipeline.solve_tuned", swapped)
    with pytest.raises(ks.SolverError, match="wrong model"):
        ks.solve(ks.load(SIX))


def test_a_decided_grid_of_several_batches():
    rows = ["\\ 4\\ 11\\ " * 30, "\\3 _ _ " * 30, "\\12 _ _ " * 30] * 11
    assert digits(ks.solve(ks.loads("\n".join(rows)))) == ("12" * 30 + "39" * 30) * 11


def test_z3_would_catch_a_fault_of_narrowing():
    ones = to_problem(ks.load(SIX))._replace(domains=(1,) * 20)
    with pytest.raises(ks.SolverError):
        evaluate(encode_decided(ones), Job())
    assert digits(ks.solve(ks.load(SIX))) == SIX_DIGITS


def test_threads_get_the_answers_of_one_thread():
    grids = [dense_kakuro(12, 12, 15, seed) for seed in range(6)] + [ks.load(SIX)] * 6
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ks.solve, grids * 2)) == [ks.solve(grid) for grid in grids] * 2


def test_verify_names_every_fault():
    puzzle = ks.load(SIX)
    board = {(x, y): digit for x, y, digit in ks.solve(puzzle).cells} | {(1, 1): 2, (0, 0): 1}
    del board[5, 5]
    assert [violation.text for violation in ks.verify(puzzle, board).violations] == [
        "extra cell: (0,0) is not an open cell",
        "missing cell: (5,5) has no digit",
        "repeated digit: 2 is at (1,1) and (2,1) in the across run from (1,1)",
        "wrong sum: the across clue 3 at (0,1) has 2 + 2 = 4",
        "wrong sum: the down clue 4 at (1,0) has 2 + 3 = 5",
    ]


def test_verify_accepts_only_the_solutions():
    puzzle = ks.loads("\\ 6\\ 7\\\n\\6 _ _\n\\7 _ _")
    boards = product(range(1, 10), repeat=4)
    valid = [board for board in boards if ks.verify(puzzle, dict(zip(puzzle.cells, board)))]
    assert valid == list(brute_force(puzzle))
    for order in permutations(zip(puzzle.cells, valid[0])):
        assert ks.verify(puzzle, "\n".join(f"{x} {y} {digit}" for (x, y), digit in order))


@pytest.mark.parametrize(
    "call",
    [
        lambda: ks.solve("6 6"),
        lambda: ks.solve(ks.load(SIX), "sat"),
        lambda: ks.solve(ks.load(SIX), timeout=-1),
        lambda: ks.solve(ks.load(SIX), "int", "cadical"),
        lambda: ks.count(ks.load(SIX), 0),
        lambda: ks.solve(ks.load(SIX), heuristics="mrv"),
    ],
)
def test_a_bad_request_is_our_error(call):
    with pytest.raises(ks.InputError):
        call()


def test_the_job_counts_what_narrowing_leaves():
    solve_tuned(to_problem(dense_kakuro(14, 14, 10, 1)), job := Job())
    assert job.stats["cells_left_by_narrowing"] > 50
    assert job.stats["z3_checks"] >= 1
