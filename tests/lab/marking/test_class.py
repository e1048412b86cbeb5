"""These tests mark a class and mark it again. A stand-in for the worker makes each run quick.

A submission is one word, which says how it behaves: right, wrong, hangs, or busy, which reaches a
limit only the first time.
"""

import json
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest

import kakuro_smt as ks
from kakuro_smt.core.errors import InputError, TimeLimitError, UndecidedError
from kakuro_smt.lab import marking
from kakuro_smt.lab.audit.results import Audit, Topic
from kakuro_smt.lab.marking import examining, marker
from kakuro_smt.lab.marking.findings import Outcome
from kakuro_smt.lab.marking.runner import Runner
from kakuro_smt.lab.plugins.diagnosis import Finding
from kakuro_smt.lab.submissions import copying

from ...support import AMBIGUOUS, DATA, SIX, wait_for
from ..submissions import changed
from .support import PUZZLE, contents, marks_in, write, zipped

FLAGS = ["--kind=kakuro", "--run=cat", "--puzzles", SIX, "-o", "out"]


@pytest.fixture
def started(monkeypatch, tmp_path):
    """Lists the word of each submission that is started."""
    words = Started()

    class Worker:
        def __init__(self, start, **_):
            built, self.exam, _ = start.args
            self.word = Path(built.command[-1]).read_text()

        def run(self, request, cancel, **_):
            method, *tasks = request
            if method is Runner.start:
                words.append(self.word)
                words.actions.get(self.word, lambda _: None)(cancel)
                if self.word == "hangs" or (self.word == "busy" and words.count("busy") == 1):
                    raise TimeLimitError("the time limit was reached")
                return "answer", True, self.exam.tasks
            if method is Runner.audit:
                return Audit((), (Topic("sums", 1, 1),), ""), [""]
            finding = Finding("wrong answer", "a 0") if self.word == "wrong" else None
            return Outcome(*tasks, finding, 1), []

        wait_until_ready = close = lambda *_: None

    monkeypatch.setattr(examining, "Worker", Worker)
    monkeypatch.chdir(tmp_path)
    return words


class Started(list):
    def __init__(self):
        self.actions = {}
        """This maps a word to a function that is called as its submission starts."""


@pytest.fixture
def mark(started, tmp_path):
    """Adds files to the class, marks it through the library, and returns each student's mark."""

    def run(files=None, path="class", output="out", **options):
        started.clear()
        write(tmp_path / "class", files or {})
        options = {"run": "cat {}", "puzzles": SIX, "jobs": 1} | options
        run.marks = ks.mark(path, "kakuro", output, **options)
        return {each.submission: each.mark for each in run.marks}

    return run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


