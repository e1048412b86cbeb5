"""What a user names becomes the right subject, and the verdict becomes the right exit code."""

import sys
import threading

import pytest

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.lab.audit import audit_source, auditor, program_subject, subjects
from kakuro_smt.lab.audit.subjects import AnswerSubject, EncodingSubject
from kakuro_smt.lab.plugins.program import Execution, Program
from kakuro_smt.solvers.external.process import Ending

from ..submissions import TEXTBOOK, changed
from .support import cage, printed_answer, row, solve, solver

PYTHON = sys.executable


@pytest.fixture(autouse=True)
def requests(monkeypatch):
    """An audit gets two traps in place of hundreds. This list has what it asked for."""
    asked = []

    def few_traps(kind, *options):
        asked.append((kind, *options))
        kenken = [cage(target, "+", (0, 0), (1, 0)) for target in (3, 4)]
        return [row(1, 2), row(4, 4, topic="repeats")] if kind == "kakuro" else kenken

    monkeypatch.setattr(auditor, "traps_for", few_traps)
    return asked


@pytest.fixture
def program_prints(monkeypatch):
    """No process starts. A function of its input gives its output, or its output and a file."""

    def use(respond):
        def run(program, puzzle, job, with_files=False):
            job.check()
            output, file = respond(program.writer.text(puzzle, job)), ""
            if isinstance(output, tuple):
                output, file = output
            return Execution(Ending(0, output, ""), [file] * with_files)

        monkeypatch.setattr(Program, "run", run)

    return use


def formula(text):
    return ks.to_smt2(ks.loads(text), "int")


def answer(text):
    puzzle = ks.loads(text)
    grid, lines = solve(puzzle), range(puzzle.size)
    return "\n".join(" ".join(str(grid[x, y]) for x in lines) for y in lines) if grid else "None"


@pytest.mark.parametrize(
    ("source", "effort", "code"),
    [
        (TEXTBOOK, 10**6, 0),
        (changed(TEXTBOOK, "Distinct(digits)", "True"), 10**6, 4),
        (TEXTBOOK, 1, 3),
    ],
    ids=["passed", "failed", "unknown"],
)
def test_the_exit_code_tells_the_verdict(cli, tmp_path, monkeypatch, source, effort, code):
    monkeypatch.setattr(subjects, "_EFFORT", effort)
    monkeypatch.setattr(subjects, "_SECOND_EFFORT", effort)
    (tmp_path / "mine.py").write_text(source)
    assert cli("audit", "mine.py", "--kind=kakuro").code == code


def test_a_function_with_one_parameter_is_a_solver_and_one_with_two_an_encoding():
    assert (ks.audit(solve).status, ks.audit(solve).sort) == ("passed", "answer")
    audit = ks.audit(lambda puzzle, cells: True)
    assert (audit.faults[0].fault, audit.sort) == ("too weak", "formula")


def test_a_text_with_both_functions_is_an_encoding():
    nothing = "def solve(puzzle):\n    return None\n"
    assert audit_source(TEXTBOOK + nothing, "kakuro").status == "passed"
    assert audit_source(nothing, "kakuro").faults[0].fault == "no answer"


def test_an_undecided_audit_raises_where_it_could_be_taken_for_a_pass(monkeypatch):
    monkeypatch.setattr(subjects, "_EFFORT", 1)
    monkeypatch.setattr(subjects, "_SECOND_EFFORT", 1)
    with pytest.raises(ks.UndecidedError, match="z3 gave up"):
        audit_source(TEXTBOOK, "kakuro")
    with pytest.raises(ks.UndecidedError, match="z3 gave up"):
        ks.audit(lambda puzzle, cells: [cell > 0 for cell in cells.values()])


def test_the_options_choose_the_traps(requests):
    seen, nothing = [], "def solve(puzzle): pass"
    ks.audit(solve, "kenken")
    ks.audit(solve, "kenken", all_rules=True, seed=5, sizes=3, progress=seen.append)
    audit_source(nothing, "kakuro")
    auditor.Auditor(solver(), "kakuro").audit()
    audit_source(nothing, "kakuro", True, 5, seen.append)
    assert [request[:4] for request in requests] == [
        ("kenken", False, 0, (3, 4, 5, 6, 7, 8, 9)),
        ("kenken", True, 5, (3,)),
        ("kakuro", False, 0, (24,)),
        ("kakuro", False, 0, (24,)),
        ("kakuro", True, 5, (24,)),
    ]
    assert [each.stage for each in seen].count("prepare") == 2


@pytest.mark.parametrize(
    ("options", "limits"), [({}, (20, 1024)), ({"timeout": 500, "memory": 600}, (500, 600))]
)
def test_the_limits_reach_each_trap(monkeypatch, options, limits):
    seen = set()
    monkeypatch.setattr(
        AnswerSubject, "attempt", lambda _, trap, job, *more: seen.add((job.timeout, job.memory))
    )
    ks.audit(solve, **options)
    assert seen == {limits}


