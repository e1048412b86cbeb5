"""What the user should compare with the picture. Every correction is reported."""

from ...analysis.conflicts import first_conflict
from ...job import Job
from ...puzzle.model import Cage, Entry, Run
from ...puzzle.reduction import to_problem
from ..cautions import cautions
from ..reading import Doubt
from .draft import Place
from .reader import Found

CLEAR = 0.85
"""A clue that is read with a lower probability is a doubt,"""
CLOSE_CALL = 2.5
"""and so is a cell or a wall whose other reading costs less than this."""
MOST_SUSPECTS = 5


def doubts_of(found: Found, job: Job) -> tuple[Doubt, ...]:
    draft, picked, plain = found.draft, found.picked, found.draft.plain()
    clues = draft.clues(picked)
    places = {place for place in picked if picked[place] != plain[place]}
    places |= {place for place in clues if draft.clarity[place] < CLEAR or place in draft.unseen}
    places |= set(draft.oddities(picked))
    for place, options in draft.options.items():
        if place not in draft.boxes and 0 < max(options.values()) < CLOSE_CALL:
            places.add(place)
    if found.verdict == "none":
        places |= set(_suspects(found, job))
    in_order = sorted(places, key=lambda place: (place.y, place.x, place.subject))
    return tuple(Doubt(*place, picked.get(place), plain.get(place)) for place in in_order)


def _suspects(found: Found, job: Job) -> list[Place]:
    """The least clear of some clues that cannot all hold."""
    problem = to_problem(found.draft.puzzle(found.picked))
    places = []
    for index in sorted(first_conflict(problem, job)):
        rule = problem.groups[index].origin
        if isinstance(rule, Cage):
            places.append(Place(*rule.cells[0], "cage"))
        elif isinstance(rule, Run) and rule.clue:
            places.append(Place(rule.clue.x, rule.clue.y, "h" if rule.direction == "h" else "v"))
    return sorted(places, key=lambda place: found.draft.clarity.get(place, 0))[:MOST_SUSPECTS]


def warnings_of(found: Found, state: tuple[Entry, ...]) -> tuple[str, ...]:
    warnings = cautions(found.draft.puzzle(found.picked))
    if found.verdict == "none":
        warnings.append(
            "as read, the puzzle has no solution, and the picture supports no small correction; "
            "compare it with --show, or mend the text of 'convert'"
        )
    if state:
        digits = (
            "1 digit in an open cell is"
            if len(state) == 1
            else f"{len(state)} digits in open cells are"
        )
        warnings.append(f"{digits} taken as a player's, not as given")
    return tuple(warnings)
