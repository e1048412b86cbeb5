"""This module names the usual causes of a fault, such as a rounded quotient or an overflow.

A cause is named only if all the traps bear it out. If an encoding takes 7 / 3 for 2, it may round.
If it also takes 4 / 1 for 2, rounding does not explain that, and no cause is named.
"""

from collections.abc import Iterator, Sequence
from math import gcd, prod
from typing import NamedTuple

from ...common.words import listed
from ...core.puzzle.model import Cage, Kakuro, KenKen
from ..plugins.diagnosis import Finding
from ..plugins.mistakes import Cause
from .traps import MANY_SOLUTIONS, Trap

SWAPPED = Cause(
    "swapped", "x and y are swapped: with each (x, y) taken for (y, x), the traps that failed pass"
)
LINE_ORDER = Cause(
    "line order",
    "the order of the lines: it is right if they come row by row, but they may come in any order",
)
_LISTING = Cause(
    "listing",
    "it fails only where there are very many solutions, as if it listed them; state the rules",
)
_SMALLEST_MODULUS = 8
"""Nobody computes in fewer than three bits, and errors that are all even may well be chance."""


class Attempt(NamedTuple):
    """This is a trap with the fault that it showed, if any. It is undecided if Z3 gave up twice."""

    trap: Trap
    finding: Finding | None
    is_decided: bool = True

    @property
    def has_passed(self) -> bool:
        return self.is_decided and self.finding is None


class Bounds(NamedTuple):
    """An encoding lets a cell take the digits `allowed`, where the rules say 1 to `largest`."""

    allowed: set[int]
    largest: int


class _WrongResult(NamedTuple):
    """This is a cage or a run whose digits do not make its target."""

    op: str
    target: int
    digits: list[int]

    @property
    def made(self) -> int:
        return sum(self.digits) if self.op == "+" else prod(self.digits)


def broken_rule(trap: Trap, finding: Finding) -> str:
    """Names the first rule that a finding breaks. A wrong cage or sum is named by its operator."""
    if wrong := _wrong_result(trap, finding):
        return wrong.op
    return finding.violations[0].rule if finding.violations else ""


def cause_of(
    trap: Trap, finding: Finding, attempts: Sequence[Attempt], bounds: Bounds | None
) -> Cause | None:
    """Returns the cause of one finding, if we know one that explains all the findings like it.

    `attempts` are all the decided ones. `bounds` are known only for an encoding.
    """
    failures = [(each.trap, each.finding) for each in attempts if each.finding]
    if finding.fault in ("too strong", "limit") and trap.topic == MANY_SOLUTIONS:
        return _LISTING if len(failures) == 1 else None
    if finding.fault in ("too strong", "no answer"):
        return _one_order(trap, attempts) or _digit_left_out(trap, attempts, bounds)
    rule = broken_rule(trap, finding)
    alike = [failure for failure in failures if broken_rule(*failure) == rule]
    if rule == "range":
        return _bound(alike)
    wrong = list(filter(None, (_wrong_result(*failure) for failure in alike)))
    if wrong and rule == "/":
        return _rounding(wrong)
    return _overflow(wrong) if wrong and rule in ("+", "*") else None


def _wrong_result(trap: Trap, finding: Finding) -> _WrongResult | None:
    if not finding.violations or finding.violations[0].rule not in ("cage", "sum"):
        return None
    cells, puzzle = finding.violations[0].cells, trap.puzzle
    grid = {(x, y): digit for x, y, digit in finding.digits}
    digits = [grid[cell] for cell in cells]
    if isinstance(puzzle, KenKen):
        return next(_WrongResult(c.op, c.target, digits) for c in puzzle.cages if c.cells == cells)
    clues = [run.clue.value for run in puzzle.runs if run.clue and run.cells == cells]
    return next(_WrongResult("+", value, digits) for value in clues if value != sum(digits))