def test_a_limit_or_a_cancellation_holds_while_the_plugin_loads(requests):
    (cancel := threading.Event()).set()
    for options in {"timeout": 0}, {"cancel": cancel}:
        with pytest.raises(ks.UndecidedError):
            ks.audit(solve, **options)
    assert requests == []


def test_an_audit_can_be_cancelled():
    cancel = threading.Event()
    with pytest.raises(ks.UndecidedError, match="cancelled"):
        ks.audit(solve, cancel=cancel, progress=lambda _: cancel.set())


@pytest.mark.parametrize(
    ("plugin", "options", "cause"),
    [
        (None, {}, "just one of"),
        (solve, {"program": PYTHON}, "just one of"),
        (None, {"program": PYTHON, "encoding_cmd": PYTHON}, "just one of"),
        ("formula.smt2", {}, "is for one puzzle"),
        (solve, {"names": "x{index}"}, "are for programs"),
        (solve, {"input": "json"}, "are for programs"),
        (None, {"program": PYTHON, "input": "labels"}, "Kakuro"),
    ],
)
def test_a_request_that_names_no_one_subject_is_refused(plugin, options, cause):
    with pytest.raises(ks.InputError, match=cause):
        ks.audit(plugin, **options)


@pytest.mark.parametrize(
    ("option", "respond", "sort"),
    [("program", answer, "answer"), ("encoding_cmd", formula, "formula")],
)
def test_a_command_is_audited_as_its_option_says(program_prints, option, respond, sort):
    program_prints(lambda text: respond(text) if "r1" in text else "Labels, please.")
    audit = ks.audit(kind="kenken", input="labels", sizes=3, **{option: PYTHON})
    assert (audit.status, audit.sort) == ("passed", sort)


def test_a_program_is_not_counted_on_a_trap_that_it_was_not_promised(program_prints):
    program_prints(lambda text: printed_answer(ks.loads(text)))
    assert ks.audit(program=PYTHON).topics == (("sums", 1, 1),)


def formula_by_letter(text):
    return formula(text).replace("c_", "cell7_")


def model_by_letter(text):
    grid = solve(ks.loads(text)) or {}
    return "sat\n" + "".join(
        f"(define-fun cell7_{x}_{y} () Int {d})\n" for (x, y), d in grid.items()
    )


@pytest.mark.parametrize(
    ("option", "respond"), [("program", model_by_letter), ("encoding_cmd", formula_by_letter)]
)
def test_names_that_we_cannot_guess_can_be_given(program_prints, option, respond):
    program_prints(respond)
    names = "cell7_{x}_{y}"
    assert ks.audit(kind="kenken", names=names, sizes=3, **{option: PYTHON}).status == "passed"
    subject = program_subject([PYTHON], "kenken", Job(), names, sizes=3)
    assert subject.attempt(cage(3, "+", (0, 0), (1, 0)), Job()) is None


def fails_to_start(text):
    raise ks.SolverError("it cannot start")


@pytest.mark.parametrize(
    ("respond", "sort"),
    [
        (answer, AnswerSubject),
        (formula, EncodingSubject),
        (lambda text: ("Done.", formula(text)), EncodingSubject),
        (lambda text: (answer(text), formula(text)), AnswerSubject),
        (lambda text: answer(text) if text.startswith("4") else formula(text), AnswerSubject),
        (lambda text: formula(text) if text.startswith("3") else "Size 3 only.", EncodingSubject),
        (lambda text: "Hello.", AnswerSubject),
        (fails_to_start, AnswerSubject),
    ],
)
def test_a_program_is_an_encoding_if_it_gives_a_formula_and_no_grid(program_prints, respond, sort):
    program_prints(respond)
    assert type(program_subject([PYTHON], "kenken", Job(), sizes=(3, 4))) is sort


def test_a_kakuro_program_is_tried_on_a_kakuro(program_prints):
    program_prints(lambda text: formula(text) if isinstance(ks.loads(text), ks.Kakuro) else "")
    assert type(program_subject([PYTHON], "kakuro", Job())) is EncodingSubject


def test_a_program_is_tried_in_its_own_folder_with_its_own_input_and_size(tmp_path):
    script = 'cat "$0" > seen.txt'
    subject = program_subject(
        ["sh", "-c", script], "kenken", Job(), None, "labels", 3, tmp_path, "Ada"
    )
    seen = (tmp_path / "seen.txt").read_text()
    assert (subject.name, "r1" in seen, ks.loads(seen).size) == ("Ada", True, 3)


def test_a_format_for_the_other_puzzle_is_refused_before_the_program_is_looked_for():
    with pytest.raises(ks.InputError, match="Kakuro"):
        program_subject(["no-such-program"], "kakuro", Job(), input="labels")
