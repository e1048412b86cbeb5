"""Clues of a Kakuro that cannot all hold, by Z3's unsat cores: python examples/conflict.py FILE

`kakuro-smt explain` does the same deletion, with narrowing and model rotation to save most calls.
"""

import sys

from z3 import And, Bool, Distinct, Implies, Int, Solver, Sum, sat

import kakuro_smt


def minimal_conflict(puzzle):
    """Without any one of these clues, the others can hold. Empty if there is a solution."""
    cells = {(x, y): Int(f"c_{x}_{y}") for x, y in puzzle.cells}
    selectors = {clue: Bool(str(clue)) for clue in puzzle.clues}
    solver = Solver()
    solver.add([And(cell >= 1, cell <= 9) for cell in cells.values()])
    for run in puzzle.runs:
        digits = [cells[place] for place in run.cells]
        solver.add(Distinct(digits))
        if run.clue:  # a clue holds only while its selector is assumed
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
    print(*minimal_conflict(kakuro_smt.load(sys.argv[1])), sep="\n")
