"""This finds a Kakuro's conflicting clues with Z3's unsat cores: python examples/conflict.py [FILE]

`kakuro-smt explain` also drops clues one by one, but narrowing and model rotation save most calls.
"""

import sys

from z3 import And, Bool, Distinct, Implies, Int, Solver, Sum, sat

import kakuro_smt


def minimal_conflict(puzzle):
    """Returns a minimal set of clues that cannot all hold, or [] if there is a solution."""
    cells = {(x, y): Int(f"c_{x}_{y}") for x, y in puzzle.cells}
    selectors = {clue: Bool(str(clue)) for clue in puzzle.clues}
    solver = Solver()
    solver.add([And(cell >= 1, cell <= 9) for cell in cells.values()])
    for run in puzzle.runs:
        digits = [cells[place] for place in run.cells]
        solver.add(Distinct(digits))
        if run.clue:  # A clue holds only while its selector is assumed.
            solver.add(Implies(selectors[run.clue], Sum(digits) == run.clue.value))

    def core(clues):
        if solver.check([selectors[clue] for clue in clues]) == sat:
            return []
        return [clue for clue in clues if selectors[clue] in solver.unsat_core()]

    conflict = core(puzzle.clues)
    for clue in list(conflict):
        conflict = core([other for other in conflict if other != clue]) or conflict
    return conflict


if __name__ == "__main__":
    path = sys.argv[1] if len(sys.argv) > 1 else "examples/typo.txt"
    print(*minimal_conflict(kakuro_smt.load(path)), sep="\n")
