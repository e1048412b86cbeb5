"""These tests go from made-up findings to points, and to the two files that report them."""

from collections import Counter

import pytest

import kakuro_smt as ks
from kakuro_smt.core.errors import InputError
from kakuro_smt.lab.audit.results import Audit, Fault, Form, Topic
from kakuro_smt.lab.audit.traps import Trap
from kakuro_smt.lab.marking.findings import Findings, Outcome
from kakuro_smt.lab.marking.reports import report
from kakuro_smt.lab.marking.results import mark_in, results_of
from kakuro_smt.lab.marking.scoring import no_score, score_of
from kakuro_smt.lab.marking.weights import TIERS, weights_from
from kakuro_smt.lab.plugins.diagnosis import Finding

from ...support import ROOT
from .support import PUZZLE, SOLUTIONS

DOCS = (ROOT / "docs/marking.md").read_text()
RIGHT, NOT_RUN = (None, 0.5), (None, None)
CRASH, LIMIT = (Finding("crash", "``` <b> it broke"), 0.5), (Finding("limit", "too slow"), 9)
ALL_RIGHT, ALL_CRASH = [RIGHT] * 3, [CRASH] * 3
FAULT = Fault("crash", "it broke", PUZZLE, None, "``` <b> it broke", input="its input\n")


def scored(passed=(40, 10), tiers=(ALL_RIGHT,) * 3, weights=None, undecided=0, **findings):
    """Scores a program that has passed so many of the 40 and the 10 traps in two topics."""
    topics = Topic("sums", 40, passed[0]), Topic("shapes", 10, passed[1])
    faults = (FAULT,) if sum(passed) + undecided < 50 else ()
    audit = Audit(faults, topics, "", undecided=Counter(shapes=undecided))
    solutions = findings.pop("solutions", SOLUTIONS)
    tasks = (Trap(name, PUZZLE, solutions) for name in TIERS)
    outcomes = [Outcome(task, *each) for task, tier in zip(tasks, tiers) for each in tier]
    findings = {"audit": audit, "trap_format_faults": [""]} | findings
    return score_of(Findings(outcomes, **findings), weights_from(weights))


def points(score):
    return [part.points for part in score.parts]


def worked_example():
    tiers = [ALL_RIGHT, [RIGHT, RIGHT, CRASH], ALL_CRASH]
    return scored((30, 9), tiers, trap_format_faults=[""] * 42 + ["it has commas", "it has tabs"])


