"""`bool` states a problem as clauses over Boolean variables, so that a SAT solver can read it.

It is a one-hot encoding. The variable with the number `cell * size + digit` says that the cell
holds the digit, and exactly one of a cell's variables is true. A clause is a list of such numbers,
in which a minus means "not". So [-1, -10] says that the first two cells do not both hold a 1.

A SAT solver has no arithmetic. A run therefore chooses one of its combinations, and a cage one of
its tuples, with a further variable for each choice.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count
from itertools import combinations as choose

from kakuro_smt.core.errors import WrongModelError
from kakuro_smt.core.puzzle.arithmetic import Equation, alternatives
from kakuro_smt.core.puzzle.cage_tables import table_of
from kakuro_smt.core.puzzle.combinations import combinations
from kakuro_smt.core.puzzle.domains import all_digits, digits_of
from kakuro_smt.core.puzzle.problem import Digits, Problem
from kakuro_smt.core.puzzle.rules import AllDifferent, Arithmetic, DistinctSum, unknown_rule

from .formula import Formula, Values
from .smtlib import any_of, comment

Clause = list[int]


class OneHotFormula(Formula):
    def outputs(self) -> list[str]:
        """Returns the names of the variables 1, 2, 3 and so on, in that order."""
        return _digit_names(self.problem)

    def holds(self, name: str, digit: int) -> str:
        return f"{name}_{digit}"

    def as_integer(self, name: str) -> str:
        return self._by_cases(name)

    def decode(self, model: Values) -> Digits:
        digits = []
        for name in self.problem.names():
            true = [d for d in range(1, self.problem.size + 1) if model.get(self.holds(name, d))]
            if len(true) != 1:
                raise WrongModelError(f"{name} has {len(true)} digits")
            digits += true
        return digits


def encode_bool(problem: Problem) -> Formula:
    return OneHotFormula(problem, "QF_UF", _commands(problem))


def _digit_names(problem: Problem) -> list[str]:
    return [f"{name}_{d}" for name in problem.names() for d in range(1, problem.size + 1)]


def _at_most_one(literals: Iterable[int]) -> Iterator[Clause]:
    return ([-a, -b] for a, b in choose(literals, 2))


def _clauses(problem: Problem) -> Iterator[Clause | str]:
    """Yields every clause. Each rule's clauses come after its name."""
    size = problem.size
    fresh = count(len(problem.places) * size + 1)
    for cell, domain in enumerate(problem.domains):
        literals = [cell * size + digit for digit in digits_of(domain)]
        yield literals
        yield from _at_most_one(literals)
        yield from ([-(cell * size + digit)] for digit in digits_of(all_digits(size) & ~domain))
    for rule in problem.rules:
        yield str(rule.origin)
        bases = [cell * size for cell in rule.cells]
        match rule:
            case AllDifferent():
                yield from _distinct(bases, size)
            case DistinctSum():
                yield from _distinct(bases, size)
                yield from _one_combination(rule.target, bases, size, fresh)
            case Arithmetic():
                yield from _cage(rule, bases, size, fresh)
            case _:
                raise unknown_rule(rule, "the encoding")


def _distinct(bases: list[int], size: int) -> Iterator[Clause]:
    """Yields the clauses by which no digit occurs twice in some cells.

    A cell's base plus a digit is the variable that puts the digit there.
    """
    if len(bases) > size:
        yield []
        return
    for digit in range(1, size + 1):
        holders = [base + digit for base in bases]
        yield from _at_most_one(holders)
        if len(bases) == size:
            yield holders


def _one_combination(
    total: int, bases: list[int], size: int, fresh: Iterator[int]
) -> Iterator[Clause]:
    """A variable chooses each combination, and a digit is used just if the chosen one has it."""
    chosen = {digits_of(each): next(fresh) for each in combinations(total, len(bases), size)}
    yield list(chosen.values())
    for digit in range(1, size + 1):
        holders, used = [base + digit for base in bases], next(fresh)
        yield [-used, *holders]
        yield from ([-holder, used] for holder in holders)
        yield [-used, *(choice for digits, choice in chosen.items() if digit in digits)]
        for digits, choice in chosen.items():
            yield [-choice, used if digit in digits else -used]


def _cage(cage: Arithmetic, bases: list[int], size: int, fresh: Iterator[int]) -> Iterator[Clause]:
    """Each tuple implies its digits, and each digit implies one of the tuples that have it."""
    table = table_of(cage, size)
    if table is None:
        cases = alternatives(cage, size)
        starts = [next(fresh) for _ in cases]
        yield starts
        for start, equations in zip(starts, cases):
            for equation in equations:
                yield from _running_total(start, equation, bases, fresh)
        return
    chosen = {row: next(fresh) for row in table.tuples}
    for position, base in enumerate(bases):
        yield from ([-choice, base + row[position]] for row, choice in chosen.items())
        for digit in range(1, size + 1):
            supports = [choice for row, choice in chosen.items() if row[position] == digit]
            yield [-(base + digit), *supports]


def _running_total(
    start: int, equation: Equation, bases: list[int], fresh: Iterator[int]
) -> Iterator[Clause]:
    """If `start` is true the equation holds: one variable for each cell and total so far."""
    weights = equation.weights[1:]
    totals = {0: start}
    for done, base in enumerate(bases, 1):
        left = len(bases) - done
        following: dict[int, int] = {}
        for total, reached in totals.items():
            for digit, weight in enumerate(weights, 1):
                clause, then = [-reached, -(base + digit)], total + weight
                if left * min(weights) <= equation.total - then <= left * max(weights):
                    if then not in following:
                        following[then] = next(fresh)
                    clause.append(following[then])
                yield clause
        totals = following


def _commands(problem: Problem) -> Iterator[str]:
    names = dict(enumerate(_digit_names(problem), 1))
    yield from (f"(declare-const {name} Bool)" for name in names.values())
    for clause in _clauses(problem):
        if isinstance(clause, str):
            yield comment(clause)
            continue
        for variable in map(abs, clause):
            if variable not in names:
                names[variable] = f"a_{variable}"
                yield f"(declare-const a_{variable} Bool)"
        literals = [names[n] if n > 0 else f"(not {names[-n]})" for n in clause]
        yield f"(assert {any_of(literals)})"


def dimacs_lines(
    problem: Problem, tick: Callable[[], None], notes: Iterable[str] = ()
) -> Iterator[str]:
    """Yields the lines of a DIMACS file. Its comments come first, where every solver takes them."""
    assert not problem.extra, "extra rules are SMT-LIB"
    yield from ("c" + comment(note).removeprefix(";") for note in notes)
    yield "c Each 'var N c_X_Y_D' says: variable N is true if the cell (X,Y) holds the digit D."
    names = _digit_names(problem)
    yield from (f"c var {number} {name}" for number, name in enumerate(names, 1))
    blocking = [
        [-(cell * problem.size + digit) for cell, digit in enumerate(digits)]
        for digits in problem.excluded
    ]
    variables, lines = len(names), []
    for clause in chain(_clauses(problem), blocking):
        if not isinstance(clause, str):
            tick()  # the header counts the clauses, so no line is written until all are made
            variables = max([variables, *map(abs, clause)])
            lines.append(" ".join(map(str, [*clause, 0])))
    yield f"p cnf {variables} {len(lines)}"
    yield from lines
