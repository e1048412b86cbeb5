"""What the user should compare with the picture. Every correction is reported."""

from ..core.job import Job
from ..core.puzzle.model import Entry
from ..formats.doubts import Doubt
from ..formats.kakuro.cautions import cautions
from ..typos.suspects import ranked_suspects
from .draft import CLEAR, Site
from .found import Found

CLOSE_CALL = 2.5  # a cell or a wall is a doubt if its other reading costs less
MOST_SUSPECTS = 3


def doubts_of(found: Found, job: Job) -> tuple[Doubt, ...]:
    draft, picked, plain = found.draft, found.picked, found.first
    sites = {site for site in draft.in_use(picked) if picked[site] != plain[site]}
    sites.update(found.anomalies)
    for site in found.clues:
        if draft.confidence[site] < CLEAR or site in draft.unseen:
            sites.add(site)
    for site, options in draft.options.items():
        if site not in draft.boxes and 0 < max(options.values()) < CLOSE_CALL:
            sites.add(site)
    if found.verdict == "none":
        suspects = ranked_suspects(found.puzzle, job)[:MOST_SUSPECTS]
        sites |= {Site(s.x, s.y, s.direction) for s in suspects if s.direction != "given"}
    in_order = sorted(sites, key=lambda site: (site.y, site.x, site.subject))
    return tuple(Doubt(*site, picked.get(site), plain.get(site)) for site in in_order)


def warnings_of(found: Found, state: tuple[Entry, ...]) -> tuple[str, ...]:
    warnings = cautions(found.puzzle)
    if found.verdict == "none":
        warnings.append(
            "as read, the puzzle has no solution, and the picture supports no small correction; "
            "check that the whole grid is in the picture, compare it with --show, or mend the text "
            "of 'convert'"
        )
    if state:
        digits = "digit in an open cell is" if len(state) == 1 else "digits in open cells are"
        warnings.append(f"{len(state)} {digits} taken as a player's, not as given")
    return tuple(warnings)