class TestPoints:
    def test_a_right_program_gets_every_point(self):
        assert (points(scored()), scored().total) == ([60, 10, 10, 10, 10], 100)

    def test_the_worked_sum_of_the_docs(self):
        assert worked_example().total == 59.1
        assert f"```\n{worked_example().summary}\n```" in DOCS

    @pytest.mark.parametrize(
        ("findings", "line"),
        [
            ({"task_format_faults": [""] * 998 + ["commas"]}, "format: 10 x 999/1000 = 9.9"),
            ({"passed": (20, 5)}, "traps: 60 x (20/40 + 5/10) / 2 x 2/3 for a fault = 20"),
            (
                {"tiers": [ALL_RIGHT, [RIGHT, LIMIT, NOT_RUN], [NOT_RUN] * 3]},
                "mark: 60 + 10 + 10 + 3.3 + 0 = 83.3",
            ),
            (
                {"passed": (30, 6), "undecided": 4},
                "traps: 60 x (30/40 + 6/6) / 2 x 2/3 for a fault = 35",
            ),
            (
                {"passed": (10, 5), "tiers": [ALL_CRASH], "trap_format_faults": []},
                "traps: 60 x 0 (no right answer) = 0",
            ),
            ({"prints_answers": False}, "mark: 66.7 + 11.1 + 11.1 + 11.1 = 100"),
            ({"tiers": [ALL_RIGHT, [], ALL_RIGHT]}, "mark: 60 + 10 + 15 + 15 = 100"),
            ({"weights": "traps=40,format=0"}, "mark: 40 + 0 + 20 + 20 + 20 = 100"),
        ],
    )
    def test_the_sum_for_each_rule_in_the_docs(self, findings, line):
        assert line in scored(**findings).summary.splitlines()
        assert f"| `{line}` |" in DOCS

    def test_one_right_puzzle_does_not_earn_a_whole_tier(self):
        score = scored(tiers=[[RIGHT, CRASH, CRASH], [CRASH, RIGHT, NOT_RUN], [NOT_RUN] * 3])
        assert points(score)[2:] == [3.3, 3.3, 0]

    def test_one_failed_trap_costs_a_third_and_more(self):
        assert points(scored((39, 10)))[0] == 39.5

    def test_a_topic_that_z3_gave_up_on_is_left_out(self):
        assert points(scored((20, 0), undecided=10))[0] == 20

    def test_silence_earns_nothing_on_puzzles_with_no_solution(self):
        assert points(scored((10, 5), trap_format_faults=[], solutions=())) == [0] * 5

    def test_a_right_answer_to_a_tiers_puzzle_is_enough_for_the_traps_to_count(self):
        score = scored((20, 5), trap_format_faults=[], prints_answers=False)
        assert points(score) == [22.2, 11.1, 11.1, 11.1]

    def test_a_part_that_does_not_apply_earns_nothing_for_free(self):
        assert scored((0, 0), [ALL_CRASH] * 3, prints_answers=False).total == 0

    def test_work_that_is_refused_gets_0_and_the_reason(self):
        refused = {"audit": None, "trap_format_faults": [], "refusal": "it does not compile"}
        score = scored(tiers=[[NOT_RUN]], **refused)
        assert score.summary.splitlines() == [
            "it does not compile",
            "",
            "traps: 60 x 0 (not run) = 0",
            "format: 10 x 0 (no right answer) = 0",
            "easy: 30 x 0/1 = 0",
            "mark: 0 + 0 + 0 = 0",
        ]
        assert not any(part.details for part in score.parts)


class TestWeights:
    @pytest.mark.parametrize(
        ("weights", "expected"),
        [
            ("traps=100", [100, 0, 0, 0, 0]),
            ("traps=120", [120, 0, 0, 0, 0]),
            ("traps=50, format=20", [50, 20, 10, 10, 10]),
            ("hard=55", [30, 5, 5, 5, 55]),
            ("traps=1,format=1,easy=1,medium=1,hard=1.5", [1, 1, 1, 1, 1.5]),
            ({"format": 0, "traps": 0}, [0, 0, 33.4, 33.3, 33.3]),
        ],
    )
    def test_the_parts_that_are_not_named_share_the_rest(self, weights, expected):
        assert points(scored(weights=weights)) == expected

    def test_the_largest_part_absorbs_the_rounding(self):
        score = scored(weights="easy=1,medium=1,hard=1,traps=4,format=3", prints_answers=False)
        assert points(score) == [5.8, 1.4, 1.4, 1.4]  # 4/7 of 10 would be 5.7

    def test_a_tier_that_is_worth_nothing_inherits_nothing(self):
        assert points(scored(tiers=[ALL_RIGHT], weights="easy=0,traps=60,format=20")) == [75, 25, 0]

    @pytest.mark.parametrize(
        ("weights", "cause"),
        [
            ("traps", "such as traps=60"),
            ("speed=1", "unknown part 'speed'"),
            ("easy=-1", "from 0 up"),
            ("easy=1=2", "from 0 up"),
            ("easy=nan", "from 0 up"),
            ("easy=1,easy=2", "twice"),
            ("traps=0,format=0,easy=0,medium=0,hard=0", "no points"),
        ],
    )
    def test_bad_weights_are_refused(self, weights, cause):
        with pytest.raises(InputError, match=cause):
            weights_from(weights)

    def test_weights_that_leave_a_submission_nothing_to_earn_give_no_mark(self):
        with pytest.raises(InputError, match="do not apply"):
            scored(weights="format=100", prints_answers=False)

    def test_the_student_is_told_if_the_points_for_the_format_have_moved(self):
        assert "the rest share those points" in scored(prints_answers=False).remark
        assert not scored(prints_answers=False, weights="format=0").remark


