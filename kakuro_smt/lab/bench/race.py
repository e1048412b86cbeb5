"""This module runs the contenders on the cases, and checks every answer."""

import os
import platform
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path

from ...core.job import Listener, Progress
from ...core.puzzle.model import Puzzle
from ...core.puzzle.verifier import violations
from ..plugins.diagnosis import with_cells
from .cases import Case, FormulaCase
from .contenders import Contender, own_version
from .isolation import Caps, RunOutcome, host_for
from .results import ANSWERS, PRESOLVE_ALONE, PRESOLVE_AND_CHECK, Measurement

_PUZZLES_PER_TURN = 25
"""A process that is reused gets several in a row, so that its caches stay warm."""


def installed(
    contenders: Mapping[str, Contender], tell: Callable[[str], None]
) -> dict[str, Contender]:
    """Returns the contenders that can run here, and calls `tell` with the names of the others."""
    if missing := [name for name, contender in contenders.items() if not contender.version()]:
        tell(f"not installed, so skipped: {', '.join(missing)}")
    return {name: contender for name, contender in contenders.items() if name not in missing}


def race(
    cases: Sequence[Case | FormulaCase],
    contenders: Mapping[str, Contender],
    caps: Caps,
    reuse: bool = False,
    progress: Listener = lambda _: None,
) -> Iterator[Measurement]:
    """Yields a measurement for each contender on each case.

    The contenders take turns, so that a slow period of the machine affects them all alike.
    """
    versions = {name: contender.version() or "" for name, contender in contenders.items()}
    with ExitStack() as stack:
        hosts = {}
        for name, contender in contenders.items():
            hosts[name] = stack.enter_context(closing(host_for(contender, caps, reuse)))
            hosts[name].wait_until_ready()
        done = 0
        turn = _PUZZLES_PER_TURN if reuse else 1
        for start in range(0, len(cases), turn):
            block = cases[start : start + turn]
            texts = [case.text for case in block]
            outcomes: list[dict[str, RunOutcome]] = [{} for _ in block]
            for name, host in hosts.items():
                for text, found in zip(texts, outcomes):
                    found[name] = host.run(text)
                    done += 1
                    progress(Progress("race", done, len(cases) * len(hosts)))
            for case, found in zip(block, outcomes):
                if isinstance(case, FormulaCase):
                    checked = judged_verdicts(case.status, found)
                else:
                    checked = judged(case.puzzle, found)
                for name, outcome in checked.items():
                    yield _row(case, name, outcome, caps, versions[name])


def judged(puzzle: Puzzle, outcomes: Mapping[str, RunOutcome]) -> dict[str, RunOutcome]:
    """Returns the outcomes on one puzzle, with each wrong answer marked as wrong.

    Digits must pass the verifier. "none" is wrong if another contender has a verified solution, and
    "unique" is wrong if the contenders have two different ones between them.
    """
    verified = {name: _verified(puzzle, outcome) for name, outcome in outcomes.items()}
    solutions = {tuple(each.digits) for each in verified.values() if _has_digits(each)}
    refuted = {"none": len(solutions) > 0, "unique": len(solutions) > 1}
    for name, outcome in verified.items():
        if refuted.get(outcome.status):
            cause = f"it says '{outcome.status}', which another contender's solution refutes"
            verified[name] = outcome._replace(status="wrong", message=cause)
    return verified


def judged_verdicts(status: str, outcomes: Mapping[str, RunOutcome]) -> dict[str, RunOutcome]:
    """Returns the outcomes on one formula, with each verdict against its `status` marked as wrong.

    If the file declares no status and the verdicts differ, all of them are marked as disputed.
    """
    verdicts = {name: each.status for name, each in outcomes.items() if each.status in ANSWERS}
    checked = dict(outcomes)
    for name, verdict in verdicts.items():
        if status in ("sat", "unsat"):
            if verdict != status:
                cause = f"it says '{verdict}', but the file's :status is '{status}'"
                checked[name] = outcomes[name]._replace(status="wrong", message=cause)
        elif len(set(verdicts.values())) > 1:
            cause = f"it says '{verdict}' and another does not, and the file has no :status"
            checked[name] = outcomes[name]._replace(status="disputed", message=cause)
    return checked


def _has_digits(outcome: RunOutcome) -> bool:
    return outcome.status in ANSWERS and outcome.status != "none"


def _verified(puzzle: Puzzle, outcome: RunOutcome) -> RunOutcome:
    entries = with_cells(puzzle, outcome.digits)
    if _has_digits(outcome) and (broken := next(violations(puzzle, entries), None)):
        return outcome._replace(status="wrong", message=broken.text)
    return outcome


def _what_ran(stats: Mapping[str, float]) -> str:
    """Says what gave a run's answer, by the statistics of its job."""
    if not stats:  # A process of its own does not tell.
        return ""
    was_started = "solve_seconds" in stats
    if "refuted_by_presolve" in stats or ("cells" in stats and not was_started):
        return PRESOLVE_ALONE
    if "presolve_seconds" not in stats:
        return "solver"
    return "presolve+solver" if stats.get("cells_chosen_by_solver") else PRESOLVE_AND_CHECK


def _row(
    case: Case | FormulaCase, name: str, outcome: RunOutcome, caps: Caps, version: str
) -> Measurement:
    stats = outcome.stats or {}
    ran = _what_ran(stats) if outcome.status in ANSWERS else ""
    if isinstance(case, FormulaCase):
        cells, formula_bytes = 0, case.size
    else:
        cells, formula_bytes = len(case.puzzle.cells), int(stats.get("formula_bytes", 0))
    return Measurement(
        case.name,
        cells,
        name,
        outcome.status,
        round(outcome.seconds, 6),
        round(stats.get("build_seconds", 0) + stats.get("presolve_seconds", 0), 6),
        round(stats.get("solve_seconds", 0), 6),
        round(outcome.peak_mb),
        formula_bytes,
        caps.seconds,
        own_version() if ran == PRESOLVE_ALONE else version,
        _machine(),
        outcome.message,
        ran,
    )


@cache
def _machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            processor = found[1]
    python = platform.python_version()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {python}"