class TestAFirstRun:
    def test_each_student_gets_their_own_mark_row_and_report(self, mark, out):
        files = {"ada_11_1_a.py": "wrong", "bob_LATE_12_2_a.py": "hangs", "cy_13_3_a.py": "right"}
        assert mark(files, seed=4, jobs=2) == {"ada": 70, "bob": 0, "cy": 100}
        assert (out / "marks.csv").read_text().splitlines()[1:] == [
            "ada,70,60,10,0,,,11,answer,",
            'bob,0,0,0,0,,,12,,"handed in late; it reached a limit, '
            'also with no other submission running"',
            "cy,100,60,10,30,,,13,answer,",
        ]
        for name, points in [("ada", 70), ("bob", 0), ("cy", 100)]:
            assert (out / name / "report.md").read_text().startswith(f"# ` {name} `: {points} of")
            results = json.loads((out / name / "results.json").read_text())
            assert (results["score"], results["extra_data"]["seed"]) == (points, 4)

    def test_two_names_that_make_one_file_name_get_two_reports(self, mark, out):
        assert mark({"a\\b": "right", "a_b": "wrong"}) == {"a\\b": 100, "a_b": 70}
        titles = {path.read_text().partition("\n")[0] for path in out.glob("*/report.md")}
        assert titles == {"# ` a\\b `: 100 of 100", "# ` a_b `: 70 of 100"}

    def test_a_limit_is_tried_again_after_all_the_others(self, mark, started):
        assert mark({"a": "busy", "b": "right"}) == {"a": 100, "b": 100}
        assert started == ["busy", "right", "busy"]

    def test_only_the_second_tries_run_one_at_a_time(self, mark, monkeypatch):
        def pool_of(threads):
            sizes.append(threads)
            return real_pool(threads)

        sizes, real_pool = [], marking.ThreadPoolExecutor
        monkeypatch.setattr(marking, "ThreadPoolExecutor", pool_of)
        monkeypatch.setattr(marking, "usable_cores", lambda: 7)
        mark({"a": "hangs"}, jobs=3)
        mark(jobs=None)
        assert sizes == [3, 1, 7, 1]

    def test_a_zip_is_unpacked_afresh_and_leaves_nothing_behind(self, mark, tmp_path):
        write(tmp_path, {"a.zip": zipped({"ada": "right"}), "new/out/.export/stale": "wrong"})
        assert mark(path="a.zip", output="new/out") == {"ada": 100}
        assert not (tmp_path / "new/out/.export").exists()

    def test_the_output_may_lie_inside_the_class_and_is_no_student(self, mark):
        assert mark({"ada": "right"}, output="class/marks") == {"ada": 100}

    def test_a_single_submission_is_reported_straight_into_the_output(self, mark, tmp_path):
        marks = mark({"a.py": "wrong"}, "class/a.py", "new/out", single=True)
        files = contents(tmp_path / "new/out")
        assert (marks, json.loads(files["results.json"])["score"]) == ({"a.py": 70}, 70)
        assert ("report.md" in files, "marks.csv" in files) == (True, False)

    def test_work_that_is_too_large_leaves_only_its_own_mark_empty(self, mark, monkeypatch):
        monkeypatch.setattr(copying, "MOST_FILES", 1)
        assert mark({"ada/a": "", "ada/b": "", "bob": "right"}) == {"ada": None, "bob": 100}

    @pytest.mark.parametrize(
        ("paths", "cause"),
        [
            ({"path": "nowhere"}, "^nowhere: "),
            ({"output": "class/../class"}, "^class: the output must be another folder"),
            ({"output": "class/ada"}, "^class/ada: "),
            ({"path": "class/ada"}, "^class/ada: .*--single"),
        ],
    )
    def test_a_bad_path_is_named(self, mark, paths, cause):
        with pytest.raises(InputError, match=cause):
            mark({"ada": "right"}, **paths)

    def test_a_table_that_we_cannot_read_is_refused_before_any_work(self, mark, started, out):
        write(out, {"marks.csv": "name,mark\nada,1\n"})
        with pytest.raises(InputError, match="'submission'"):
            mark({"ada": "right"})
        assert started == []

    def test_each_stage_reports_its_progress(self, mark):
        mark({"a": "busy", "b": "right"}, progress=(reports := []).append)
        assert {(each.stage, each.done, each.total) for each in reports} >= {
            ("making the puzzles", 0, 0),
            ("mark", 0, 2),
            ("trying time-outs again", 0, 1),
        }

    @pytest.mark.parametrize("runs", [["right", "busy"], ["right", "busy", "hangs", "busy"]])
    def test_a_cancel_saves_what_is_done_and_no_mark_for_the_rest(self, mark, started, out, runs):
        def cancel_and_wait(its_own_cancel):
            if started != runs:
                return
            cancel.set()
            wait_for(its_own_cancel.is_set, 5)
            raise UndecidedError("the job was cancelled")

        cancel = threading.Event()
        started.actions["busy"] = cancel_and_wait
        with pytest.raises(UndecidedError):
            mark({"a": "right", "b": "busy", "c": "hangs"}, cancel=cancel)
        assert started == runs
        assert [path.parent.name for path in out.glob("*/results.json")] == ["a"]