class TestReport:
    def test_it_has_the_mark_the_sum_and_the_points_of_each_part(self):
        score = worked_example()
        text = "\n".join(report("ada", score))
        assert text.startswith(f"# ` ada `: 59.1 of 100\n\n```\n{score.summary}\n```\n")
        assert [line for line in text.splitlines() if line.startswith("## ")] == [
            "## Traps: 33 of 60",
            "## Format: 9.5 of 10",
            "## Easy: 10 of 10",
            "## Medium: 6.6 of 10",
            "## Hard: 0 of 10",
        ]

    def test_it_counts_the_answers_in_the_right_format_and_names_the_first_fault(self):
        assert worked_example().parts[1].details.splitlines() == [
            "42 of 44 right answers had the right format.",
            "In the first that had not, it has commas",
        ]

    def test_it_gives_the_audits_verdict_and_what_the_program_was_given(self):
        audit = Audit((FAULT,), (Topic("sums", 4, 3),), "", form=Form(2, 1, "it has commas"))
        for answers in ([""], []):
            traps, *_ = scored(tiers=[], audit=audit, trap_format_faults=answers).parts
            assert traps.details.startswith("failed: 1 fault\n")
            assert traps.details.endswith("\n\nThe puzzle of fault 1:\nits input")
            assert "commas" not in traps.details

    def test_it_says_how_each_puzzle_went(self):
        wrong, stopped = (Finding("wrong answer", "a 0"), 1), Finding("crash", "it died")
        score = scored(tiers=[[RIGHT, CRASH, LIMIT, NOT_RUN, wrong]], audit=None, stopped=stopped)
        traps, _, easy = score.parts
        assert (traps.calculation, traps.details) == ("traps: 60 x 0 (not finished) = 0", "it died")
        assert easy.details.splitlines()[:9] == [
            "Puzzle 1, 6 x 6: right, in 0.50 s",
            "Puzzle 2, 6 x 6: it failed with an error",
            "Puzzle 3, 6 x 6: it reached a limit",
            "Puzzle 4, 6 x 6: not run",
            "Puzzle 5, 6 x 6: wrong answer",
            "",
            "too slow",
            "That was puzzle 3:",
            "6 6",
        ]

    @pytest.mark.parametrize("passed", [(40, 10), (1, 1)])
    def test_it_names_a_fault_once_and_as_text(self, passed):
        text = "\n".join(report("`ada`", scored(passed, [ALL_CRASH] * 3)))
        assert text.count("<b> it broke") == 1
        assert "\n``````\n" in text
        assert text.startswith("# `` `ada` ``: ")

    def test_without_a_mark_it_gives_the_reason(self):
        title, *rest = report("ada", no_score("javac is missing"))
        assert (title, "javac is missing" in "".join(rest)) == ("# ` ada `: not marked yet", True)


class TestResultsForGradescope:
    def test_each_part_is_a_test_that_passes_only_with_all_its_points(self):
        results = results_of(worked_example(), {})
        assert results["score"] == 59.1
        assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
            ("traps", 33, 60, "failed"),
            ("format", 9.5, 10, "failed"),
            ("easy", 10, 10, "passed"),
            ("medium", 6.6, 10, "failed"),
            ("hard", 0, 10, "failed"),
        ]

    def test_the_student_sees_the_sums_and_the_details_as_plain_text(self):
        results = results_of(score := scored(tiers=[[RIGHT]]), {})
        easy = results["tests"][-1]
        assert (results["output"], results["output_format"]) == (score.summary, "text")
        assert easy["output"] == "easy: 30 x 1/1 = 30\n\nPuzzle 1, 6 x 6: right, in 0.50 s"
        assert (easy["output_format"], easy["visibility"]) == ("text", "visible")

    def test_no_mark_is_no_score(self):
        results = results_of(no_score("javac is missing"), {"id": "7"})
        assert results.keys().isdisjoint({"score", "tests"})
        assert mark_in("ada", results) == ks.Mark("ada", None, {}, id="7", sort="", note="")
