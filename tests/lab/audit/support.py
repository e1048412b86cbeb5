"""These helpers let a test judge traps without trusting the audit, and audit on a few traps."""

import json
import sys
from hashlib import sha256

import kakuro_smt as ks
from kakuro_smt.lab.audit.auditor import Auditor
from kakuro_smt.lab.audit.boards import fitting, with_givens
from kakuro_smt.lab.audit.subjects import AnswerSubject, EncodingSubject
from kakuro_smt.lab.audit.traps import Trap, trap_of
from kakuro_smt.lab.plugins.program import Execution, Program
from kakuro_smt.lab.plugins.running import Plugin, Text
from kakuro_smt.lab.plugins.solver import SolveFunction
from kakuro_smt.lab.plugins.z3py import Z3pyEncoder
from kakuro_smt.solvers.external.process import Ending

from ...support import brute_force
from ..submissions import TEXTBOOK, changed


def row(*digits, topic="sums"):
    """A Kakuro trap of one row. It has a solution if the digits differ."""
    return trap_of(topic, fitting([digits]))


def square(size):
    """The Latin square whose top row is 1, 2, 3 and so on, and whose next row starts with 2."""
    return {(x, y): (x + y) % size + 1 for y in range(size) for x in range(size)}


def cage(target, op, *cells, size=3, topic="cages"):
    """A KenKen trap with one cage, and the givens of `square` in all other cells."""
    return trap_of(topic, with_givens(square(size), [ks.Cage(target, op, cells)]))


def encoding(old="", new=""):
    """The textbook encoding, with one bug planted in it if `old` is given."""
    return EncodingSubject(Z3pyEncoder(Plugin(Text(changed(TEXTBOOK, old, new)), "encode")))


def solve(puzzle):
    """A right solver for tiny puzzles."""
    digits = next(brute_force(puzzle), None)
    return digits and dict(zip(puzzle.cells, digits))


def solver(function=solve):
    return AnswerSubject(SolveFunction(Plugin(function, "solve")))


def printed_answer(puzzle, separator=" "):
    """What a right Kakuro program prints."""
    return "".join(f"{x}{separator}{y}{separator}{d}\n" for (x, y), d in solve(puzzle).items())


class FakeProgram(Program):
    """This stands in for a process. It prints what `respond` returns for its input's text."""

    def __init__(self, respond, writer=None):
        super().__init__([sys.executable], writer, name="mine")
        self.respond, self.inputs = respond, []

    def run(self, puzzle, job, with_files=False):
        self.inputs.append(self.writer.text(puzzle, job))
        return Execution(Ending(0, self.respond(self.inputs[-1]), ""), [])


def audit_on(traps, subject, all_rules=False, **options):
    """Audits on these few traps, in place of the usual hundreds."""
    kind = "kakuro" if isinstance(traps[0].puzzle, ks.Kakuro) else "kenken"
    auditor = Auditor(subject, kind, **options)
    auditor.traps = lambda *_: traps
    return auditor.audit(all_rules)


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
