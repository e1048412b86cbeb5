"""The two promises: a program goes on working, and a file goes on opening.

A folder of tests/data is named for a release, which wrote all that is in it. 1.0.0 is 068719d.
"""

import json
import os
import shutil

import pytest

import kakuro_smt as ks

from .support import DATA, EXAMPLES, ROOT, graded
from .surface import surface

FIRST = DATA / "1.0.0"
NOT_PROMISED = ("message", "text", "seconds")


def rows(name):
    return [json.loads(line) for line in (FIRST / name).read_text().splitlines()]


@pytest.mark.parametrize("path", sorted(DATA.glob("*/surface.json")), ids=lambda p: p.parent.name)
def test_names_arguments_fields_and_flags(path):
    released, now = json.loads(path.read_text()), surface()
    for name, old in released["names"].items():
        new = now["names"][name]
        assert set(old.get("members", ())) <= set(new.get("members", ())), name
        if "defaults" in old:
            assert new["positional"][: len(old["positional"])] == old["positional"], name
            assert old["defaults"].items() <= new["defaults"].items(), name
            added = new["defaults"].keys() - old["defaults"].keys()
            assert all(new["defaults"][argument] for argument in added), name
    for kind in ("flags", "choices"):
        for command, words in released[kind].items():
            assert set(words) <= set(now[kind][command]), command


def assert_kept(old, new):
    """Keys may have been added. Of a long list, the data holds only the start."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys()
        for key in old.keys() - NOT_PROMISED:
            assert_kept(old[key], new[key])
    elif old and isinstance(old, list) and isinstance(old[0], dict):
        for pair in zip(old, new[: len(old)], strict=True):
            assert_kept(*pair)
    else:
        assert old == new


@pytest.mark.parametrize("row", rows("records.jsonl"), ids=lambda row: " ".join(row["words"]))
def test_records_and_exit_codes(cli, monkeypatch, row):
    monkeypatch.chdir(ROOT)
    ran = cli(*row["words"], "--json")
    assert ran.code == row["code"]
    assert_kept(row["record"], json.loads(ran.out))


@pytest.mark.parametrize("row", rows("seeds.jsonl"), ids=lambda row: str(row["arguments"].values()))
def test_a_seed_keeps_its_puzzle(row):
    assert ks.generate(**row["arguments"]) == ks.loads(row["puzzle"])


def test_a_puzzle_keeps_its_level():
    for row in graded():
        grade = ks.grade(ks.loads(row["puzzle"]))
        assert (grade.level, grade.score) == (row["level"], row["score"])


def test_written_puzzles_open():
    for name, texts in json.loads((FIRST / "written.json").read_text()).items():
        for format, text in texts.items():
            assert ks.loads(text) == ks.loads(text, format) == ks.load(EXAMPLES / f"{name}.txt")


@pytest.fixture
def resumed(cli, tmp_path):
    """Resumes a released journal, with one more puzzle, and gives its old and new lines."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    shutil.copy(EXAMPLES / "6x6.txt", tmp_path / "new.txt")

    def resume(command):
        old = (FIRST / f"batch-{command}.jsonl").read_text().splitlines()
        (tmp_path / "out").write_text("\n".join(old) + "\n")
        files = [f"./{json.loads(line)['file']}" for line in old]
        assert cli("batch", *files, "new.txt", "--do", command, "-o", "out").code == 1
        return old, (tmp_path / "out").read_text().splitlines()

    return resume


@pytest.mark.parametrize("command", ["solve", "check", "grade"])
def test_a_journal_resumes(resumed, command):
    old, (*kept, added) = resumed(command)
    assert (kept, json.loads(added)["file"]) == (old, "new.txt")


def test_a_journal_without_digests_goes_by_its_solutions(resumed, tmp_path):
    shutil.copy(EXAMPLES / "typo.txt", changed := tmp_path / "examples/6x6.txt")
    os.utime(changed, (0, 0))
    os.utime(tmp_path / "examples/kenken.txt", (2**32, 2**32))
    old, new = resumed("solve")
    assert (new[:3], json.loads(new[3])["status"]) == (old[1:], "none")
