"""What the user should compare with the picture. Every correction is reported."""

from ..core.job import Job
from ..core.puzzle.model import Entry
from ..formats.doubts import Doubt
from ..formats.kakuro.cautions import cautions
from ..typos.suspects import ranked_suspects
from .draft import Place
from .found import Found

CLEAR = 0.85
"""A clue that is read with a lower probability is a doubt,"""
CLOSE_CALL = 2.5
"""and so is a cell or a wall whose other reading costs less than this."""
MOST_SUSPECTS = 3


def doubts_of(found: Found, job: Job) -> tuple[Doubt, ...]:
    draft, picked, plain = found.draft, found.picked, found.first
    clues = draft.clues(picked)
    places = {place for place in draft.in_use(picked) if picked[place] != plain[place]}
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
    """The clues that the solver blames most."""
    ranked = ranked_suspects(found.draft.puzzle(found.picked), job)[:MOST_SUSPECTS]
    return [Place(clue.x, clue.y, clue.direction) for clue in ranked if clue.direction != "given"]


def warnings_of(found: Found, state: tuple[Entry, ...]) -> tuple[str, ...]:
    warnings = cautions(found.draft.puzzle(found.picked))
    if found.verdict == "none":
        warnings.append(
            "as read, the puzzle has no solution, and the picture supports no small correction; "
            "check that the whole grid is in the picture, compare it with --show, or mend the text "
            "of 'convert'"
        )
    if state:
        digits = (
            "1 digit in an open cell is"
            if len(state) == 1
            else f"{len(state)} digits in open cells are"
        )
        warnings.append(f"{digits} taken as a player's, not as given")
    return tuple(warnings)