def _rounding(wrong: Sequence[_WrongResult]) -> Cause | None:
    """A quotient is rounded if each wrong one is less than 1 away from its target."""
    if not all(abs(max(each.digits) / min(each.digits) - each.target) < 1 for each in wrong):
        return None
    low, high = sorted(wrong[0].digits)
    return Cause("rounding", f"a rounded quotient: {high} / {low} counts as {wrong[0].target}")


def _overflow(wrong: Sequence[_WrongResult]) -> Cause | None:
    """Arithmetic in n bits is wrong only by multiples of 2 ** n."""
    common = gcd(*(each.made - each.target for each in wrong))
    modulus = common & -common  # This is the greatest power of two that divides it.
    if modulus < _SMALLEST_MODULUS:
        return None
    example = f"{wrong[0].made} counts as {wrong[0].target}"
    return Cause("overflow", f"overflow: {example}, as it does modulo {modulus}")


def _bound(failures: Sequence[tuple[Trap, Finding]]) -> Cause | None:
    """A bound is off by one only if no digit is further out, although some traps invite that."""
    beyond = set()
    for trap, finding in failures:
        largest = trap.puzzle.largest_digit
        beyond |= {digit - 1 for _, _, digit in finding.digits if digit < 1}
        beyond |= {digit - largest for _, _, digit in finding.digits if digit > largest}
    if not beyond or not beyond <= {-1, 1}:
        return None
    words = {-1: "0", 1: "the digit after the highest"}
    allowed = listed(words[side] for side in sorted(beyond))
    return Cause("bound", f"a bound is off by one: it allows {allowed}")


def _digit_left_out(trap: Trap, attempts: Sequence[Attempt], bounds: Bounds | None) -> Cause | None:
    """Finds a bound that leaves out the lowest or the highest digit.

    An encoding shows that in its bounds. A solver shows it by failing on exactly those Kakuro
    puzzles that need the digit. Every KenKen needs every digit, so there a solver shows nothing.
    """
    is_kakuro = isinstance(trap.puzzle, Kakuro)
    allowed, largest = bounds or Bounds(set(), trap.puzzle.largest_digit)
    solvable = [attempt for attempt in attempts if attempt.trap.solutions]
    left_out = []
    for digit, neighbour, word in (largest, largest - 1, "highest"), (1, 2, "lowest"):
        by_bounds = neighbour in allowed and digit not in allowed
        by_traps = is_kakuro and all(_is_missed_for(digit, attempt) for attempt in solvable)
        if by_bounds or by_traps:
            left_out.append(f"the {word} digit")
    if not left_out:
        return None
    return Cause("bound", f"a bound is off by one: it leaves out {listed(left_out)}")


def _is_missed_for(digit: int, attempt: Attempt) -> bool:
    """Says whether the outcome is what it would be if `digit` were never used."""
    uses = [digit in solution for solution in attempt.trap.solutions]
    return any(uses) if attempt.finding else not all(uses)


def _one_order(trap: Trap, attempts: Sequence[Attempt]) -> Cause | None:
    """Finds a difference or a quotient that works only with the larger digit at one end.

    Of the traps with one such cage, exactly those with its digits in the other order must fail.
    """
    for cage in _lone_pair(trap):
        outcomes = {
            (_is_larger_first(other, pair), finding is None)
            for other, finding, _ in attempts
            for pair in _lone_pair(other)
            if pair.op == cage.op
        }
        if outcomes in ({(True, True), (False, False)}, {(True, False), (False, True)}):
            end = "first" if (True, True) in outcomes else "second"
            text = f"one order only: a '{cage.op}' cage works only if its {end} cell is the larger"
            return Cause("one order", text)
    return None


def _lone_pair(trap: Trap) -> Iterator[Cage]:
    """Yields the only cage of a solvable trap besides its givens, if that is a - or a / cage."""
    if isinstance(trap.puzzle, KenKen) and trap.solutions:
        cages = [cage for cage in trap.puzzle.cages if cage.op != "g"]
        if len(cages) == 1 and cages[0].op in "-/":
            yield cages[0]


def _is_larger_first(trap: Trap, cage: Cage) -> bool:
    first, second = cage.cells
    return trap.grid[first] > trap.grid[second]
