"""This module sets the exam, which is the puzzles and the options that a whole class is marked on.

It checks the options first, so that a mistake of the teacher's stops the run before it costs any
student a mark.
"""

import os
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

from ...common.files import Path as AnyPath
from ...common.files import naming
from ...common.saving import write_atomically
from ...core.errors import InputError, one_of, quoted
from ...core.job import Job
from ...core.puzzle.model import Puzzle
from ...formats.answers.names import checked_template
from ...inputs.folders import list_files
from ...inputs.loading import read_all, read_bytes
from ...solvers.external.process import locate
from ...solvers.external.programs import split_command
from ...solvers.options import is_plugin
from ..audit.auditor import KINDS
from ..audit.sizes import sizes_for
from ..plugins.inputs import writer_for
from ..submissions.auditing import checked_sort
from .findings import Exam
from .options import MarkOptions
from .tiers import fresh_puzzles, in_tiers
from .weights import weights_from

_SEED_FILE = ".seed"


def exam_for(kind: str, output: Path, given: MarkOptions, job: Job) -> Exam:
    one_of("kind", kind, KINDS)
    options = given.copy()
    options["weights"] = weights_from(options["weights"])
    options["sizes"] = sizes = sizes_for(kind, options["sizes"])
    checked_sort(options["expect"])
    if options["names"]:
        checked_template(options["names"])
    writer_for(writer := options["input"], kind)
    if writer and not callable(writer) and is_plugin(writer):
        options["input"] = os.path.abspath(writer)  # a submission runs in another folder
    if options["run"] is not None and not options["build"]:
        program = split_command(options["run"])[0]
        if "{}" not in program and not locate(program):
            raise InputError(f"there is no program {quoted(program)}")
    own = _own_puzzles(options["puzzles"], kind) if options["puzzles"] else []
    options["seed"] = seed = _seed(output, options["seed"])
    tasks = in_tiers(own or fresh_puzzles(kind, sizes, seed, job), job)
    # A change to any option makes everyone be marked again, so those that change no mark are
    # cleared. The last two could not be sent to a worker process either.
    options |= {"jobs": None, "puzzles": None, "assignment": None, "cancel": None, "progress": None}
    return Exam(kind, options, tasks, stops_at_a_limit=not own)


def _own_puzzles(path: AnyPath, kind: str) -> list[Puzzle]:
    puzzles = []
    for file, known in list_files([os.fspath(path)], lambda _: None):
        with naming(file):
            puzzles += [reading.puzzle for reading in known or read_all(read_bytes(file))]
    if of_kind := [puzzle for puzzle in puzzles if type(puzzle).__name__.lower() == kind]:
        return of_kind
    raise InputError(f"there is no {kind} here", file=os.fspath(path))


def _seed(output: Path, asked: int | None) -> int:
    """Chooses the seed and saves it, since a second run must use the puzzles of the first."""
    if asked is None:
        with suppress(OSError, ValueError):
            return int((output / _SEED_FILE).read_text())
    seed = SystemRandom().randrange(10**9) if asked is None else asked
    write_atomically(output / _SEED_FILE, [f"{seed}\n".encode()])
    return seed