class TestASecondRun:
    def test_a_mark_is_kept_without_running_anything(self, mark, started):
        mark({"ada_11_1_a.py": "right", "bob_LATE_12_2_a.py": "hangs"})
        first = mark.marks
        mark(jobs=2)
        assert (mark.marks, started) == (first, [])

    def test_only_work_that_has_changed_is_marked_again(self, mark, started, out):
        mark({"ada": "wrong", "bob": "wrong"})
        assert (mark({"bob": "right"}), started) == ({"ada": 70, "bob": 100}, ["right"])
        assert "100 of 100" in (out / "bob/report.md").read_text()

    @pytest.mark.parametrize("new_name", ["ada_11_1_b.py", "ada_LATE_11_1_a.py"])
    def test_a_new_file_name_or_lateness_is_a_change(self, mark, started, tmp_path, new_name):
        mark({"ada_11_1_a.py": "right"})
        (tmp_path / "class/ada_11_1_a.py").rename(tmp_path / "class" / new_name)
        mark()
        assert started == ["right"]

    @pytest.mark.parametrize(
        "option", [{"timeout": 5}, {"seed": 2}, {"weights": "traps=0"}, {"puzzles": AMBIGUOUS}]
    )
    def test_another_exam_marks_everyone_again(self, mark, started, option):
        mark({"ada": "right"}, seed=1)
        mark(**option)
        assert started == ["right"]

    def test_puzzles_that_differ_only_in_a_given_digit_are_another_exam(self, mark, started):
        for givens in [(), ((*PUZZLE.cells[0], 1),)]:
            Path("own.json").write_text(ks.dumps(replace(PUZZLE, givens=givens), "json"))
            assert (mark({"ada": "right"}, puzzles="own.json"), started) == (
                {"ada": 100},
                ["right"],
            )

    def test_another_release_marks_everyone_again(self, mark, started, monkeypatch):
        mark({"ada": "right"})
        monkeypatch.setattr(marker, "VERSION", "99.0")
        mark()
        assert started == ["right"]

    @pytest.mark.parametrize(
        "option", [{"input": "ours.py"}, {"run": "cat ours.py"}, {"build": "true ours.py"}]
    )
    def test_so_does_a_change_to_a_file_that_a_flag_names(self, mark, started, tmp_path, option):
        for text, runs in [("", 1), ("", 0), ("# mended", 1)]:
            write(tmp_path, {"ours.py": text})
            mark({"ada": "right"}, **option)
            assert len(started) == runs

    def test_a_build_command_may_use_all_of_the_shells_syntax(self, mark):
        assert mark({"ada": "right"}, build="true # it's fine") == {"ada": 100}

    def test_work_that_we_could_not_mark_is_tried_again(self, mark, started):
        def fill_the_disk(_):
            raise OSError(28, "No space left")

        started.actions["right"] = fill_the_disk
        assert mark({"ada": "right"}) == {"ada": None}
        started.actions.clear()
        assert mark() == {"ada": 100}

    @pytest.mark.parametrize("lost", ["report.md", "results.json"])
    def test_a_file_that_is_lost_is_made_again(self, mark, out, lost):
        mark({"ada": "right"})
        (out / "ada" / lost).unlink()
        assert (mark(), (out / "ada" / lost).exists()) == ({"ada": 100}, True)

    @pytest.mark.parametrize(
        "names", [["report.md"], ["results.json"], ["report.md", "results.json"]]
    )
    @pytest.mark.parametrize("text", ["See me.", "[]", "{}", '{"extra_data": {}}'])
    def test_a_file_that_we_did_not_write_is_never_replaced(self, mark, out, names, text):
        write(out / "ada", dict.fromkeys(names, text))
        with pytest.raises(InputError, match=f"{names[0]}: this file would be lost"):
            mark({"ada": "right"})
        assert contents(out / "ada") == dict.fromkeys(names, text.encode())

    def test_a_report_with_the_teachers_remarks_is_not_replaced(self, mark, out):
        mark({"ada": "wrong"})
        (report := out / "ada/report.md").write_text("See me after class.")
        assert mark() == {"ada": 70}
        with pytest.raises(InputError, match=r"report\.md: this file would be lost"):
            mark({"ada": "right"})
        assert report.read_text() == "See me after class."

    def test_a_folder_of_an_earlier_release_keeps_its_seed_and_its_edits(self, mark, out):
        shutil.copytree(DATA / "9f510f1/marks", out)
        table = (out / "marks.csv").read_text()
        (out / "marks.csv").write_text(changed(table, "bob.py,47.5", "bob.py,55"))
        mark({"ada.py": "hangs", "bob.py": "hangs"})
        cells = [(row["mark"], row["traps"]) for row in marks_in(out).values()]
        assert cells == [("0", "0"), ("55", "0")]
        assert json.loads((out / "ada.py/results.json").read_text())["extra_data"]["seed"] == 5


@pytest.mark.usefixtures("started")
class TestTheCommand:
    def test_it_prints_the_table_and_ends_with_0(self, cli, tmp_path, out):
        write(tmp_path, {"class/ada": "right", "class/bob": "hangs", "class/notes.txt": ""})
        ran = cli("mark", "class", *FLAGS)
        assert (ran.code, ran.out) == (0, (out / "marks.csv").read_text())
        assert ("passing over notes.txt" in ran.err, "every mark is 0" in ran.err) == (True, False)

    def test_it_needs_an_output_folder(self, cli):
        ran = cli("mark", ".", "--kind=kakuro")
        assert (ran.code, "--output" in ran.err) == (2, True)

    def test_a_class_of_zeros_gets_a_warning(self, cli, tmp_path, out):
        ran = cli("mark", write(tmp_path, {"ada": "hangs"}) / "ada", "--single", *FLAGS)
        assert (ran.code, ran.out) == (0, (out / "report.md").read_text())
        assert "every mark is 0" in ran.err

    def test_it_ends_with_3_until_each_empty_mark_is_given_by_hand(self, cli, tmp_path, out):
        write(tmp_path / "class", {"ada_1_1_a.zip": "damaged", "bob_2_2_a.zip": "damaged"})
        ran = cli("mark", "class", *FLAGS)
        assert (ran.code, "ada is not marked: a.zip: it cannot be unpacked" in ran.err) == (3, True)
        assert "2 marks left empty" in ran.err
        (report := out / "ada/report.md").write_text("I ran it myself.")
        for name, code in [("ada", 3), ("bob", 0)]:
            table = (out / "marks.csv").read_text()
            (out / "marks.csv").write_text(changed(table, f"{name},,", f"{name},85,"))
            ran = cli("mark", "class", *FLAGS)
            assert (ran.code, marks_in(out)[name]["mark"]) == (code, "85")
            assert f"{name} keeps the mark 85 that you gave; ours is none" in ran.err
        assert report.read_text() == "I ran it myself."

    def test_it_names_the_edited_marks_and_the_students_who_are_absent(self, cli, tmp_path, out):
        write(tmp_path, {"class/ada": "wrong", "out/marks.csv": "submission,mark\nada,9\nbob,5"})
        said = cli("mark", "class", *FLAGS).err
        assert "ada keeps the mark 9 that you gave; ours is 70" in said
        assert "keeps its rows for bob," in said
