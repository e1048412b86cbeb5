"""These helpers let a test judge traps without trusting the audit, and audit on a few traps."""

import json
from hashlib import sha256

import kakuro_smt as ks
from kakuro_smt.lab.audit.traps import Trap


def sums_in(puzzle, direction):
    """The clues of one direction, row by row."""
    return [clue.value for clue in puzzle.clues if clue.direction == direction]


def is_solved_by(puzzle, digits):
    return bool(ks.verify(puzzle, dict(zip(puzzle.cells, digits, strict=True))))


def cages_of(puzzle):
    """The cages that are not givens."""
    return [cage for cage in puzzle.cages if cage.op != "g"]


def digest(traps):
    """A short hash of traps, or of (topic, puzzle) pairs. It is the same on every Python."""
    return sha256(json.dumps([_facts(trap) for trap in traps]).encode()).hexdigest()[:8]


def _facts(trap):
    facts = [trap[0], _board(trap[1])]
    if isinstance(trap, Trap):
        facts += sorted(trap.solutions), trap.may_have_more, trap.groups, _board(trap.twin)
    return facts


def _board(puzzle):
    if isinstance(puzzle, ks.Kakuro):
        return puzzle.width, puzzle.height, sorted(puzzle.filled), puzzle.clues, puzzle.givens
    return puzzle and puzzle.cages
