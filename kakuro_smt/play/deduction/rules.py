"""This module lists every rule, simplest first. A new rule is a function and a line in `RULES`."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from ...core.puzzle.domains import Domains
from ...core.puzzle.rules import Arithmetic, Rule
from . import cages, runs
from .crossing import crossing_runs, pointing
from .pencil_marks import Deduction, Keep, PencilMarks, Reason, changes
from .regions import region_totals
from .views import CageView, RunView, cage_view, run_view, total_of
from .what_if import every_what_if

LEVELS = ("easy", "medium", "hard", "expert")

Template = Callable[[Domains], str]
"""This function returns a rule's sentence, with placeholders, for the domains to be explained."""


class HumanRule(NamedTuple):
    """A rule is a solving technique with a name, a level, and the functions that apply it.

    `run` looks at one run or line, and `cage` at one cage. `around` looks at one group and those
    that cross it. `whole` looks at the whole grid. The functions that do not suit a rule are None.
    """

    name: str
    level: str
    run: Callable[[RunView], runs.RunDeduction] | None = None
    cage: Callable[[CageView], cages.CageDeduction] | None = None
    around: Callable[[PencilMarks, int], Iterator[Deduction]] | None = None
    whole: Callable[[PencilMarks], Iterator[Deduction]] | None = None
    by_cases: bool = False
    """Such a rule goes through combinations, so each candidate that it removes adds words."""

    def within(
        self, group: Rule, domains: Domains, size: int, asked: Collection[int] | None = None
    ) -> tuple[Domains, Template] | None:
        """Applies the rule to one group.

        Returns the new domains and the reason's template, or None.

        If `asked` is given, a run's rule changes only those cells.
        """
        if self.run and not isinstance(group, Arithmetic):
            run = run_view(size, total_of(group), domains)
            if asked is not None:
                run = run._replace(asked=tuple([i for i in run.empty if group.cells[i] in asked]))
            if in_run := self.run(run):
                return in_run[0], partial(in_run[1], run)
        elif self.cage and isinstance(group, Arithmetic):
            cage = cage_view(size, group, domains)
            if in_cage := self.cage(cage):
                return in_cage[0], partial(in_cage[1], cage)
        return None

    def at(
        self, marks: PencilMarks, index: int, asked: Collection[int] | None = None
    ) -> Iterator[Deduction]:
        """Yields the rule's deductions at group `index`."""
        if self.around:
            yield from self.around(marks, index)
            return
        group = marks.groups[index]
        before = marks.domains_of(group)
        if found := self.within(group, before, marks.problem.size, asked):
            after, template = found
            reason = partial(_filled_in, marks, index, template)
            yield Deduction(changes(group.cells, before, after), reason)


def _filled_in(marks: PencilMarks, index: int, template: Template, keep: Keep) -> Reason:
    """Returns the reason, with the names of the group and its cells put into the template."""
    cells = marks.groups[index].cells
    text = template(tuple([keep.get(cell, marks.domains[cell]) for cell in cells]))
    return Reason(marks.filled_in(text, index), [index])


NO_REPEATS = HumanRule("no repeats", "easy", runs.no_repeats)
POINTING = HumanRule("pointing cage", "hard", around=pointing)
REGION_TOTALS = HumanRule("region totals", "hard", whole=region_totals)
WHAT_IF = HumanRule("what-if", "expert", whole=every_what_if)
RULES = (
    HumanRule("last cell", "easy", runs.last_cell, cages.last_cell),
    HumanRule("crossing runs", "easy", around=crossing_runs),
    HumanRule("unique combination", "easy", runs.unique_combination),
    NO_REPEATS,
    HumanRule("possible digits", "easy", runs.possible_digits, cages.cage_digits),
    HumanRule("only place", "easy", runs.only_place),
    HumanRule("smallest and largest sums", "medium", runs.extreme_sums),
    HumanRule("hidden single", "medium", partial(runs.hidden, 1)),
    HumanRule("cage combinations", "medium", cage=cages.cage_combinations, by_cases=True),
    HumanRule("naked pair", "hard", partial(runs.naked, 2)),
    HumanRule("hidden pair", "hard", partial(runs.hidden, 2)),
    HumanRule("naked triple", "hard", partial(runs.naked, 3)),
    HumanRule("hidden triple", "hard", partial(runs.hidden, 3)),
    POINTING,
    HumanRule("combination elimination", "hard", runs.combination_elimination, by_cases=True),
    REGION_TOTALS,
    WHAT_IF,
)


def rules_up_to(level: str) -> list[HumanRule]:
    return [rule for rule in RULES if LEVELS.index(rule.level) <= LEVELS.index(level)]
