"""These are the options of `mark`, for its flags, its keywords and an assignment's file."""

from threading import Event
from typing import Annotated

from ...common.files import Path as AnyPath
from ...common.options import option, positive, whole
from ...core.job import Listener
from ...solvers.options import INPUT, NAMES, Choice
from ..audit import ALL_RULES, MEMORY, SIZES, TIMEOUT
from ..audit.sizes import AnySizes
from ..submissions.auditing import SubmissionOptions
from .weights import Weights

_PUZZLES = "your own, in place of fresh ones"
_SEED = "for the puzzles (default: a new one, which is kept in DIR)"
_WEIGHTS = "points for each part (default: traps=60,format=10,easy=10,medium=10,hard=10)"
_SINGLE = "PATH is one submission; write DIR/results.json and DIR/report.md"


class MarkOptions(SubmissionOptions, total=False):
    single: Annotated[bool, option(_SINGLE)]
    weights: Annotated[str | Weights | None, option(_WEIGHTS, metavar="PART=N,...")]
    puzzles: Annotated[AnyPath | None, option(_PUZZLES, metavar="PATH", local=True)]
    input: Annotated[Choice | None, INPUT]
    sizes: Annotated[AnySizes, SIZES]
    names: Annotated[str | None, NAMES]
    all_rules: Annotated[bool, ALL_RULES]
    seed: Annotated[int | None, option(_SEED, metavar="N", convert=whole)]
    jobs: Annotated[int | None, option("default: one a core", metavar="N", convert=positive)]
    timeout: Annotated[float, TIMEOUT]
    memory: Annotated[float, MEMORY]
    cancel: Event | None
    progress: Listener | None
