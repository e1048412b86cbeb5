"""The public names. Each function may be called from several threads at once.

Those that search take four more arguments. `timeout` is in seconds, and `memory` is the whole
process's, in MB. `cancel` is a threading.Event, and `progress` is called with each Progress. At a
limit or a cancel the status is `unknown`; a function with no status raises UndecidedError.
"""

from ..analysis.clues import Suspect
from ..analysis.counting import Count
from ..analysis.explanation import Explanation
from ..analysis.grading import Grade
from ..analysis.hints import Hint, Place
from ..analysis.rating import HardStep
from ..analysis.repairs import Repair
from ..analysis.uniqueness import Uniqueness
from ..analysis.walkthrough import Step, Walkthrough
from ..errors import InputError, KakuroError, SolverError, UndecidedError
from ..job import Progress
from ..pipeline import Result
from ..puzzle.model import Cage, Clue, Kakuro, KenKen, Puzzle, Run, Solution
from ..puzzle.verifier import Verification, Violation
from ..rendering.jupyter import show_in_jupyter
from .explaining import explain
from .formulas import Z3Formula, to_dimacs, to_smt2, to_z3
from .making import generate, grade, render
from .playing import combos, hint, steps
from .reading import dumps, load, load_all, loads
from .solving import check, count, solve, verify

__all__ = [
    "Cage", "Clue", "Count", "Explanation", "Grade", "HardStep", "Hint", "InputError", "Kakuro",
    "KakuroError", "KenKen", "Place", "Progress", "Puzzle", "Repair", "Result", "Run", "Solution",
    "SolverError", "Step", "Suspect", "UndecidedError", "Uniqueness", "Verification", "Violation",
    "Walkthrough", "Z3Formula", "check", "combos", "count", "dumps", "explain", "generate", "grade",
    "hint", "load", "load_all", "loads", "render", "solve", "steps", "to_dimacs", "to_smt2",
    "to_z3", "verify",
]  # fmt: skip

show_in_jupyter()
