"""These tests mark from end to end, with real compilers and workers, and so most are slow."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest

import kakuro_smt as ks

from ...support import DATA, EXAMPLES, LAUNCHER, SIX, is_running, program, started, wait_for
from ..submissions import PRINTS_SMT, PROGRAM, TEXTBOOK, changed
from .support import contents, marks_in, write, zipped

SOLVER = (DATA / "solver.c").read_text()
SMALL = ["--kind=kakuro", "--sizes=5", "--seed=1", "--puzzles", SIX, "-o", "out"]
SMALL_KENKEN = ["--kind=kenken", "--sizes=3", "--seed=1", "-o", "out"]
RUN = shlex.join([sys.executable, "-S", "{}"])
BROKEN = "print 'this is Python 2'"
slow = pytest.mark.slow


@pytest.fixture
def hand_in(tmp_path):
    return lambda files: write(tmp_path / "class", files)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def cells_of(out, *columns):
    return {name: tuple(row[each] for each in columns) for name, row in marks_in(out).items()}


@slow
def test_a_canvas_zip(cli, tmp_path, out):
    program("gcc")
    files = {
        "ada_11_1_work-1.zip": zipped({"hw/src/solver.c": SOLVER}),
        "ada_11_2_readme.txt": "It works.",
        "bob_LATE_12_3_solver.c": changed(SOLVER, "return 0;", "return zero;"),
        "cy_13_4_solver.ipynb": "{}",
    }
    before = contents(write(tmp_path / "in", {"submissions.zip": zipped(files)}))
    ran = cli("mark", "in/submissions.zip", *SMALL)
    assert (ran.code, ran.out) == (3, (out / "marks.csv").read_text())
    assert "cy is not marked: solver.ipynb is a notebook" in ran.err
    assert cells_of(out, "id", "mark", "sort", "note") == {
        "ada": ("11", "100", "answer", ""),
        "bob": ("12", "0", "", "handed in late; solver.c does not compile"),
        "cy": ("13", "", "", marks_in(out)["cy"]["note"]),
    }
    assert "notebook" in marks_in(out)["cy"]["note"]
    assert (out / "bob/report.md").read_text().count("return zero;") == 1
    assert contents(tmp_path / "in") == before
    assert not (out / ".export").exists()


@slow
def test_a_rerun_tries_again_only_what_we_could_not_mark(cli, hand_in, out, monkeypatch):
    folder = hand_in({"ada.c": "int main() {", "bob.py": BROKEN})
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        ran = cli("mark", folder, *SMALL)
    assert (ran.code, "needs gcc" in ran.err) == (3, True)
    assert cells_of(out, "mark") == {"ada.c": ("",), "bob.py": ("0",)}
    program("gcc")
    os.utime(report := out / "bob.py/report.md", (0, 0))
    ran = cli("mark", folder, *SMALL)
    assert (ran.code, "check --kind and --run" in ran.err) == (0, True)
    assert (marks_in(out)["ada.c"]["mark"], report.stat().st_mtime) == ("0", 0)
    hand_in({"bob.py": BROKEN + "\n"})
    for words in ([], ["--memory=99"]):  # first its file has changed, and then the exam
        os.utime(report, (0, 0))
        cli("mark", folder, *SMALL, *words)
        assert ("SyntaxError" in report.read_text(), report.stat().st_mtime > 0) == (True, True)


@slow
def test_a_full_disk_is_no_zero(hand_in, tmp_path, out):
    resource = pytest.importorskip("resource")

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    words = [*LAUNCHER, "mark", hand_in({"ada.py": PROGRAM}), *SMALL]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    ran = subprocess.run(words, cwd=tmp_path, preexec_fn=fill_the_disk, env=environment)
    mark, note = cells_of(out, "mark", "note")["ada.py"]
    assert (ran.returncode, mark, "could not be read or written" in note) == (3, "", True)


def test_a_single_submission_and_an_assignment(cli, tmp_path, out):
    keys = f"kind = 'kakuro'\nexpect = 'answer'\npuzzles = {str(SIX)!r}\nweights = 'easy=40'"
    write(tmp_path, {"mine/a.py": TEXTBOOK, "hw.toml": keys})
    assert cli("mark", "mine", "--single", "--assignment=hw.toml", "-o", out).code == 0
    results = json.loads((out / "results.json").read_text())
    assert (results["score"], sum(test["max_score"] for test in results["tests"])) == (0, 100)
    refusal = "a.py gives a formula, but the assignment asks for an answer"
    assert refusal in (out / "report.md").read_text()
    ran = cli("audit", "mine", "--assignment=hw.toml")
    assert (ran.code, refusal in ran.err, (out / "marks.csv").exists()) == (2, True, False)


@slow
def test_audit_builds_as_mark_does(cli, tmp_path):
    program("gcc")
    wrong = changed(SOLVER, "digit <= 9", "digit < 9")
    write(tmp_path, {"w.zip": zipped({"src/a.c": wrong}), "b.c": "int main() { return x; }"})
    ran = cli("audit", "w.zip", "--kind=kakuro", "--sizes=5", "-o", "failing")
    assert (ran.code, "src/a.c gave a wrong answer" in ran.out) == (4, True)
    assert 9 in [digit for *_, digit in ks.solve(ks.load(tmp_path / "failing/fault-1.txt")).cells]
    with pytest.raises(ks.InputError, match=r"b\.c:1:\d+: error"):
        ks.audit(tmp_path / "b.c")


@slow
def test_each_program_costs_only_its_own_mark(cli, hand_in, tmp_path, out):
    leaves_a_process = (
        "import subprocess, time\n"
        "child = subprocess.Popen(['sleep', '99'], start_new_session=True)\n"
        f"print(child.pid, file=open({str(tmp_path / 'pids')!r}, 'a'), flush=True)\n"
        "time.sleep(99)"
    )
    owns_its_folder = "import os\nassert os.listdir() == [{!r}]\n"
    commas = changed(PROGRAM, "print(x, y, grid[x, y])", "print(x, y, grid[x, y], sep=',')")
    folder = hand_in(
        {
            "=1+1": owns_its_folder.format("=1+1") + PROGRAM,
            "commas.py": owns_its_folder.format("commas.py") + commas,
            "floods.py": "import os\nos.write(1, b'<b>' * 2**22)",
            "hangs.py": leaves_a_process,
            "crashes.py": "raise ValueError('``` <script>')",
        }
    )
    ran = cli("mark", folder, *SMALL, "--run", RUN, "--timeout=4")
    assert (ran.code, "no sandbox" in ran.err) == (0, True)
    marks = {name: row["mark"] for name, row in marks_in(out).items()}
    zeros = dict.fromkeys(["floods.py", "hangs.py", "crashes.py"], "0")
    assert marks == {"'=1+1": "100", "commas.py": "90", **zeros}
    pids = (tmp_path / "pids").read_text().split()
    assert len(pids) == 2
    wait_for(lambda: not any(map(is_running, pids)), 10)
    results = json.loads((out / "commas.py/results.json").read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 90
    report = (out / "crashes.py/report.md").read_text()
    assert ("\n``````\n" in report, 'File "crashes.py"' in report) == (True, True)


@slow
@pytest.mark.parametrize("slow_run", ["0", "9", "six"])
def test_a_time_out_is_tried_again_when_nothing_else_runs(cli, hand_in, tmp_path, out, slow_run):
    """The first run, a trap or a tier's puzzle hangs once."""
    program("gcc")
    subprocess.run(["gcc", "-o", tmp_path / "solver", DATA / "solver.c"], check=True)
    script = f"""cd {shlex.quote(str(tmp_path))}; touch log
        run=$(grep -c ada log); grep -q '^6 6' $1 && run=six
        echo ada >>log
        if [ $run = {slow_run} ] && [ ! -e hung ]; then touch hung; sleep 99; fi
        ./solver $1"""
    other = f"echo bob >>{shlex.quote(str(tmp_path))}/log"
    folder = hand_in({"ada.sh": script, "bob.sh": other})
    assert cli("mark", folder, *SMALL, "--run=sh {}", "--timeout=3", "--jobs=1").code == 0
    assert cells_of(out, "mark") == {"ada.sh": ("100",), "bob.sh": ("0",)}
    assert ((tmp_path / "hung").exists(), (tmp_path / "log").read_text()[-4:]) == (True, "ada\n")


