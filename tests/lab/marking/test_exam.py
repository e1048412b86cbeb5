"""These tests cover the exam: the options that it accepts, its seed, and its puzzles."""

import pickle
from collections import Counter
from hashlib import sha256
from itertools import islice
from threading import Event
from types import SimpleNamespace

import pytest

import kakuro_smt as ks
from kakuro_smt.core.errors import InputError, UndecidedError
from kakuro_smt.core.job import Job
from kakuro_smt.lab.audit.sizes import sizes_for
from kakuro_smt.lab.marking import exam, exports, tiers
from kakuro_smt.lab.marking.tiers import fresh_puzzles, in_tiers, tier_of
from kakuro_smt.lab.marking.weights import TIERS
from kakuro_smt.lab.submissions import compiling, copying, languages
from kakuro_smt.making.setting import NotFoundError

from ...support import AMBIGUOUS, KENKEN, ROOT, SIX, TYPO, graded, slow
from .support import PUZZLE, SOLUTIONS, options_with, write


@pytest.fixture
def exam_with(tmp_path, monkeypatch):
    """Sets an exam. It has the 6x6 in place of fresh puzzles; `asked` says which those were."""

    def fresh(kind, sizes, seed, job):
        job.check()
        run.asked = kind, sizes, seed
        return [PUZZLE]

    def run(kind="kakuro", output=tmp_path, **options):
        return exam.exam_for(kind, output, options_with(**options), Job())

    monkeypatch.setattr(exam, "fresh_puzzles", fresh)
    monkeypatch.chdir(tmp_path)
    return run


def drawn(kind, sizes=None, seed=1):
    return fresh_puzzles(kind, sizes_for(kind, sizes), seed, Job())


def digest_of(puzzles):
    return sha256("".join(map(ks.dumps, puzzles)).encode()).hexdigest()[:8]


class TestOptions:
    @pytest.mark.parametrize(
        ("options", "cause"),
        [
            ({"kind": "sudoku"}, "unknown kind 'sudoku'"),
            ({"weights": "speed=1"}, "unknown part"),
            ({"sizes": 4}, "largest side"),
            ({"expect": "essay"}, "unknown sort"),
            ({"names": "cell"}, "the names must be like"),
            ({"input": "labels"}, "cannot be written as labels"),
            ({"run": "no-such-program {}"}, "no program 'no-such-program'"),
            ({"puzzles": KENKEN}, r"kenken\.txt: there is no kakuro here"),
            ({"puzzles": __file__}, r"test_exam\.py"),
        ],
    )
    def test_a_mistake_of_the_teachers_is_refused(self, exam_with, options, cause):
        with pytest.raises(InputError, match=cause):
            exam_with(**options)

    @pytest.mark.parametrize("options", [{"run": "{}/solver"}, {"run": "./made", "build": "make"}])
    def test_a_program_that_each_submission_brings_need_not_be_installed(self, exam_with, options):
        assert exam_with(**options).options["run"] == options["run"]

    def test_the_teachers_input_writer_is_found_from_any_folder(self, exam_with, tmp_path):
        write(tmp_path, {"writer.py": "def write(puzzle): return ''"})
        assert exam_with(input="writer.py").options["input"] == str(tmp_path / "writer.py")
        assert exam_with(input="json").options["input"] == "json"
        assert exam_with(input=str).options["input"] is str

    def test_two_ways_to_ask_for_the_same_give_one_exam(self, exam_with, tmp_path):
        plain = exam_with(seed=1, puzzles=SIX)
        same = {"weights": "traps=60", "sizes": "24", "puzzles": str(SIX), "jobs": 3}
        assert exam_with(seed=1, **same) == plain
        write(tmp_path, {"a.toml": "seed = 1"})
        assert exam_with(assignment="a.toml", puzzles=SIX) == plain

    def test_an_exam_can_be_sent_to_a_worker(self, exam_with):
        made = exam_with(cancel=Event(), progress=lambda _: None)
        assert pickle.loads(pickle.dumps(made)) == made


class TestSeed:
    def test_it_chooses_the_puzzles_and_the_traps(self, exam_with):
        made = exam_with("kenken", sizes="6,4", seed=7)
        assert (made.kind, made.options["seed"]) == ("kenken", 7)
        assert exam_with.asked == ("kenken", (4, 6), 7)

    def test_a_folder_keeps_its_seed_until_another_is_asked_for(self, exam_with):
        seeds = [exam_with(seed=asked).options["seed"] for asked in (None, None, 0, None)]
        assert seeds == [seeds[0], seeds[0], 0, 0]

    def test_each_folder_gets_a_new_one(self, exam_with, tmp_path):
        write(tmp_path, {"a/.seed": "damaged", "b/.seed": "", "c/.seed": ""})
        seeds = {exam_with(output=tmp_path / name).options["seed"] for name in "abc"}
        assert (len(seeds), max(seeds) > 10**5) == (3, True)  # too many for a student to try


