import subprocess
from importlib.util import find_spec

import pytest
from pypdf import PdfReader

import kakuro_smt as ks
from benchmarks import __main__ as comparison
from benchmarks import families
from benchmarks.contenders import CONTENDERS
from benchmarks.isolation import Caps, Outcome
from benchmarks.runs import Case, judged, measure, read_csv
from benchmarks.tables import par2, total
from kakuro_smt.job import Job

from ..support import AMBIGUOUS, KENKEN, SIX, SIX_DIGITS, TYPO, hard_puzzle, needs, program


@pytest.mark.parametrize("name", [name for name in CONTENDERS if not name.startswith("yices")])
def test_every_contender_is_right(name):
    needs(CONTENDERS[name].version(), f"the contender {name}")
    for path in (SIX, KENKEN, AMBIGUOUS):
        status, digits = CONTENDERS[name].answer(puzzle := ks.load(path), Job())
        assert status in ("solved", "multiple" if path == AMBIGUOUS else "unique")
        assert ks.verify(puzzle, dict(zip(puzzle.cells, digits)))
    assert name == "local" or CONTENDERS[name].answer(ks.load(TYPO), Job())[0] == "none"


def test_a_wrong_answer_is_not_counted():
    right = list(map(int, SIX_DIGITS))
    claims = {"a": ("solved", 1, right), "b": ("solved", 1, right[::-1]), "c": ("none", 1)}
    statuses = judged(ks.load(SIX), {name: Outcome(*claim) for name, claim in claims.items()})
    assert statuses == {"a": "solved", "b": "wrong", "c": "wrong"}


@pytest.mark.parametrize("reuse", [False, True])
def test_caps_end_a_run_and_count_against_it(reuse):
    cases = [Case("hard", ks.dumps(hard_puzzle()).encode()), Case("easy", SIX.read_bytes())]
    caps = {"dfs:fc": Caps(1, 500), "table": Caps(60, 110)}
    rows = list(measure(cases, dict.fromkeys(caps, ""), caps, reuse))
    assert [row.status for row in rows] == ["timeout", "memout", "solved", "solved"]
    assert (total(rows[:2]), par2(rows[:2])) == (61, 61)


def test_the_comparison_writes_its_reports(tmp_path, capfd):
    needs(find_spec("matplotlib"), "the bench extra")
    (odd := tmp_path / "=odd" / "a.txt").parent.mkdir()
    odd.write_bytes(TYPO.read_bytes())
    assert comparison.main([str(SIX), str(odd), "--only=tuned,dfs", f"-o{tmp_path}"]) == 0
    rows = read_csv(tmp_path / "runs.csv")
    assert [row.status for row in rows] == ["solved", "solved", "none", "none"]
    assert (rows[2].puzzle, rows[0].formula_bytes > 0) == ("'=odd/a.txt", True)
    assert capfd.readouterr().out == (tmp_path / "table.md").read_text()
    for plot in ("cactus.png", "size.png"):
        assert (tmp_path / plot).read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
def test_each_formula_of_a_family_has_its_true_status(tmp_path):
    families.main([str(tmp_path), "--largest=6"])
    paths = sorted(tmp_path.iterdir())
    assert len(paths) == 36
    for path in paths:
        status = "unsat" if "unsat" in path.name else "sat"
        assert f":status {status}" in path.read_text()
        solver = program("cadical" if path.suffix == ".cnf" else "z3")
        reply = subprocess.run([solver, path], capture_output=True, text=True).stdout.lower()
        assert reply == f"{status}\n" or f"\ns {status}isfiable\n" in reply


def test_the_summary_builds_as_one_page(tmp_path):
    needs(find_spec("matplotlib"), "the bench extra")
    from benchmarks.summary import build

    build(tmp_path / "summary.pdf")
    assert len(PdfReader(tmp_path / "summary.pdf").pages) == 1
