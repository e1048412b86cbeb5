"""Every rule, simplest first. A new rule is one function and one line in RULES."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..puzzle.problem import Domains, Group
from . import cages, runs
from .crossing import crossing_runs, pointing
from .pencil_marks import Deduction, PencilMarks, the
from .regions import region_totals
from .what_if import every_what_if

LEVELS = ("easy", "medium", "hard", "expert")


class Rule(NamedTuple):
    """A rule looks at one run, at one cage, around one group, or at the whole grid."""

    name: str
    level: str
    run: Callable[[runs.RunView], runs.Found] | None = None
    cage: Callable[[cages.CageView], runs.Found] | None = None
    around: Callable[[PencilMarks, int], Iterator[Deduction]] | None = None
    whole: Callable[[PencilMarks], Iterator[Deduction]] | None = None

    def within(self, group: Group, domains: Domains, size: int) -> runs.Found:
        if self.run and group.distinct:
            return self.run(runs.run_view(size, group.target if group.op else None, domains))
        if self.cage and not group.distinct:
            return self.cage(cages.cage_view(size, group, domains))
        return None

    def at(self, marks: PencilMarks, index: int) -> Iterator[Deduction]:
        if self.around:
            yield from self.around(marks, index)
        group = marks.problem.groups[index]
        before = marks.domains_of(group)
        if found := self.within(group, before, marks.problem.size):
            keep = {
                cell: new for cell, old, new in zip(group.cells, before, found[0]) if new != old
            }
            yield Deduction(keep, partial(_filled_in, marks, group, found[1]))


def _filled_in(
    marks: PencilMarks, group: Group, template: Callable[[], str]
) -> tuple[str, Sequence[int]]:
    return template().format(*map(marks.name, group.cells), run=the(group.label)), group.cells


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
    Rule("pointing cage", "hard", around=pointing),
    Rule("combination elimination", "hard", runs.combination_elimination),
    Rule("region totals", "hard", whole=region_totals),
    WHAT_IF,
)


def rules_up_to(level: str) -> list[Rule]:
    return [rule for rule in RULES if LEVELS.index(rule.level) <= LEVELS.index(level)]
