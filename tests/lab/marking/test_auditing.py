"""A Python file may be both a plug-in and a program."""

import pytest

from kakuro_smt.lab.assignment import with_assignment
from kakuro_smt.lab.submissions.auditing import AuditPathOptions, audit_path, subject_of
from kakuro_smt.lab.submissions.building import Builder
from kakuro_smt.lab.submissions.compiling import SubmissionError

from ..submissions import PROGRAM, TEXTBOOK
from .support import write

OWN_ENCODE = "def encode(puzzle, cells):\n    return puzzle['runs']\n"
DRIVER = "\nif __name__ == '__main__':\n    import sys\n    print(sys.argv[1])\n"
GUARDED_PROGRAM = (
    f"\nif __name__ == '__main__':\n    import sys\n    sys.argv\n    exec({PROGRAM!r})"
)


@pytest.mark.parametrize(
    ("text", "expect", "is_program"),
    [
        (OWN_ENCODE + GUARDED_PROGRAM, None, True),
        (TEXTBOOK + GUARDED_PROGRAM, "answer", True),
        (TEXTBOOK + GUARDED_PROGRAM, None, False),
        (OWN_ENCODE + DRIVER, None, False),
    ],
    ids=["its own encode", "an answer is asked for", "both work", "neither works"],
)
def test_it_is_taken_as_that_which_works(tmp_path, text, expect, is_program):
    _, options = with_assignment(AuditPathOptions, "kakuro", {"expect": expect, "sizes": 5})
    files = {"a.py": write(tmp_path, {"a.py": text}) / "a.py"}
    built = Builder(tmp_path, options, None, None).built(files)
    assert (subject_of(built, "kakuro", options).program is not None) == is_program


def test_audit_reads_a_plug_in_in_utf_16_as_mark_does(tmp_path):
    _, options = with_assignment(AuditPathOptions, "kakuro", {"expect": "answer"})
    write(tmp_path, {"a.py": TEXTBOOK.encode("utf-16")})
    with pytest.raises(SubmissionError, match="gives a formula"):  # so it has been loaded
        audit_path(tmp_path / "a.py", "kakuro", options)
