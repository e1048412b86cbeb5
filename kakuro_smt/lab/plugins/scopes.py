"""This module finds the scope of each of a user's constraints, which is the cells that it is about.

A user's own variable stands for a cell if some constraint has it together with that cell alone. So
after `Implies(b, cells[1, 2] == 5)`, the constraint `Not(b)` has the scope {(1, 2)}.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property

from ...core.puzzle.model import Cell, Puzzle
from ...core.puzzle.problem import variable_name
from ...solvers.sexpr import items_of, tokens
from .encoding import Constraint, Stated

_ROUNDS = (1, 1, 9)
"""In each round, a new variable stands for the cells that share a constraint with it.

Each number is the most cells that such a constraint may have. So a variable stands for one cell,
directly or through one other variable, or else for a whole run or cage.
"""


class Scopes:
    """This object knows the scopes of all that an encoding has stated for one puzzle."""

    def __init__(self, stated: Stated, puzzle: Puzzle) -> None:
        self._stated, self._cells = stated, {variable_name(cell): cell for cell in puzzle.cells}
        self._declarations, ties = _split(stated)
        self._terms = [*ties, *(part for c in stated.constraints for part in _conjuncts(c.term))]
        self._variables = {*self._declarations, *stated.aliases}

    def keep_those_of(self, other: Stated) -> None:
        """Forgets each constraint that `other` does not state too."""
        declarations, ties = _split(other)
        changed = {
            name for name, text in self._declarations.items() if declarations.get(name) != text
        }
        shared = {*ties, *(part for each in other.constraints for part in _conjuncts(each.term))}
        kept = [term for term in self._terms if term in shared]
        self._terms = [term for term in kept if not changed & self._used_in(term)]

    def constraints_on(self, cells: Collection[Cell]) -> list[Constraint]:
        """Returns the constraints whose scope is exactly these cells."""
        return [each for each in self._stated.constraints if self._scope(each.term) == set(cells)]

    def commands_within(self, cells: Collection[Cell]) -> list[str]:
        """Returns the constraints whose scope lies within these cells, with their declarations."""
        wanted = set(cells)
        terms = [term for term, scope in self._scoped if scope and scope <= wanted]
        used = set(map(variable_name, cells)).union(*map(self._used_in, terms))
        declared = [text for name, text in self._declarations.items() if name in used]
        return [*declared, *(f"(assert {term})" for term in terms)]

    def has_unconnected_variables(self) -> bool:
        """Says whether the user has variables of their own, none of which is joined to a cell."""
        uses = [self._used_in(term) for term in self._terms]
        own = [used for used in uses if not used <= self._cells.keys()]
        return bool(own) and not any(used & self._cells.keys() for used in own)

    @cached_property
    def _scoped(self) -> list[tuple[str, set[Cell]]]:
        return [(term, self._scope(term)) for term in self._terms]

    def _scope(self, term: str) -> set[Cell]:
        return set().union(*(self._cells_of.get(name, ()) for name in self._used_in(term)))

    @cached_property
    def _cells_of(self) -> dict[str, set[Cell]]:
        """This maps each variable to the cells that it stands for."""
        known = {name: {cell} for name, cell in self._cells.items()}
        uses = list(map(self._used_in, self._terms))
        for most_cells in _ROUNDS:
            found: dict[str, set[Cell]] = defaultdict(set)
            for used in uses:
                cells = set().union(*(known.get(name, ()) for name in used))
                for name in used - known.keys() if 1 <= len(cells) <= most_cells else ():
                    found[name] |= cells
            # What goes with every cell, such as a constant or a function, stands for none.
            everywhere = max(2, len(self._cells))
            known |= {name: set() if len(c) >= everywhere else c for name, c in found.items()}
        return known

    def _used_in(self, text: str) -> frozenset[str]:
        """Returns the declared names in a term, and in the declarations of those."""
        if (used := self._uses.get(text)) is None:
            self._uses[text] = frozenset()  # A declaration has its own name in it.
            names = self._variables.intersection(names_in(text))
            inner = (self._used_in(self._declarations.get(name, "")) for name in names)
            used = self._uses[text] = frozenset(names.union(*inner))
        return used

    @cached_property
    def _uses(self) -> dict[str, frozenset[str]]:
        return {}


def _split(stated: Stated) -> tuple[dict[str, str], list[str]]:
    """Returns the declarations by name, and the terms that tie our cells to their variables."""
    declarations, ties = {}, []
    for command in stated.declarations:
        word, first, *_ = items_of(command)
        if word == "assert":
            ties.append(first)
        else:
            declarations[first.strip("|")] = command
    return declarations, ties


def _conjuncts(term: str) -> Iterator[str]:
    """Takes an `and` apart, since its parts may have much smaller scopes."""
    if term.startswith("(and "):
        for part in items_of(term)[1:]:
            yield from _conjuncts(part)
    else:
        yield term


def names_in(text: str) -> Iterator[str]:
    """Yields each symbol without its bars, and each call on numbers alone, such as `(grid 0 1)`."""
    call: list[str] = []
    for token in tokens(text):
        if token == "(":
            call = []
        elif token != ")":
            call.append(token)
            yield token.strip("|")
        elif len(call) > 1 and all(map(str.isdigit, call[1:])):
            yield f"({' '.join(call)})"
