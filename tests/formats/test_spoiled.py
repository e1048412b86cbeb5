"""One line of a good file is spoiled. No row, operator or puzzle may go missing without a word."""

import random
import re
from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.inputs.loading import read_all

from ..support import KENKEN, SIX, slow
from .spellings import cage_list, grid, label_grid, twins

KAKUROS = [ks.load(SIX), ks.loads("\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _")]
KENKENS = [ks.load(KENKEN), ks.loads("3:a_3aab_,a3d3s1m6")]
NOTES = ["(smudged, could be 19)", "check this", "?", "sic", "<- from page 3"]
SEEDS = pytest.mark.parametrize("seeds", [range(100), slow(range(100, 300))], ids=str)


def written_as(name):
    return lambda puzzle, rng: ks.dumps(replace(puzzle, title=""), name).rstrip("\n")


WRITERS = {
    **{write.__name__: (write, KAKUROS) for write in (grid, twins)},
    **{write.__name__: (write, KENKENS) for write in (cage_list, label_grid)},
    **{name: (written_as(name), KAKUROS) for name in ("clues", "csv", "url", "pzprv3")},
    **{name: (written_as(name), KENKENS) for name in ("cages", "keen")},
}


def wrong_sign(line, rng):
    """Another operator would make another good file, so the new sign is never one."""
    signs = list(re.finditer(r"[^\w\s]|_|\b[hvx]\b", line))
    if not signs:
        return line
    sign = rng.choice(signs)
    return line[: sign.start()] + rng.choice("|~^q") + line[sign.end() :]


SPOILS = [
    lambda line, rng: line.replace(rng.choice("\\/:"), "|"),
    wrong_sign,
    lambda line, rng: f"{line} {rng.choice(NOTES)}",
    lambda line, rng: f"{rng.choice(['Monday:', 'note', 'Row 4:'])} {line}",
    lambda line, rng: f"{line}\n{line}",
]


def spoiled(name, seed):
    """One or two puzzles, and their text with one line spoiled."""
    rng = random.Random(seed)
    write, puzzles = WRITERS[name]
    puzzles = rng.sample(puzzles, rng.choice([1, 2]))
    lines = "\n\n".join(write(puzzle, random.Random(seed)) for puzzle in puzzles).split("\n")
    index = rng.choice([index for index, line in enumerate(lines) if line])
    lines[index] = rng.choice(SPOILS)(lines[index], rng)
    return puzzles, "\n".join(lines)


def outcome(puzzles, text):
    try:
        readings = read_all(text)
    except ks.InputError as error:
        assert error.line, text
        return "refused"
    found = list(dict.fromkeys(reading.puzzle for reading in readings))
    if found == puzzles:
        return "read"
    # That a run has no clue is only an effect. The user must learn the line.
    warnings = [warning for reading in readings for warning in reading.warnings]
    return "warned" if any(re.search(r"line \d", warning) for warning in warnings) else "lost"


@SEEDS
@pytest.mark.parametrize("name", WRITERS)
def test_nothing_goes_missing_without_a_word(name, seeds):
    for seed in seeds:
        puzzles, text = spoiled(name, seed)
        assert outcome(puzzles, text) != "lost", text


@SEEDS
def test_a_row_is_read_or_refused(seeds):
    """A warning is not enough. Only a row that is typed twice makes a grid that could be meant."""
    for seed in seeds:
        puzzles, text = spoiled("grid", seed)
        if outcome(puzzles, text) == "warned":
            warnings = " ".join(w for reading in read_all(text) for w in reading.warnings)
            assert "repeats the row" in warnings, text
