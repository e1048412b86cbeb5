"""This module words why a run, line or cage cannot be filled from its cells' candidates.

A step may have only so many words. So each function yields several templates for the same failure,
the most detailed first, and `contradiction` takes the first that is short enough.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from ...common.words import listed
from ...core.puzzle.combinations import combinations
from ...core.puzzle.domains import Domains, decided_digit, digits_of, highest, is_undecided, lowest
from ...core.puzzle.rules import Arithmetic
from .cage_reasons import cage_need, completions
from .obstacles import Cells, NamedCombination, shortage, too_few_digits
from .pencil_marks import PencilMarks
from .run_reasons import extreme_candidates, need, run_combinations, sums_of
from .views import CageView, RunView, cage_view, run_view, total_of
from .words import clauses, each_of, either, is_short, slots

_REPEAT = "a digit would repeat in a row or column"


def _names_by_cause(cases: Sequence[NamedCombination], causes: list[str]) -> dict[str, list[str]]:
    """Groups the combinations' names by their cause of failure, so that each cause is said once."""
    alike: dict[str, list[str]] = {}
    for case, cause in zip(cases, causes):
        alike.setdefault(cause, []).append(case.name)
    return alike


def _with_candidates(few: Sequence[int], cells: Cells) -> str:
    digits = reduce(or_, [cells[position] for position in few])
    return f"{slots(few)}, which can only be {either(digits)}"


def _each_fails(lead: str, cases: Sequence[NamedCombination], cells: Cells) -> Iterator[str]:
    """Yields ever shorter ways to say that none of the combinations `cases` fits the cells.

    The first say why each one fails, the next only in which cells, and the last only that all do.
    """
    only = f"{lead}, which can only be {listed([case.name for case in cases], 'or')}"
    by_cause = _names_by_cause(cases, [shortage(case.digits, cells) or _REPEAT for case in cases])
    if len(by_cause) == 1:
        yield f"{only}, but {next(iter(by_cause))}"
    parts = [f"in {listed(names, 'or')}, {cause}" for cause, names in by_cause.items()]
    yield f"{lead}, and each combination fails: {clauses(parts)}"
    if len(cells) == 2:
        first, second = (f"{slots([cell])} is {either(cells[cell])}" for cell in cells)
        yield f"{lead}; {first}, and {second}; no pair of those completes it"
    homes = [too_few_digits(case.digits, cells) for case in cases]
    with_digits = [_with_candidates(few, cells) for few in homes]
    for places in (with_digits, list(map(slots, homes))):
        by_place = _names_by_cause(cases, places)
        parts = [f"{listed(names)} cannot fill {few}" for few, names in by_place.items()]
        yield f"{lead}, and each combination fails: {clauses(parts)}"
    yield f"{only}, and none of them fits the candidates"


def _empty_cells(domains: Domains) -> Cells:
    return {position: domain for position, domain in enumerate(domains) if is_undecided(domain)}


def _in_a_run(run: RunView) -> Iterator[str]:
    for digit in digits_of(run.placed):
        homes = [i for i, domain in enumerate(run.domains) if digits_of(domain) == (digit,)]
        if len(homes) > 1:
            yield f"{{group}} has {digit} at {slots(homes)}, but no digit may repeat"
    cells = _empty_cells(run.domains)
    if run.total is None:
        free = [digit for digit in range(1, run.size + 1) if digit not in digits_of(run.placed)]
        lead = f"already holds {each_of(run.placed)}" if run.placed else "needs different digits"
        yield f"{{group}} {lead}, and {shortage(free, cells)}"
    elif not cells:
        yield f"{{group}} adds up to {run.total - run.needed}"
    elif len(cells) == 1:
        held = run.needed in digits_of(run.placed)
        fault = "it already holds" if held else f"is no candidate of {slots(cells)}"
        yield f"{{group}} has one empty cell and still needs {run.needed}, which {fault}"
    elif not run.sets:
        sums = sums_of(combinations(run.total, len(run.domains)))
        yield f"{{group}} can only be {sums}, but it holds {each_of(run.placed)}"
    else:
        too_high = sum(map(lowest, cells.values())) > run.needed
        too_low = sum(map(highest, cells.values())) < run.needed
        if too_high or too_low:
            yield f"{need(run)}, but {extreme_candidates(run, list(cells), too_high, too_low)}"
        yield from _each_fails(need(run), run_combinations(run), cells)


def _in_a_cage(view: CageView) -> Iterator[str]:
    cells = _empty_cells(view.domains)
    for a, b in view.cage.apart:
        if a not in cells and view.domains[a] == view.domains[b]:
            digit = decided_digit(view.domains[a])
            yield f"{{group}} has {digit} at {slots([a, b])}, which are in one line"
    if not cells:
        digits = listed(map(decided_digit, view.domains))
        yield f"{{group}} holds {digits}, which do not make {view.cage.target}"
    elif cases := completions(view):
        yield from _each_fails(cage_need(view), cases, cells)
    yield f"{cage_need(view)}, and no candidates of the rest complete it"


def contradiction(marks: PencilMarks, index: int, domains: list[int], frame: str = "{}") -> str:
    """Returns the most detailed reason why group `index` has no filling that is still short enough.

    `frame` is the sentence that the reason will be put into, whose words count too.
    """
    group, size = marks.groups[index], marks.problem.size
    own = tuple([domains[cell] for cell in group.cells])
    if isinstance(group, Arithmetic):
        templates = _in_a_cage(cage_view(size, group, own))
    else:
        templates = _in_a_run(run_view(size, total_of(group), own))
    text = ""
    for template in templates:
        text = marks.filled_in(template, index)
        if is_short(frame.format(text)):
            break
    return text
