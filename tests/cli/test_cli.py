import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import kakuro_smt as ks
from kakuro_smt.cli.parser import SUMMARIES
from kakuro_smt.making.filling import dense_kakuro

from ..support import (
    AMBIGUOUS,
    KENKEN,
    LAUNCHER,
    ROOT,
    SIX,
    SIX_DIGITS,
    TYPO,
    hard_puzzle,
    launch,
    started,
    wait_for,
)


@pytest.fixture
def hard(tmp_path):
    (path := tmp_path / "hard.txt").write_text(ks.dumps(hard_puzzle()))
    return path


def test_the_answer_and_nothing_else(cli):
    ran = launch(SIX)
    lines = [line.split() for line in ran.stdout.splitlines()]
    assert (ran.returncode, ran.stderr, lines[0]) == (0, "", ["1", "1", "1"])
    assert "".join(digit for _, _, digit in lines) == SIX_DIGITS
    assert cli("-", stdin=SIX.read_bytes()).out == cli("solve", SIX, "--stats").out == ran.stdout
    assert cli(ks.dumps(ks.load(SIX), "url").strip()).out == ran.stdout


def test_no_solution(cli):
    assert cli(TYPO) == (
        1,
        "",
        "kakuro-smt: no solution; 'kakuro-smt explain' finds the clue at fault\n",
    )
    assert "across clue 5 at (0,0) is out of reach" in cli("-", stdin="4 1\n0 0 h 5").err
    assert cli("-", stdin="1\n2 g 0 0")[:2] == (1, "No solution\n")


@pytest.mark.parametrize(
    ("words", "code", "keys"),
    [
        (["solve", SIX], 0, "cells seconds"),
        (["solve", TYPO], 1, "cells seconds"),
        (["solve", "absent"], 2, "cells seconds message exit_code"),
        (["solve", SIX, "--timeout", 0], 3, "cells seconds message"),
        (["check", SIX], 0, "cells differing"),
        (["check", AMBIGUOUS], 1, "cells differing"),
        (["check", SIX, "--timeout", 0], 3, "cells differing message"),
        (["count", AMBIGUOUS], 0, "count complete"),
        (["count", AMBIGUOUS, "--all"], 0, "count complete solutions"),
        (["count", TYPO], 1, "count complete"),
        (["explain", TYPO], 1, "conflict repairs complete suspects"),
        (["explain", SIX], 0, "conflict repairs complete suspects"),
        (["steps", KENKEN], 0, "steps"),
        (["hint", SIX], 0, "steps premises shown marks where distance"),
        (["grade", SIX], 0, "level score hard_steps"),
        (["grade", AMBIGUOUS], 1, "level score hard_steps"),
        (["verify", SIX, "-"], 1, "violations"),
    ],
)
def test_records_and_exit_codes(cli, words, code, keys):
    ran = cli(*words, "--json")
    record = json.loads(ran.out)
    assert (record["schema"], set(record)) == (1, {"schema", "status", *keys.split()})
    assert ran.code == cli(*words).code == code


def test_nested_records(cli):
    repair = json.loads(cli("explain", TYPO, "--json").out)["repairs"][0]
    assert repair == {
        "x": 1,
        "y": 3,
        "direction": "h",
        "value": 24,
        "new_value": 23,
        "unique": True,
    }
    step = json.loads(cli("hint", SIX, "--json").out)["steps"][0]
    assert (list(step), step["placed"]) == (
        ["rule", "text", "cells", "placed", "removed", "links", "marks"],
        [[1, 1, 1]],
    )


@pytest.mark.parametrize("path", [SIX, KENKEN])
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_verify_reads_what_solve_prints(cli, path, flags):
    assert cli("verify", path, "-", stdin=cli(path, *flags).out) == (0, "valid\n", "")


def test_a_drawn_kakuro_is_a_grid(cli):
    assert cli("verify", SIX, "-", stdin=cli(SIX, "--show").out).code == 0


