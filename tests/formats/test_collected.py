"""Files as their authors saved them, and files that once were misread."""

import csv

import kakuro_smt as ks
from kakuro_smt.formats.answers.written import read_entries
from kakuro_smt.loading import read_all

from ..support import KENKEN


def table(folder):
    with (folder / "expected.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def puzzles_in(path):
    """None for a refusal."""
    try:
        return [reading.puzzle for reading in read_all(path.read_bytes())]
    except ks.InputError:
        return None


def test_collected_files_are_read_right_or_refused(corpus):
    for row in table(corpus / "collected"):
        if (found := puzzles_in(corpus / "collected" / row["file"])) is None:
            assert row["must_read"] == "no", row["file"]
        else:
            assert len(found) == int(row["puzzles"]), row["file"]
            assert ks.verify(found[0], row["digits"]), row["file"]


def test_faults(corpus):
    for row in table(corpus / "faults"):
        path, expected = corpus / "faults" / row["file"], row["expected"]
        answers = [word for word in expected.split() if word.isdigit()]
        if expected == "-":
            entries = read_entries(path.read_bytes(), ks.load(KENKEN))
            assert entries == [(0, 0, 2), (2, 0, 3), (1, 1, 3), (3, 2, 1), (0, 3, 4)]
        elif (found := puzzles_in(path)) is None:
            assert "refused" in expected, row["file"]
        elif expected == "none":
            assert ks.solve(found[0]).status == "none"
        else:
            assert len(found) == len(answers), row["file"]
            assert all(map(ks.verify, found, answers)), row["file"]
