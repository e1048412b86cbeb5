"""Every rule, simplest first. A new rule is one function and one line in RULES."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from ...core.puzzle.problem import Domains, Group
from . import cages, runs
from .crossing import crossing_runs, pointing
from .pencil_marks import Deduction, Keep, PencilMarks, Reason, changes
from .regions import region_totals
from .views import CageView, RunView, cage_view, run_view
from .what_if import every_what_if

LEVELS = ("easy", "medium", "hard", "expert")

Template = Callable[[Domains], str]
"""Gives a rule's sentence for the domains that it is to explain."""


class Rule(NamedTuple):
    """A rule looks at one run, at one cage, around one group, or at the whole grid."""

    name: str
    level: str
    run: Callable[[RunView], runs.Found] | None = None
    cage: Callable[[CageView], cages.Found] | None = None
    around: Callable[[PencilMarks, int], Iterator[Deduction]] | None = None
    whole: Callable[[PencilMarks], Iterator[Deduction]] | None = None

    def within(
        self, group: Group, domains: Domains, size: int, asked: Collection[int] | None = None
    ) -> tuple[Domains, Template] | None:
        """What the rule leaves of a group's domains. A hint has `asked` about some cells alone."""
        if self.run and group.distinct:
            run = run_view(size, group.target if group.op else None, domains)
            if asked is not None:
                run = run._replace(asked=tuple([i for i in run.empty if group.cells[i] in asked]))
            if in_run := self.run(run):
                return in_run[0], partial(in_run[1], run)
        elif self.cage and not group.distinct:
            cage = cage_view(size, group, domains)
            if in_cage := self.cage(cage):
                return in_cage[0], partial(in_cage[1], cage)
        return None

    def at(
        self, marks: PencilMarks, index: int, asked: Collection[int] | None = None
    ) -> Iterator[Deduction]:
        if self.around:
            yield from self.around(marks, index)
            return
        group = marks.problem.groups[index]
        before = marks.domains_of(group)
        if found := self.within(group, before, marks.problem.size, asked):
            after, template = found
            reason = partial(_filled_in, marks, index, template)
            yield Deduction(changes(group.cells, before, after), reason)


def _filled_in(marks: PencilMarks, index: int, template: Template, keep: Keep) -> Reason:
    cells = marks.problem.groups[index].cells
    text = template(tuple([keep.get(cell, marks.domains[cell]) for cell in cells]))
    return Reason(text.format(*map(marks.name, cells), group=marks.group_name(index)), [index])


POINTING = Rule("pointing cage", "hard", around=pointing)
REGION_TOTALS = Rule("region totals", "hard", whole=region_totals)
WHAT_IF = Rule("what-if", "expert", whole=every_what_if)
RULES = (
    Rule("last cell", "easy", runs.last_cell, cages.last_cell),
    Rule("crossing runs", "easy", around=crossing_runs),
    Rule("unique combination", "easy", runs.unique_combination),
    Rule("no repeats", "easy", runs.no_repeats),
    Rule("possible digits", "easy", runs.possible_digits, cages.cage_digits),
    Rule("only place", "easy", runs.only_place),
    Rule("smallest and largest sums", "medium", runs.extreme_sums),
    Rule("hidden single", "medium", partial(runs.hidden, 1)),
    Rule("cage combinations", "medium", cage=cages.cage_combinations),
    Rule("naked pair", "hard", partial(runs.naked, 2)),
    Rule("hidden pair", "hard", partial(runs.hidden, 2)),
    Rule("naked triple", "hard", partial(runs.naked, 3)),
    Rule("hidden triple", "hard", partial(runs.hidden, 3)),
    POINTING,
    Rule("combination elimination", "hard", runs.combination_elimination),
    REGION_TOTALS,
    WHAT_IF,
)


def rules_up_to(level: str) -> list[Rule]:
    return [rule for rule in RULES if LEVELS.index(rule.level) <= LEVELS.index(level)]