def test_a_run_without_a_clue_warns(cli):
    code, out, err = cli("-", stdin="\\ 1\\ 2\\\n\\ _ _")
    assert (code, out) == (0, "1 1 1\n2 1 2\n")
    assert "warning: <stdin>: the across run from (1,1) has no clue" in err


def test_combos(cli):
    assert cli("combos", 10, 3).out.split() == ["127", "136", "145", "235"]
    assert cli("combos", 4, 2, "--permutations").out.split() == ["13", "31"]
    assert cli("combos", 10, 3, "--pattern", "030").out.split() == ["136", "235", "532", "631"]
    assert cli("combos", 10, 3, "--pattern", "330")[:2] == cli("combos", 5, 3)[:2] == (1, "")
    assert cli("combos", 10, 3, "--pattern", "03").code == 2


@pytest.mark.parametrize("command", SUMMARIES)
def test_help_has_an_example(cli, command):
    assert f"example:\n  kakuro-smt {command} " in cli(command, "--help").out
    assert f"\n  {command} " in cli("--help").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "usage"),
        (["chek", SIX], "unknown command"),
        ([SIX, SIX], "'batch' takes several"),
        ([SIX, "--timeout", "nan"], "from 0 up"),
        ([SIX, "--emit-dimacs", "--encoding", "int"], "only the encoding bool"),
        (["."], "is a directory"),
        (["\x1b[2Jabsent"], "\\x1b[2Jabsent: no such file"),
        (["verify", "-", "-"], "only one"),
        ([SIX, "-o", "nowhere/out"], "does not exist"),
        (["convert", KENKEN, "--to", "url"], "use one of cages, keen, labels, json"),
    ],
)
def test_bad_usage(cli, words, cause):
    ran = cli(*words)
    assert (ran.code, ran.out, cause in ran.err) == (2, "", True), ran.err


def test_version():
    ran = subprocess.run(
        [sys.executable, "-m", "kakuro_smt", "--version"], cwd=ROOT, capture_output=True
    )
    assert ran.stdout.decode() == f"kakuro-smt {ks.__version__}\n"


def test_output_never_destroys_a_file(cli, tmp_path, hard):
    (out := tmp_path / "out").write_text("old")
    (tmp_path / "link").symlink_to(hard)
    before = hard.read_text()
    assert cli(hard, "-o", "link").code == cli("absent", "-o", out).code == 2
    assert cli(TYPO, "-o", out).code == 1
    assert cli(hard, "--emit-smt2", "--timeout", 0, "-o", out).code == 3
    assert cli(hard, "--json", "--timeout", 0.02, "-o", out).code == 3
    assert (out.read_text(), hard.read_text()) == ("old", before)
    out.chmod(0o640)
    assert cli(SIX, "-o", out) == (0, "", "")
    assert (out.read_text(), out.stat().st_mode & 0o777) == (cli(SIX).out, 0o640)
    assert sorted(os.listdir(tmp_path)) == ["hard.txt", "link", "out"]


def test_a_failed_write_leaves_the_old_file(cli, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (out := tmp_path / "out").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    assert cli(SIX, "-o", "out") == (2, "", "kakuro-smt: out: no space left on device\n")
    assert (out.read_text(), os.listdir(tmp_path)) == ("old", ["out"])


def test_the_limits_end_in_exit_3(hard):
    for limit, cause in (("--timeout=0.5", "time limit"), ("--memory=70", "memory limit")):
        ran = launch(hard, "--encoding=int", limit, timeout=60)
        assert (ran.returncode, ran.stdout, cause in ran.stderr) == (3, "", True)


def test_the_time_out_covers_waiting_for_input():
    with started("-", "--timeout=0.2", stdin=subprocess.PIPE) as child:
        assert child.wait(60) == 3


def test_endless_input_is_refused():
    with open("/dev/zero") as zeros:
        ran = launch("-", stdin=zeros, timeout=60)
    assert (ran.returncode, "limit of 20 MB" in ran.stderr) == (2, True)


@pytest.mark.parametrize("how", ["--encoding=int", "--solver=dfs"])
def test_a_terminal_shows_progress_and_ctrl_c_is_130(hard, how):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    shown = bytearray()

    def working():
        with suppress(BlockingIOError):
            shown.extend(os.read(ours, 1000))
        return b"working" in shown

    def as_in_a_shell():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with started(hard, how, stderr=theirs, preexec_fn=as_in_a_shell) as child:
        wait_for(working)
        child.send_signal(signal.SIGINT)
        assert child.wait(20) == 130
    working()
    assert b"Traceback" not in shown
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("words", [[SIX], [SIX, "--emit-smt2"], ["batch", SIX], ["--help"]])
def test_a_closed_pipe_is_silent(words):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*LAUNCHER, *words], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