@slow
def test_a_program_may_print_a_formula(cli, hand_in, out):
    folder = hand_in({"smt.py": PRINTS_SMT, "answer.py": PROGRAM, "fails.py": "input(); 1 / 0"})
    assert cli("mark", folder, *SMALL_KENKEN, "--expect=formula").code == 0
    assert cells_of(out, "mark", "format", "sort") == {
        "answer.py": ("0", "", ""),
        "fails.py": ("0", "", "formula"),
        "smt.py": ("100", "", "formula"),
    }


@slow
def test_plug_ins_and_programs_are_told_apart(hand_in, out):
    driver = "\nif __name__ == '__main__':\n    import sys\n    print(sys.argv[1])\n"
    solves = "import kakuro_smt as ks\ndef solve(puzzle):\n"
    solves += "    return {(x, y): d for x, y, d in ks.solve(puzzle).cells or ()} or None"
    folder = hand_in(
        {
            "ada/mine.py": "import rules\ndef encode(*given): return rules.either(*given)",
            "ada/rules.py": changed(TEXTBOOK, "def encode", "def either"),
            "dies.py": "import os, signal\ndef solve(puzzle): os.kill(os.getpid(), signal.SIGKILL)",
            "lacks.py": "def encode(puzzle, cells):\n    import no_such_library",
            "notes.txt": "I ran out of time.",
            "program.py": PROGRAM.replace("search", "solve"),
            "solver.py": solves + driver,
            "zero.py": changed(TEXTBOOK, "cell >= 1", "cell >= 0") + driver,
        }
    )
    ada, dies, lacks, whole, solver, zero = ks.mark(folder, "kakuro", out, puzzles=SIX, sizes=5)
    assert (ada.mark, dies.mark, whole.mark, solver.mark) == (100, 0, 100, 100)
    assert ["format" in each.parts for each in (ada, whole, solver)] == [False, True, False]
    assert (lacks.mark, "no_such_library" in lacks.note) == (None, True)
    assert 0 < zero.parts["traps"] < ada.parts["traps"] * 2 / 3
    assert "off by one" in (out / "zero.py/report.md").read_text()


