"""This module marks one submission into its folder, unless that folder has its mark already."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Event
from typing import Any

from ...common.output_folder import OutputFolder
from ...core.errors import InputError, KakuroError
from ...core.job import Job
from ...formats.writing import write_puzzle
from ...solvers.external.programs import split_command
from ...version import VERSION
from ..audit import decided
from ..submissions.copying import quota_left_by
from .examining import Examiner
from .exports import Submission
from .findings import Exam
from .options import MarkOptions
from .reports import report
from .results import REPORT, RESULTS, Mark, mark_in, results_of
from .scoring import Score, no_score, score_of
from .weights import weights_from


class Marker:
    """A marker works in one or two steps, and leaves its result in `mark`.

    `mark_with_others` may run while other submissions do. If `mark` is still None after it, the
    submission has reached a limit, and `mark_alone` must be called when no other one is running.
    """

    def __init__(self, submission: Submission, exam: Exam, folder: Path, stop: Event) -> None:
        self._submission, self._exam, self._folder, self._stop = submission, exam, folder, stop
        self._examiner = Examiner(submission, exam, stop)
        self._digest = ""
        self.mark: Mark | None = None

    def mark_with_others(self) -> None:
        self._try(self._keep_or_examine)

    def mark_alone(self) -> None:
        self._try(self._examine_alone)

    def close(self) -> None:
        self._examiner.close()

    def _keep_or_examine(self) -> Score | None:
        self._digest = _digest(self._submission, self._exam)
        self.mark = self._kept_mark()
        if self.mark:
            return None
        self._examiner.examine()
        return None if self._examiner.has_reached_a_limit else self._score()

    def _examine_alone(self) -> Score:
        self._examiner.examine_alone()
        return self._score()

    def _try(self, step: Callable[[], Score | None]) -> None:
        """Saves the step's score, if it has one. A failure of ours is saved as an empty mark."""
        job = Job(cancel=self._stop)
        job.check()
        try:
            score = step()
        except (KakuroError, OSError) as error:
            job.check()
            reason = self._examiner.without_our_paths(_reason(error))
            self._examiner.notes = [reason]
            score = no_score(reason)
        if score:
            self.close()
            self._save(score)

    def _score(self) -> Score:
        findings, notes = self._examiner.findings, self._examiner.notes
        if findings.audit:
            decided(findings.audit)
        score = score_of(findings, weights_from(self._exam.options["weights"]))
        if self._examiner.has_reached_a_limit:
            notes.append("it reached a limit, also with no other submission running")
        elif not (score.total or findings.refusal):
            notes.append("it gave no right answer")
        without_our_paths = self._examiner.without_our_paths
        parts = [part._replace(details=without_our_paths(part.details)) for part in score.parts]
        return Score(parts, without_our_paths(score.remark))

    def _saved_results(self) -> Any:
        """Returns what an earlier run has found, or None unless both of its files are there."""
        with suppress(OSError, ValueError):
            if (self._folder / REPORT).exists():
                return json.loads((self._folder / RESULTS).read_bytes())
        return None

    def _kept_mark(self) -> Mark | None:
        """Returns the mark of an earlier run, if that was for the same files and the same exam."""
        results = self._saved_results()
        with suppress(KeyError, TypeError):
            if results["extra_data"]["sha256"] == self._digest and "score" in results:
                return mark_in(self._submission.name, results)
        return None

    def _has_results(self) -> bool:
        """Tells whether the folder has a results.json of ours, current or not."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            return "sha256" in json.loads((self._folder / RESULTS).read_bytes())["extra_data"]
        return False

    def _save(self, score: Score) -> None:
        name, notes = self._submission.name, [*self._submission.notes, *self._examiner.notes]
        extra_data = {
            "sha256": self._digest,
            "seed": self._exam.options["seed"],
            "id": self._submission.id,
            "sort": self._examiner.findings.sort,
            "note": self._examiner.without_our_paths("; ".join(filter(None, notes))),
        }
        results = results_of(score, extra_data)
        # Unchanged results are not written again, since the teacher may have edited the report.
        if results != self._saved_results():
            self._write(score, results)
        self.mark = mark_in(name, results)

    def _write(self, score: Score, results: dict[str, Any]) -> None:
        name, folder = self._submission.name, OutputFolder(self._folder)
        if self._has_results():  # An earlier release kept no list of the files that it wrote.
            folder.adopt([REPORT, RESULTS])
        folder.check([REPORT, RESULTS])
        folder.write_report(REPORT, "".join(f"{line}\n" for line in report(name, score)).encode())
        folder.write_report(RESULTS, json.dumps(results, indent=2).encode())


def _reason(error: KakuroError | OSError) -> str:
    if isinstance(error, OSError):
        return f"a file could not be read or written: {(error.strerror or str(error)).lower()}"
    return " ".join(str(error).split())


def _digest(submission: Submission, exam: Exam) -> str:
    """Returns a hash of all that the mark depends on. A saved mark holds while this is the same."""
    puzzles = [write_puzzle(task.puzzle, "json") for task in exam.tasks]
    asked = VERSION, exam.kind, sorted(exam.options.items()), puzzles
    digest = sha256(repr((asked, submission.id, submission.notes)).encode())
    files = dict(submission.files())
    quota_left_by(files)
    for file in _teachers_files(exam.options):
        digest.update(file.read_bytes())
    for name, file in sorted(files.items()):
        digest.update(os.fsencode(name) + sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def _teachers_files(options: MarkOptions) -> list[Path]:
    """Lists the files that --input, --build and --run name, such as a script that starts Docker."""
    words = [str(options["input"])]
    for command in filter(None, [options["build"], options["run"]]):
        with suppress(InputError):  # --build is for a shell, which knows more syntax than we do
            words += split_command(command)
    return [Path(word) for word in words if os.path.isfile(word)]
