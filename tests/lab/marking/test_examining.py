"""These tests follow each thing that can happen to a submission. Its worker is a stand-in."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest

from kakuro_smt.common.workers import WorkerDiedError
from kakuro_smt.core.errors import OutOfMemoryError, SolverError, TimeLimitError, UndecidedError
from kakuro_smt.lab.audit.results import Audit, Fault, Topic
from kakuro_smt.lab.audit.traps import Trap
from kakuro_smt.lab.marking import examining
from kakuro_smt.lab.marking.exports import submission_at
from kakuro_smt.lab.marking.findings import Exam, Outcome
from kakuro_smt.lab.marking.marker import Marker
from kakuro_smt.lab.marking.runner import Runner
from kakuro_smt.lab.marking.weights import TIERS
from kakuro_smt.lab.plugins.diagnosis import Finding
from kakuro_smt.lab.submissions import building
from kakuro_smt.lab.submissions.compiling import SubmissionError

from .support import PUZZLE, SOLUTIONS, options_with, write

TASKS = [Trap(tier, PUZZLE, SOLUTIONS) for tier in TIERS]
LIMIT, WRONG = Finding("limit", "slow"), Finding("wrong answer", "wrong")
HANGS, DIES = TimeLimitError("the time limit was reached"), WorkerDiedError("died")
PASSED = Audit((), (Topic("sums", 4, 4),), ""), [""]
CUT_SHORT = Audit((Fault("limit", "", PUZZLE, None, "slow"),), (Topic("sums", 4, 2),), ""), [""]
CRASHED = Audit((Fault("crash", "", PUZZLE, None, "oops"),), (Topic("sums", 4, 2),), ""), [""]
UNKNOWN = Audit((), (Topic("sums", 4, 3),), "", undecided=Counter(sums=1)), [""]


@pytest.fixture
def marked(monkeypatch, tmp_path):
    """Marks one submission, whose worker gives good replies unless a keyword lists others first.

    A keyword names a request or a tier. A reply that is a function gets the request's limits.
    """

    def run(stops_at_a_limit=True, options=None, source="", name="a.py", **replies):
        def reply_to(name, usual=None, **limits):
            reply = replies[name].pop(0) if replies.get(name) else usual
            if isinstance(reply, Exception):
                raise reply
            return reply(**limits) if callable(reply) else reply

        class Worker:
            def __init__(self, start, isolated, private_folder):
                run.built, its_exam, temporary = start.args
                assert (isolated, its_exam, temporary.is_dir()) == (True, exam, True)
                assert {private_folder} < set(run.built.folder.parents) & set(temporary.parents)

            def run(self, request, **limits):
                method, *arguments = request
                name = arguments[0].topic if method is Runner.solve else method.__name__
                assert method is not Runner.reaches_a_limit or arguments == [PUZZLE]
                run.requests.append(name)
                usual = {"start": ("answer", True, TASKS), "audit": PASSED}
                reply = reply_to(name, usual.get(name), **limits)
                if name in TIERS:
                    return Outcome(arguments[0], reply, 1), [] if reply else [""]
                return reply

            def wait_until_ready(self, seconds):
                assert seconds > 0
                reply_to("ready")

            def close(self):
                pass

        monkeypatch.setattr(examining, "Worker", Worker)
        replies, run.requests = {name: list(each) for name, each in replies.items()}, []
        write(tmp_path, {name: source})
        top = tmp_path / Path(name).parts[0]
        submission = submission_at(top)._replace(is_folder=top.is_dir())
        exam = Exam("kakuro", options_with(**options or {"run": "cat"}), TASKS, stops_at_a_limit)
        with closing(Marker(submission, exam, tmp_path / "out", run.stop)) as marker:
            marker.mark_with_others()
            run.was_alone = marker.mark is None
            if run.was_alone:
                marker.mark_alone()
        assert not any(replies.values())
        run.report = (tmp_path / "out/report.md").read_text()
        return marker.mark

    run.stop = Event()
    return run


@pytest.mark.parametrize(
    ("replies", "points"),
    [
        ({}, [60, 10, 10, 10, 10]),
        ({"medium": [WRONG]}, [60, 10, 10, 0, 10]),
        ({"medium": [DIES]}, [60, 10, 10, 0, 10]),
        ({"audit": [DIES]}, [0, 10, 10, 10, 10]),
        ({"start": [DIES]}, [0, 0, 0, 0, 0]),
        ({"start": [SubmissionError("no function")]}, [0, 0, 0, 0, 0]),
        ({"start": [("answer", False, TASKS)]}, [66.7, 11.1, 11.1, 11.1]),
        ({"start": [("formula", True, TASKS)]}, [66.7, 11.1, 11.1, 11.1]),
        ({"start": [("answer", True, TASKS[:2])]}, [60, 10, 15, 15]),
    ],
)
def test_what_is_no_limit_is_settled_at_once(marked, replies, points):
    parts = marked(**replies).parts
    assert (list(parts.values()), marked.was_alone) == (points, False)


@pytest.mark.parametrize(
    "replies",
    [
        {"start": [HANGS]},
        {"audit": [HANGS]},
        {"audit": [CUT_SHORT], "reaches_a_limit": [False]},
        {"easy": [LIMIT]},
        {"medium": [HANGS]},
    ],
)
def test_a_limit_that_does_not_recur_alone_costs_nothing(marked, replies):
    mark = marked(**replies)
    assert (mark.mark, mark.note, marked.was_alone) == (100, "", True)


@pytest.mark.parametrize(
    ("replies", "points"),
    [
        ({"start": [HANGS, HANGS]}, [0, 0, 0, 0, 0]),
        ({"audit": [HANGS, HANGS]}, [0, 10, 10, 10, 10]),
        ({"audit": [CUT_SHORT], "reaches_a_limit": [True]}, [20, 10, 10, 10, 10]),
        ({"audit": [CUT_SHORT], "reaches_a_limit": [HANGS]}, [20, 10, 10, 10, 10]),
        ({"easy": [WRONG], "medium": [LIMIT, LIMIT]}, [60, 10, 0, 0, 0]),
    ],
)
def test_a_limit_that_recurs_alone_counts(marked, replies, points):
    mark = marked(**replies)
    assert (list(mark.parts.values()), "reached a limit" in mark.note) == (points, True)


def test_each_of_the_teachers_own_puzzles_is_run_after_a_limit(marked):
    assert marked(stops_at_a_limit=False, easy=[LIMIT, LIMIT]).mark == 90


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (UNKNOWN, "z3 gave up"),
        (SolverError("internal"), "internal"),
        (OSError(28, "Full"), "written: full"),
        (OSError("Gone"), "written: gone"),
    ],
)
def test_our_own_failure_leaves_the_mark_empty(marked, reply, reason):
    mark = marked(audit=[reply])
    assert (mark.mark, mark.parts, reason in mark.note) == (None, {}, True)


@pytest.mark.parametrize(("finding", "mark"), [(None, 100), (WRONG, None)])
def test_a_failure_does_not_count_if_the_disk_has_filled_meanwhile(
    marked, monkeypatch, finding, mark
):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(examining, "check_room", full)
    assert marked(hard=[finding]).mark == mark


@pytest.mark.parametrize(("expect", "has_format"), [("formula", False), ("answer", True)])
def test_work_that_is_refused_has_the_parts_that_were_asked_for(marked, expect, has_format):
    refusal = SubmissionError("it is so:\nbecause\nof this")
    mark = marked(options={"run": "cat", "expect": expect}, start=[refusal])
    assert (mark.mark, "format" in mark.parts, mark.note) == (0, has_format, "it is so")


@pytest.mark.parametrize(("hard", "mark"), [([], 30), ([WRONG], None), ([LIMIT, LIMIT], 0)])
def test_a_missing_library_is_to_blame_only_if_nothing_works(marked, hard, mark):
    source = "def solve(puzzle):\n    import no_such_library"
    replies = {"audit": [DIES], "easy": [WRONG], "medium": [WRONG], "hard": hard}
    options = {"weights": "hard=20,format=10", "build": "true"}
    assert marked(options=options, source=source, **replies).mark == mark


def test_a_worker_that_does_not_start_costs_no_mark(marked):
    mark = marked(ready=[HANGS])
    assert (mark.mark, "could not start a process" in mark.note) == (None, True)


@pytest.mark.parametrize(
    ("replies", "second_try"),
    [
        ({"medium": [LIMIT]}, ["medium", "hard"]),
        ({"easy": [DIES], "hard": [LIMIT]}, ["hard"]),
        (
            {"audit": [CUT_SHORT], "reaches_a_limit": [True], "hard": [LIMIT]},
            ["reaches_a_limit", "hard"],
        ),
        ({"audit": [CUT_SHORT], "reaches_a_limit": [False]}, ["reaches_a_limit", "audit"]),
        ({"audit": [CRASHED], "hard": [LIMIT]}, ["hard"]),
    ],
)
def test_only_what_a_limit_has_spoilt_gets_a_second_try(marked, replies, second_try):
    marked(**replies)
    first_try = ["start", "audit", "easy", "medium", *["hard"] * ("medium" not in replies)]
    assert marked.requests == first_try + second_try


def test_each_right_answer_counts_once_for_the_format(marked):
    untidy = CUT_SHORT[0], ["it has commas"]
    marked(audit=[untidy], reaches_a_limit=[True], medium=[LIMIT])
    assert "format: 10 x 3/4 = 7.5" in marked.report


def test_a_first_audit_counts_for_nothing_if_the_second_dies(marked):
    untidy = CUT_SHORT[0], ["it has commas"]
    mark = marked(audit=[untidy, DIES], reaches_a_limit=[False])
    assert list(mark.parts.values()) == [0, 10, 10, 10, 10]


@pytest.mark.parametrize(
    ("replies", "sentence"),
    [
        ({"start": [DIES]}, "a.py ended its process on a first, small puzzle"),
        ({"audit": [HANGS] * 2}, "a.py was stopped during the traps: the time limit was reached"),
        ({"easy": [DIES]}, "it failed with an error\n\na.py ended its process on this puzzle"),
        ({"start": [SubmissionError("it has no function")]}, "it has no function"),
        ({"audit": [SolverError("z3 is missing")]}, "costs no points: z3 is missing"),
    ],
)
def test_the_report_says_what_ended_the_run(marked, replies, sentence):
    marked(**replies)
    assert sentence in marked.report


@pytest.mark.parametrize(
    ("replies", "sort", "note"),
    [
        ({"start": [("formula", True, TASKS)]}, "formula", ""),
        (
            {"start": [("answer", True, TASKS[:1])]},
            "answer",
            "a program need not solve 2 of the puzzles",
        ),
        ({"start": [DIES]}, "", "it gave no right answer"),
        ({"start": [HANGS, SubmissionError("it has no function")]}, "", "it has no function"),
    ],
)
def test_the_teacher_is_told_the_sort_and_what_to_look_at(marked, replies, sort, note):
    mark = marked(**replies)
    assert (mark.sort, mark.note) == (sort, note)


def test_code_that_does_not_build_gets_0_and_is_not_run(marked):
    mark = marked(options={"build": "echo a typo; false"})
    assert (mark.mark, marked.requests, "a typo" in marked.report) == (0, [], True)


def test_an_entry_file_of_another_name_is_noted(marked):
    mark = marked(options={"main": "solver", "build": "true"})
    assert (mark.mark, mark.note) == (100, "it starts in a.py, not in solver")


def test_a_students_folder_is_given_whole_to_the_teachers_command(marked):
    marked(name="ada/a.py")
    assert marked.built.command == ["cat", str(marked.built.folder)]


@pytest.mark.parametrize("error", [SubmissionError, SolverError, None])
def test_a_report_names_the_students_files_without_our_folders(marked, error):
    def fail(**_):
        message = f"it failed in {marked.built.folder / 'a.py'}"
        if error:
            raise error(message)
        return Finding("crash", message)

    note = marked(easy=[fail]).note
    assert "it failed in a.py" in marked.report
    assert note == ("it failed in a.py" if error else "")


def test_java_may_hold_more_than_its_heap(marked, monkeypatch):
    def limit_of(memory, **_):
        limits.append(memory)

    limits = []
    monkeypatch.setattr(building, "check_installed", lambda *_: None)  # Java is not run
    marked(options={"memory": 100, "build": "true"}, name="A.java", easy=[limit_of])
    assert "-Xmx100m" in marked.built.command
    assert limits == [100 + 256 + 512]  # the heap, the rest of Java, and the worker itself


@pytest.mark.parametrize(("silences", "mark"), [([25, 25, 25], 100), ([25.5], 90)])
def test_a_worker_is_stopped_after_two_time_limits_and_5_s_without_progress(
    marked, monkeypatch, silences, mark
):
    def work(cancel, progress, **_):
        for seconds in silences:
            clock.now += seconds
            if cancel.is_set():
                raise UndecidedError("the job was cancelled")
            progress("it is still at work")

    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(examining, "time", clock)
    tries = [work] if mark == 100 else [work, work]
    assert marked(options={"run": "cat", "timeout": 10}, hard=tries).mark == mark
    assert marked.was_alone == ("the time limit was reached" in marked.report) == (mark < 100)


def test_the_memory_limit_is_not_reported_as_the_time_limit(marked):
    marked(hard=[OutOfMemoryError("the memory limit was reached")] * 2)
    assert "the memory limit was reached" in marked.report


@pytest.mark.parametrize("error", [None, DIES, SolverError("killed")])
@pytest.mark.parametrize("tier", ["easy", "hard"])
def test_a_run_that_the_teacher_stops_saves_no_mark(marked, tmp_path, tier, error):
    def stop(**_):
        marked.stop.set()
        if error:
            raise error

    with pytest.raises(UndecidedError):
        marked(**{tier: [stop]})
    assert not (tmp_path / "out").exists()
    assert not marked.built.folder.exists()
    assert not error or marked.requests[-1] == tier