def launch_after(setup, *words):
    code = f"import sys, runpy; {setup}; runpy.run_path('kakuro_smt.py', run_name='__main__')"
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_without_z3_there_is_one_clear_line_and_dfs_works():
    ran = launch_after("sys.modules['z3'] = None", SIX)
    advice = "activate your virtual environment, or run: pip install z3-solver"
    assert ran.stderr == f"kakuro-smt: z3 is missing; {advice}\n"
    assert ran.returncode == 4
    assert launch_after("sys.modules['z3'] = None", SIX, "--solver=dfs").returncode == 0


def test_a_missing_extra_is_named(tmp_path):
    ran = launch_after("sys.modules['reportlab'] = None", "render", SIX, "-o", tmp_path / "a.pdf")
    assert (ran.returncode, "needs the pdf extra" in ran.stderr) == (2, True)
    ran = launch_after("sys.modules['distributed'] = None", "batch", SIX, "--scheduler=x")
    assert (ran.returncode, "needs the dask extra" in ran.stderr) == (2, True)


def test_an_old_python_gets_one_clear_line():
    ran = launch_after("sys.version_info = (3, 8, 0)", SIX)
    assert ran.stderr == "kakuro-smt: needs Python 3.10 or newer, but this is 3.8\n"


def test_a_quick_solve_leaves_a_terminal_clean():
    ours, theirs = pty.openpty()
    assert (
        launch(SIX, "--timeout=60", stdout=theirs, stderr=theirs, capture_output=False).returncode
        == 0
    )
    shown = os.read(ours, 1000)
    assert shown.startswith(b"1 1 1") and b"\x1b" not in shown
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("module", ["typing", "argparse", "kakuro_smt.formats", "z3"])
@pytest.mark.parametrize("start", ["run_path('kakuro_smt.py',", "run_module('kakuro_smt',"])
def test_ctrl_c_during_start_up_is_silent(start, module):
    code = f"""
import os, runpy, pkgutil, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.modules.pop({module!r}, None)
sys.addaudithook(lambda *e: e[0] == "import" and e[1][0] == {module!r} and os.kill(os.getpid(), 2))
runpy.{start} run_name="__main__")
"""
    ran = subprocess.run([sys.executable, "-c", code, SIX], cwd=ROOT, capture_output=True)
    assert (ran.returncode, ran.stderr) == (130, b"")


def test_solve_says_when_it_sees_a_second_solution(cli):
    assert "one of several solutions" in cli(AMBIGUOUS).err
    dense = ks.dumps(dense_kakuro(14, 14, 10, 1))
    assert "one of several solutions" in cli("-", stdin=dense).err
    assert cli(SIX, "--no-presolve").err == cli(KENKEN, "--solver=dfs").err == ""


@pytest.mark.parametrize("command", ["solve", "check"])
def test_a_wrong_typed_digit_is_no_fault_of_a_clue(cli, command):
    code, _, err = cli(command, "-", stdin="\\ 4\\ 11\\\n\\3 2 _\n\\12 _ _")
    assert (code, "2 at (1,1)" in err, "clue at fault" in err) == (1, True, False)