class TestTiers:
    def test_the_teachers_puzzles_of_the_right_kind_replace_ours(self, exam_with, tmp_path):
        files = {path.name: path.read_text() for path in (AMBIGUOUS, KENKEN, TYPO)}
        own = exam_with(puzzles=write(tmp_path / "own", files | {"notes.pdf": "%PDF"}))
        assert [task.puzzle for task in own.tasks] == [ks.load(AMBIGUOUS), ks.load(TYPO)]
        assert (own.stops_at_a_limit, exam_with().stops_at_a_limit) == (False, True)

    def test_a_task_knows_whether_it_has_no_solution_one_or_several(self):
        open_grid = ks.Kakuro(3, 1, frozenset({(0, 0)}), (ks.Clue(0, 0, "h", 10),))
        none, one, several = in_tiers([ks.load(TYPO), PUZZLE, open_grid], Job())
        assert (none.solutions, one.solutions, len(several.solutions)) == ((), SOLUTIONS, 2)

    def test_puzzles_are_sorted_by_the_search_that_solves_them_within_2000_nodes(self):
        # Backtracking takes 1,665 nodes on the first of these puzzles, and 3,460 on the second.
        # With forward checking, the third takes 1,848 and the fourth 2,397.
        puzzles = [ks.loads(graded()[number]["puzzle"]) for number in (8, 7, 1, 22)]
        tasks = in_tiers([puzzles[3], *puzzles[:3]], Job())
        assert [task.topic for task in tasks] == ["easy", "medium", "medium", "hard"]
        assert [task.puzzle for task in tasks] == puzzles

    def test_a_cancel_stops_the_sorting(self):
        (cancel := Event()).set()
        with pytest.raises(UndecidedError):
            tier_of(PUZZLE, Job(cancel=cancel))


class TestFreshPuzzles:
    """A class that is marked with the same seed by a later release must get the same puzzles."""

    @pytest.fixture
    def recipes(self, monkeypatch):
        """Lists the requests to the generator. Each stands for a puzzle of its level's tier."""

        def generate(recipe, job):
            job.check()
            asked.append(recipe)
            if recipe.width == 5 and recipe.level == "hard":
                raise NotFoundError("no such puzzle")
            return recipe

        asked = []
        monkeypatch.setattr(tiers, "generate_puzzle", generate)
        monkeypatch.setattr(tiers, "tier_of", lambda recipe, job: job.check() or recipe.level)
        return asked

    def test_each_tier_has_three_kakuro_of_its_own_size(self, recipes):
        assert list(drawn("kakuro")) == recipes
        assert [(each.width, each.level, each.style) for each in recipes] == [
            *[(6, "easy", "classic")] * 3,
            *[(9, "medium", "classic")] * 3,
            *[(11, "hard", "open")] * 3,
        ]
        assert (recipes[0].seed, len({each.seed for each in recipes})) == (937551809, 9)

    def test_a_tier_that_the_sizes_do_not_allow_is_given_up_after_20_tries(self, recipes):
        assert [each.level for each in drawn("kakuro", 5)] == ["easy"] * 3 + ["medium"] * 3
        assert len(recipes) == 3 + 3 + 20

    def test_each_tier_has_its_own_size_of_kenken_and_200_tries(self, monkeypatch):
        sizes, finds_no_cages = [], SimpleNamespace(drawn=lambda _: None)
        monkeypatch.setattr(tiers, "latin_square", lambda size, _: sizes.append(size))
        monkeypatch.setattr(tiers, "CageCutter", lambda *_: finds_no_cages)
        assert (list(drawn("kenken")), Counter(sizes)) == ([], {4: 200, 6: 200, 7: 200})

    @pytest.mark.parametrize(
        ("sizes", "digest"), [(None, "7bec6df1"), (5, "b0cba8de"), (6, "5d5d8ade")]
    )
    def test_a_seed_keeps_its_easy_kenken(self, sizes, digest):
        assert digest_of(islice(drawn("kenken", sizes), 3)) == digest

    @pytest.mark.parametrize(
        ("kind", "sizes", "digest"),
        [
            slow("kakuro", None, "ac990694"),
            slow("kenken", None, "257d9071"),
            slow("kenken", 7, "cb2b0bc0"),
        ],
    )
    def test_a_seed_gives_three_puzzles_of_each_tier(self, kind, sizes, digest):
        puzzles = list(drawn(kind, sizes))
        assert [tier_of(puzzle, Job()) for puzzle in puzzles] == sorted(TIERS * 3, key=TIERS.index)
        assert {ks.check(puzzle).status for puzzle in puzzles} == {"unique"}
        assert sizes is None or {puzzle.width for puzzle in puzzles} == {sizes}
        assert list(islice(drawn(kind, sizes, seed=2), 2)) != puzzles[:2]
        assert digest_of(puzzles) == digest


def test_the_docs_state_the_limits_and_flags_that_hold():
    defaults, docs = options_with(), " ".join((ROOT / "docs/marking.md").read_text().split())
    assert f"may take {defaults['timeout']} s and {defaults['memory']:,} MB" in docs
    assert f"submission may have {copying.MOST_MB} MB and {copying.MOST_FILES:,} files" in docs
    assert f"export {exports.MOST_MB:,} MB and {exports.MOST_FILES:,} files" in docs
    for language in languages.LANGUAGES[-2:]:  # C and C++
        flags = [word for word in language.c_compiler if word not in ("-pthread", "{includes}")]
        assert f"| {language.name} | `{' '.join(flags)}`" in docs
    assert f"the build takes more than {compiling.BUILD_SECONDS} s" in docs
