from collections import Counter

import pytest

import kakuro_smt as ks
from kakuro_smt.core.errors import InputError
from kakuro_smt.lab.audit.results import Audit, Fault, Topic
from kakuro_smt.lab.audit.traps import Trap
from kakuro_smt.lab.marking.findings import Findings, Outcome
from kakuro_smt.lab.marking.reports import report
from kakuro_smt.lab.marking.results import results_of
from kakuro_smt.lab.marking.scoring import no_score, score_of
from kakuro_smt.lab.marking.weights import TIERS, weights_from
from kakuro_smt.lab.plugins.diagnosis import Finding

from ...support import ROOT, SIX

PUZZLE = ks.load(SIX)
RIGHT, CRASH = (None, 0.5), (Finding("crash", "``` <b> it broke"), 0.5)


def scored(passed=(40, 10), tiers=((RIGHT,) * 3,) * 3, weights=None, undecided=0, **findings):
    topics = Topic("sums", 40, passed[0]), Topic("shapes", 10, passed[1])
    fault = Fault("crash", "it broke", PUZZLE, None, "``` <b> it broke")
    faults = (fault,) if sum(passed) + undecided < 50 else ()
    audit = Audit(faults, topics, "", undecided=Counter(shapes=undecided))
    tasks = (Trap(name, PUZZLE, ()) for name in TIERS)
    outcomes = [Outcome(task, *each) for task, tier in zip(tasks, tiers) for each in tier]
    findings = {"audit": audit, "trap_format_faults": [""]} | findings
    return score_of(Findings(outcomes, **findings), weights_from(weights))


def points(score):
    return [part.points for part in score.parts]


def test_a_right_program_gets_every_point():
    assert (points(scored()), scored().total) == ([60, 10, 10, 10, 10], 100)


def test_the_worked_sum_of_the_docs():
    tiers = [[RIGHT] * 3, [RIGHT, RIGHT, CRASH], [CRASH] * 3]
    score = scored((30, 9), tiers, trap_format_faults=[""] * 44)
    assert score.total == 59.6
    assert f"```\n{score.summary}\n```" in (ROOT / "docs/marking.md").read_text()


def test_one_right_puzzle_does_not_earn_a_whole_tier():
    score = scored(tiers=[[RIGHT, CRASH, CRASH], [CRASH, RIGHT, ()], [(), (), ()]])
    assert points(score)[2:] == [3.3, 3.3, 0]
    statuses = [test["status"] for test in results_of(score, {})["tests"]]
    assert statuses == ["passed", "passed", "failed", "failed", "failed"]


def test_any_fault_costs_something():
    assert points(scored((39, 10)))[0] == 39.5
    assert points(scored(task_format_faults=[""] * 999 + ["commas"]))[1] == 9.9


def test_a_trap_that_z3_gave_up_on_costs_nothing():
    assert points(scored((20, 5), undecided=5))[0] == points(scored((20, 10)))[0] == 30


def test_traps_that_silence_passes_earn_nothing_without_a_right_answer():
    assert scored((10, 5), [[CRASH]], trap_format_faults=[]).total == 0


def test_a_part_that_does_not_apply_earns_nothing_for_free():
    assert points(scored(prints_answers=False)) == [66.7, 11.1, 11.1, 11.1]
    assert scored((0, 0), [[CRASH]] * 3, prints_answers=False).total == 0
    assert points(scored(tiers=[[RIGHT], [], [CRASH]])) == [60, 10, 15, 0]


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ("traps=100", [100, 0, 0, 0, 0]),
        ("traps=50, format=20", [50, 20, 10, 10, 10]),
        ("traps=1,format=1,easy=1,medium=1,hard=1.5", [1, 1, 1, 1, 1.5]),
        ({"format": 0, "traps": 0}, [0, 0, 33.4, 33.3, 33.3]),
    ],
)
def test_weights(weights, expected):
    assert points(scored(weights=weights)) == expected


@pytest.mark.parametrize(
    "weights",
    [
        "traps",
        "speed=1",
        "easy=-1",
        "easy=nan",
        "easy=1,easy=2",
        "traps=0,format=0,easy=0,medium=0,hard=0",
    ],
)
def test_bad_weights(weights):
    with pytest.raises(InputError):
        weights_from(weights)


def test_weights_that_leave_a_submission_nothing_to_earn():
    with pytest.raises(InputError, match="do not apply"):
        scored(weights="format=100", prints_answers=False)


@pytest.mark.parametrize("passed", [(40, 10), (1, 1)])
def test_a_report_names_a_fault_once_and_as_text(passed):
    text = "\n".join(report("`ada`", scored(passed, [[CRASH] * 3] * 3)))
    assert text.count("<b> it broke") == 1
    assert "\n``````\n" in text
    assert text.startswith("# `` `ada` ``: ")


def test_no_mark_is_no_score():
    score = no_score("javac is missing")
    assert results_of(score, {}).keys().isdisjoint({"score", "tests"})
    assert "not marked" in next(report("ada", score))


def test_a_report_says_how_each_puzzle_went():
    limit = Finding("limit", "too slow"), 9
    stopped = Finding("crash", "it died")
    score = scored(tiers=[[RIGHT, CRASH, limit, ()]], audit=None, stopped=stopped)
    traps, _, easy = score.parts
    assert (traps.points, traps.details) == (0, "it died")
    assert easy.details.splitlines()[:8] == [
        "Puzzle 1, 6 x 6: right, in 0.50 s",
        "Puzzle 2, 6 x 6: it failed with an error",
        "Puzzle 3, 6 x 6: it reached a limit",
        "Puzzle 4, 6 x 6: not run",
        "",
        "too slow",
        "That was puzzle 3:",
        "6 6",
    ]


def test_work_that_is_refused_gets_0_and_the_reason():
    score = scored(tiers=[[()]], audit=None, trap_format_faults=[], refusal="it does not compile")
    assert (points(score), score.remark) == ([0, 0, 0], "it does not compile")
