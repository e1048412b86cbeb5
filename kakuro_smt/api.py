"""The public functions. Each may be called from several threads at once.

`timeout` is in seconds and `memory` is the whole process's, in MB. A result has the status
`unknown` when one of them is reached; a function whose result has no status raises UndecidedError.
"""

import os
from collections.abc import Iterable, Mapping
from typing import IO, Any

from .analysis.enumeration import Count, Uniqueness, check_puzzle, count_solutions
from .analysis.explanation import Explanation, explain_puzzle
from .analysis.grading import Grade, grade_puzzle
from .analysis.repairs import Repair, Suspect
from .analysis.walkthrough import Step, Walkthrough, next_step, walk_through
from .errors import InputError, KakuroError, SolverError, UndecidedError
from .files import Path, naming, read_bytes, write_atomically
from .formats import read_puzzle, write_puzzle
from .formats.answers import read_entries, write_solution
from .formats.text import MAX_BYTES
from .generator.recipe import generate_puzzle, recipe_for
from .job import Job
from .pipeline import Method, Result, dimacs_lines, smt2_lines, solve_puzzle
from .puzzle.model import Cage, Cell, Clue, Entry, Kakuro, KenKen, Puzzle, Solution
from .puzzle.verifier import Verification, Violation, violations
from .rendering.figure import Figure, figure_of, format_of
from .rendering.marks import Marks, marked
from .rendering.printing import Style, picture

__all__ = [
    "Cage", "Clue", "Count", "Explanation", "Grade", "InputError", "Kakuro", "KakuroError",
    "KenKen", "Puzzle", "Repair", "Result", "Solution", "SolverError", "Step", "Suspect",
    "UndecidedError", "Uniqueness", "Verification", "Violation", "Walkthrough", "check", "count",
    "dumps", "explain", "generate", "grade", "hint", "load", "loads", "render", "solve", "steps",
    "to_dimacs", "to_smt2", "verify",
]  # fmt: skip

Digits = Result | Solution | str | bytes | Mapping[Cell, int] | Iterable[Entry]
"""A result, a solution, their text, `{(x, y): digit}` or `(x, y, digit)` triples."""

_LARGEST_IN_JUPYTER = 150 * 150


def _puzzle(puzzle: object) -> Puzzle:
    if not isinstance(puzzle, Kakuro | KenKen):
        kind = type(puzzle).__name__
        raise InputError(f"expected a puzzle, not {kind}; load() and loads() make one")
    return puzzle


def _entries(digits: Digits, puzzle: Puzzle) -> list[Entry]:
    if isinstance(digits, str | bytes):
        return read_entries(digits, puzzle)
    if isinstance(digits, Mapping):
        return [(x, y, digit) for (x, y), digit in digits.items()]
    return [(x, y, d) for x, y, d in (digits.cells if isinstance(digits, Result) else digits)]


def load(source: Path | IO[str] | IO[bytes], format: str | None = None) -> Puzzle:
    """Reads a file, or decodes a puzz.link URL or a Keen game ID. Nothing is ever fetched."""
    if isinstance(source, str | os.PathLike):
        with naming(source):
            return read_puzzle(read_bytes(source), format)
    with naming(str(getattr(source, "name", ""))):
        return read_puzzle(source.read(MAX_BYTES + 1), format)


def loads(text: str | bytes, format: str | None = None) -> Puzzle:
    """Reads a puzzle from its text. Without `format`, the content decides."""
    return read_puzzle(text, format)


def dumps(value: Puzzle | Solution, format: str | None = None) -> str:
    """A puzzle as text, by default a clue or cage list; or a solution as `solve` prints it."""
    if not isinstance(value, Solution):
        return write_puzzle(_puzzle(value), format)
    if format is not None:
        raise InputError("a solution has only one format")
    return "\n".join(write_solution(value)) + "\n"


def solve(
    puzzle: Puzzle,
    encoding: str | None = None,
    solver: str = "z3",
    *,
    solver_cmd: str | None = None,
    heuristics: str = "ac",
    seed: int = 0,
    limit: int | None = None,
    timeout: float | None = None,
    memory: float | None = None,
) -> Result:
    """Finds one solution, and verifies it.

    `encoding` is int, table, tuned (the default), bv or bool. `solver` is z3, dfs, bfs, local,
    cvc5, yices or cadical; `solver_cmd` runs any SMT-LIB solver instead. `heuristics` (plain, fc,
    mrv or ac) is for dfs, and `seed` for local. `limit` bounds bfs's frontier and local's steps.
    """
    method = Method(encoding, solver, solver_cmd, heuristics, seed, limit)
    return solve_puzzle(_puzzle(puzzle), method, Job(timeout, memory))


def verify(puzzle: Puzzle, solution: Digits) -> Verification:
    """Names every rule that `solution` breaks."""
    return Verification(tuple(violations(_puzzle(puzzle), _entries(solution, puzzle))))


