"""This module says what an audit has covered, which it counts in the traps that passed."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...common.words import counted, listed
from ...core.puzzle.model import Cage, Kakuro, KenKen
from .fillings import FillingSearch
from .kakuro_boards import combinations_within
from .kenken_boards import OPERATIONS, digits_in, pairs_at
from .results import Fault
from .sizes import Sizes
from .traps import ORDINARY, Group, Trap


def solutions_covered(kind: str, sizes: Sizes, passed: Sequence[Trap]) -> str:
    """Says in a sentence which clues and fillings the solutions of the passed traps have."""
    solved = [trap for trap in passed if trap.solutions]
    parts = [*(_of_kakuro if kind == "kakuro" else _of_kenken)(solved, sizes)]
    parts.append(counted(sum(trap.topic == ORDINARY for trap in passed), "ordinary puzzle"))
    return f"The traps that passed cover {listed(parts)}."


def clues_proved(traps: Sequence[Trap], searches: Sequence[tuple[Trap, FillingSearch]]) -> str:
    """Says in a sentence for how many clues Z3 has ruled out every wrong filling.

    `searches` are those of the traps that passed. A clue may be on several traps, such as one
    across and one down, and it counts only if all of those passed.
    """
    asked = Counter(_clue_of(trap, group) for trap in traps for group in trap.groups)
    passed = Counter(_clue_of(trap, search.group) for trap, search in searches)
    clues = {clue for clue in asked if passed[clue] == asked[clue]}
    unproved = {_clue_of(trap, search.group) for trap, search in searches if not search.is_proved}
    proved, tried = len(clues - unproved), len(clues & unproved)
    rest = f"; for {tried} more it tried only some, which is no fault of yours" if tried else ""
    return f"Z3 proved that no wrong filling is a model for {counted(proved, 'clue')}{rest}."


def advice_on_sizes(passed: Sequence[Trap], faults: Sequence[Fault]) -> str:
    """Points to `--sizes` if a fault is on a KenKen of a size at which nothing was solved.

    Many assignments ask for one size only, and then the code is not to blame.
    """
    solved = sorted({trap.puzzle.width for trap in passed if trap.solutions})
    failed = {fault.puzzle.size for fault in faults if isinstance(fault.puzzle, KenKen)}
    if not solved or failed.issubset(solved):
        return ""
    sizes = list(map(str, solved))
    return (
        f"It solved puzzles of size {listed(sizes)} only. "
        f"If it need not take other sizes, audit it with --sizes {','.join(sizes)}."
    )


def _clue_of(trap: Trap, group: Group) -> tuple[int, int, str]:
    """Two clues are the same if they have the same digits to choose from, length and target."""
    clue = group.clue if isinstance(group, Cage) else str(group.clue and group.clue.value)
    return trap.puzzle.largest_digit, len(group.cells), clue


def _of_kakuro(solved: Sequence[Trap], sizes: Sizes) -> Iterator[str]:
    held: set[frozenset[int]] = set()
    double = 0
    for trap in solved:
        puzzle, grid = trap.puzzle, trap.grid
        assert isinstance(puzzle, Kakuro)
        held |= {frozenset(grid[cell] for cell in run.cells) for run in puzzle.runs if run.clue}
        double += len(puzzle.clues) - len({clue[:2] for clue in puzzle.clues})
    possible = combinations_within(sizes[0])
    clues, all_clues = ({(len(each), sum(each)) for each in sets} for sets in (held, possible))
    yield f"{len(clues)} of the {len(all_clues)} clues"
    yield f"{len(held)} of their {len(possible)} combinations"
    yield f"{counted(double, 'cell')} with two clues"


def _of_kenken(solved: Sequence[Trap], sizes: Sizes) -> Iterator[str]:
    pairs = set()
    for trap in solved:
        puzzle, grid = trap.puzzle, trap.grid
        assert isinstance(puzzle, KenKen)
        cages = [cage for cage in puzzle.cages if len(cage.cells) == 2 and cage.op in OPERATIONS]
        pairs |= {(puzzle.size, cage.op, digits_in(cage.cells, grid)) for cage in cages}
    seen = {(size, op) for size, op, _ in pairs}
    whole = [size for size in sizes if all((size, op) in seen for op in OPERATIONS)]
    yield f"every operator at {len(whole)} of {counted(len(sizes), 'size')}"
    yield f"{len(pairs)} of the {sum(len(pairs_at(size)) for size in sizes)} two-cell fillings"
