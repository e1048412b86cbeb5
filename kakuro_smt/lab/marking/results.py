"""This module converts a mark to and from results.json, which is the file that Gradescope reads."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .scoring import Score

RESULTS, REPORT = "results.json", "report.md"
_NOT_IN_A_NAME = re.compile(r"[/\\\0]|^\.")
_LONGEST_NAME = 255
"""Most file systems allow this many bytes in a name."""


@dataclass(frozen=True)
class Mark:
    """`mark` is the sum of `parts`, or None where we could not mark the submission.

    `id` is the platform's number for the student, `sort` is answer or formula, and `note` says
    what the teacher should look at.
    """

    submission: str
    mark: float | None
    parts: dict[str, float]
    id: str = ""
    sort: str = ""
    note: str = ""


def folder_for(name: str, output: Path) -> Path:
    """Returns the folder of a student's report, which lies in `output` whatever their name is."""
    name = _NOT_IN_A_NAME.sub("_", name)
    while len(name.encode(errors="replace")) > _LONGEST_NAME:
        name = name[:-1]
    return output / (f"{name}_" if name.lower() == "marks.csv" else name)


def results_of(score: Score, extra_data: dict[str, Any]) -> dict[str, Any]:
    """Returns the content of results.json.

    Without a mark it has no key `score`, so Gradescope shows a failed autograder and not a 0.
    The format `text` keeps what a submission has printed from being read as HTML.
    """
    results = {"output": score.summary, "output_format": "text", "extra_data": extra_data}
    if score.total is None:
        return results
    tests = [
        {
            "name": part.name,
            "score": part.points,
            "max_score": part.max_points,
            "status": "passed" if part.share == 1 else "failed",
            "output": "\n\n".join(filter(None, [part.calculation, part.details])),
            "output_format": "text",
            "visibility": "visible",
        }
        for part in score.parts
    ]
    return {"score": score.total, "tests": tests, **results}


def mark_in(name: str, results: dict[str, Any]) -> Mark:
    """Reads a mark back from what `results_of` has returned."""
    parts = {test["name"]: test["score"] for test in results.get("tests", ())}
    texts = (results["extra_data"].get(key, "") for key in ("id", "sort", "note"))
    return Mark(name, results.get("score"), parts, *texts)
