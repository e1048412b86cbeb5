"""What a sentence claims on the way to its conclusion is true, and exact."""

import re
from itertools import product

import pytest

import kakuro_smt as ks
from kakuro_smt.common.coordinates import PLAIN_SIGNS
from kakuro_smt.core.puzzle.domains import domain_of
from kakuro_smt.core.puzzle.problem import Problem
from kakuro_smt.core.puzzle.rules import Arithmetic, DistinctSum
from kakuro_smt.play.deduction import cages, runs
from kakuro_smt.play.deduction.findings import simplest_step
from kakuro_smt.play.deduction.pencil_marks import PencilMarks
from kakuro_smt.play.deduction.views import cage_view, run_view

from ...support import graded
from .player import Player, cells_in


def domains(text):
    return tuple(domain_of(map(int, digits)) for digits in text.split())


def said(rule, view):
    after, reason = rule(view)
    return reason(view, after).format(*"abcdefghi", group="it", signs=PLAIN_SIGNS)


def test_a_bound_is_exact_or_not_given():
    text = said(runs.extreme_sums, run_view(9, 10, domains("123456789 12 12")))
    assert (
        text == "it has 3 cells, and b and c go no lower than 1 and 1, and no higher than 2 and 2"
    )
    text = said(runs.extreme_sums, run_view(9, 10, domains("29 123 1256")))
    assert text == "it has 3 cells, and b and c give at least 3 (1+2)"


def test_a_hard_rule_says_which_combinations_die():
    assert said(runs.combination_elimination, run_view(9, 10, domains("12345 1234567 67"))) == (
        "it has 3 cells, which can only be 1+2+7, 1+3+6, 1+4+5 or 2+3+5; 1+4+5 and 2+3+5 fail as c "
        "would have no candidate; in 1+2+7, c must take the 7; and in 1+3+6, c must take the 6"
    )


def test_a_hidden_digit_says_why_it_is_needed():
    assert said(lambda run: runs.hidden(1, run), run_view(9, 5, domains("123 13"))) == (
        "it has 2 cells; no cell can take 4, which leaves 2+3; "
        "it must hold 2, which only a can take"
    )


def test_a_cage_says_which_combinations_die():
    cage = Arithmetic(ks.Cage(12, "*", ((0, 0), (1, 0))), (0, 1), "*", 12, ((0, 1),))
    assert said(cages.cage_combinations, cage_view(6, cage, domains("2346 24"))) == (
        "it has 2 cells, which can only be 2x6 or 3x4; "
        "2 or 4 at a would need 6 or 3 at b, which is no candidate there"
    )


def check_claims(player, step):
    for places, claims in re.findall(r", and ([(),\d and]+) (?:gives?|is) (at .*?), so", step.text):
        ((cells, *_),) = player.named(step.text.lower())
        placed = {d for cell in cells if len(player.marks[cell]) == 1 for d in player.marks[cell]}
        rows = product(*(player.marks[cell] - placed for cell in cells_in(places)))
        sums = [sum(row) for row in rows if len(set(row)) == len(row)]
        for word, bound in re.findall(r"at (least|most) (\d+)", claims):
            assert int(bound) == (min if word == "least" else max)(sums), step.text
    for names in re.findall(r"[;:] (?:and )?([-+x/\d, and]+) fails? as", step.text):
        (group,) = player.named(step.text.lower())
        for name in re.findall(r"[-+x/\d]+", names):
            digits = sorted(map(int, re.findall(r"\d+", name)))
            is_cage = "cage" in step.text
            cells = [cell for cell in group[0] if is_cage or len(player.marks[cell]) > 1]
            for row in product(*(player.marks[cell] & set(digits) for cell in cells)):
                filled = {cell: frozenset([digit]) for cell, digit in zip(cells, row)}
                assert sorted(row) != digits or not player.fits(group, player.marks | filled)


@pytest.mark.parametrize("row", range(2, 24, 3))
def test_each_step_of_a_walkthrough_holds(row):
    puzzle = ks.loads(graded()[row]["puzzle"])
    player = Player(puzzle)
    for step in ks.steps(puzzle):
        check_claims(player, step)
        player.follow(step)


def test_a_trimmed_premise_offers_no_digit_that_its_own_reason_rules_out():
    run = DistinctSum(ks.Clue(0, 0, "h", 10), (0, 1), 10)
    problem = Problem(9, ((1, 0), (2, 0)), domains("12346 19"), (run,))
    step = simplest_step(PencilMarks(problem, lambda: None), 0, {0: domain_of([2, 3, 4])}).step
    # The 6 stays a candidate, as it is not wanted gone; "must be 1 or 6" would puzzle.
    assert step.text.endswith("so (1,0) cannot be 2, 3 or 4.")