def to_smt2(puzzle: Puzzle, encoding: str = "table") -> str:
    """A whole SMT-LIB 2 script, which asks for the value of each cell."""
    return "\n".join(smt2_lines(_puzzle(puzzle), encoding)) + "\n"


def to_dimacs(puzzle: Puzzle) -> str:
    """The encoding `bool` as DIMACS CNF, with the meaning of its variables in comments."""
    return "\n".join(dimacs_lines(_puzzle(puzzle))) + "\n"


def check(
    puzzle: Puzzle, *, timeout: float | None = None, memory: float | None = None
) -> Uniqueness:
    """Whether there is one solution, several or none."""
    return check_puzzle(_puzzle(puzzle), Job(timeout, memory))


def count(
    puzzle: Puzzle,
    limit: int | None = None,
    *,
    all: bool = False,
    timeout: float | None = None,
    memory: float | None = None,
) -> Count:
    """Counts solutions, up to `limit`. With `all`, the result lists them too."""
    return count_solutions(_puzzle(puzzle), limit, all, Job(timeout, memory))


def explain(
    puzzle: Puzzle, *, timeout: float | None = None, memory: float | None = None
) -> Explanation:
    """A minimal set of conflicting clues, and the repairs of one clue, best first."""
    return explain_puzzle(_puzzle(puzzle), Job(timeout, memory))


def steps(
    puzzle: Puzzle, *, timeout: float | None = None, memory: float | None = None
) -> Walkthrough:
    """A whole solution in human steps, simplest rule first."""
    return walk_through(_puzzle(puzzle), Job(timeout, memory))


def hint(
    puzzle: Puzzle,
    state: Digits = (),
    *,
    why: bool = False,
    timeout: float | None = None,
    memory: float | None = None,
) -> Walkthrough:
    """A wrong digit of `state`, or else the next step. `why` adds the steps that it builds on."""
    return next_step(_puzzle(puzzle), _entries(state, puzzle), why, Job(timeout, memory))


def grade(puzzle: Puzzle, *, timeout: float | None = None, memory: float | None = None) -> Grade:
    """The level and score of a puzzle with one solution."""
    return grade_puzzle(_puzzle(puzzle), Job(timeout, memory))


def generate(
    size: int | str | tuple[int, int] | None = None,
    difficulty: str = "medium",
    seed: int | None = None,
    *,
    kind: str | None = None,
    layout: Puzzle | None = None,
    timeout: float | None = None,
    memory: float | None = None,
) -> Puzzle:
    """A new puzzle with one solution and exactly this level. The same seed gives the same puzzle.

    `size` is 10, "12x8" or (12, 8), and counts a Kakuro's top row and left column of clues. `kind`
    is kakuro (the default) or kenken. A `layout` is a puzzle whose pattern gets new clues.
    """
    recipe = recipe_for(size, difficulty, seed, kind, None if layout is None else _puzzle(layout))
    return generate_puzzle(recipe, Job(timeout, memory))


def _figure(value: object, marks: Marks = ()) -> Figure:
    if isinstance(value, Result) and value.solution:
        value = value.solution
    if isinstance(value, Solution):
        return marked(figure_of(value.puzzle, value.cells), marks)
    return marked(figure_of(_puzzle(value)), marks)


def render(
    puzzles: Puzzle | Solution | Result | Iterable[Puzzle | Solution],
    path: Path | None = None,
    *,
    format: str | None = None,
    solutions: bool = False,
    marks: Marks = (),
    title: str | None = None,
    paper: str = "a4",
    per_page: int | None = None,
    by_level: bool = False,
    timeout: float | None = None,
    memory: float | None = None,
) -> Any:
    """One puzzle as SVG (a str) or any number as a PDF book (bytes). `path` gets a copy.

    `format` is svg or pdf, by default as `path` ends. `solutions` fills the SVG, or adds pages to
    the book. `marks` are cells, or a result of `check` or `explain`. A book is on `paper` a4 or
    letter, with 1, 2, 4 or 6 puzzles `per_page`; `by_level` puts the easiest first.
    """
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, Solution | str):
        figures = [_figure(value, marks) for value in puzzles]
    else:
        figures = [_figure(puzzles, marks)]
    format = format or (format_of(path) if path else "svg")
    style = Style(format, solutions, title, paper.lower(), per_page, by_level)
    data = picture(figures, style, Job(timeout, memory))
    if path:
        write_atomically(path, [data])
    return data.decode() if format == "svg" else data


def svg_for_jupyter(value: Puzzle | Solution) -> str | None:
    puzzle = value.puzzle if isinstance(value, Solution) else value
    return render(value) if puzzle.width * puzzle.height <= _LARGEST_IN_JUPYTER else None