@slow
def test_it_resumes_after_a_kill(cli, hand_in, tmp_path, out):
    counts = f"open({str(tmp_path)!r} + '/runs of {{}}', 'a')\ndef solve(puzzle): 1 / 0"
    note = tmp_path / "waiting"
    waits = f"import os\nopen({str(note)!r}, 'w').write(str(os.getpid()))\n10**10**10"
    folder = hand_in({"a.py": counts.format("a"), "b.py": waits})
    words = ["mark", folder, *SMALL, "--jobs=1"]
    with started(*words, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}):
        pid = wait_for(lambda: note.exists() and note.read_text())
    wait_for(lambda: not is_running(int(pid)), 20)
    (tmp_path / "runs of a").unlink()
    hand_in({"b.py": counts.format("b")})
    assert cli(*words).code == 0
    assert list(marks_in(out)) == ["a.py", "b.py"]
    assert [path.name for path in tmp_path.glob("runs of *")] == ["runs of b"]


@slow
def test_the_autograder_says_why_there_is_no_mark(tmp_path):
    """CI also runs setup.sh, and marks a right program with what that has installed."""
    shutil.copytree(EXAMPLES / "gradescope", tmp_path / "source")
    launcher = f'#!/bin/sh\nexec {shlex.join(LAUNCHER)} "$@"'
    write(tmp_path, {"venv/bin/kakuro-smt": launcher, "submission/a.py": BROKEN, "results/a": ""})
    (tmp_path / "venv/bin/kakuro-smt").chmod(0o755)

    def results():
        environment = os.environ | {"AUTOGRADER": str(tmp_path)}
        subprocess.run(tmp_path / "source/run_autograder", env=environment, check=True)
        return json.loads((tmp_path / "results/results.json").read_text())

    program("timeout")
    assert results()["score"] == 0
    (tmp_path / "source/assignment.toml").unlink()
    assert list(results()) == ["output"]
