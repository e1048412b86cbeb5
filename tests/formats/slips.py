"""Changes, adds or drops one character of a good file, and judges what is read.

`python -m tests.formats.slips [STYLES]` prints how many slips each format misreads in silence.
"""

import random
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import kakuro_smt as ks
from kakuro_smt.inputs.loading import read_all

from ..support import KENKEN, SIX
from . import spellings

CHARACTERS = "\\/|_-.,;:*+x#%?!=()[]\"'~@ \t\noabdfghlq0127"
LONG_CLUES = ks.loads("\\ \\ 17\\ 24\\\n\\ 16\\16 _ _\n\\24 _ 8 _\n\\17 _ \\8 _")
KAKUROS = [ks.load(SIX), replace(LONG_CLUES, givens=()), LONG_CLUES]
KENKENS = [
    ks.load(KENKEN),
    ks.loads("4\n24 * 0 0 1 0 1 1\n2 / 0 1 0 2\n3 - 0 3 1 3\n12 + 1 2 2 2 2 3 3 3\n1 - 2 0 3 0\n"
             "4 g 2 1\n3 + 3 1 3 2"),
]  # fmt: skip
WORDS = {name.lower(): op for op, names in spellings.OPERATORS.items() for name in names}
SYNONYMS = str.maketrans("x\u00d7:\u00f7\u2212=!.g?", "**//-     ")


def written_as(name):
    return lambda puzzle, rng: ks.dumps(replace(puzzle, title=""), name)


WRITERS = {
    "grid": (spellings.grid, KAKUROS),
    "twins": (spellings.twins, KAKUROS[:2]),
    "clue_list": (spellings.clue_list, KAKUROS[:2]),
    "cage_list": (spellings.cage_list, KENKENS),
    "bulleted": (spellings.bulleted, KENKENS),
    "label_grid": (spellings.label_grid, KENKENS),
    "two_squares": (spellings.two_squares, KENKENS),
    **{name: (written_as(name), KAKUROS[:2]) for name in ("clues", "csv", "url", "pzprv3", "json")},
    **{name: (written_as(name), KENKENS) for name in ("cages", "keen")},
}


def slips_of(text):
    """Each text that differs in one character, with the old character and the new one."""
    for index in range(len(text) + 1):
        old = text[index : index + 1]
        for new in ["", *CHARACTERS]:
            if old and new != old:
                yield text[:index] + new + text[index + 1 :], old, new
            if new:
                yield text[:index] + new + text[index:], "", new


def essence(text, kind):
    """The lines without what says nothing: spaces, leading zeros, and the choice of a synonym."""
    text = re.sub(r"(?<!\d)0+(?=\d)", "", text.lower())
    text = re.sub("[a-z]{3,}", lambda word: WORDS.get(word[0], word[0]), text)
    text = text.translate(SYNONYMS) if kind is ks.KenKen else re.sub("_+", "_", text)
    return Counter(filter(None, re.sub(r"[ \t]", "", text).split("\n")))


def layout(puzzle):
    """All of a puzzle but its numbers."""
    if isinstance(puzzle, ks.Kakuro):
        return puzzle.filled, puzzle.clue_at.keys()
    return {(cage.op, cage.cells) for cage in puzzle.cages}


def regions(puzzle):
    return {cage.cells for cage in getattr(puzzle, "cages", ())}


def is_relabelled(good, old, new):
    """A cell that gets another cage's label, or a digit, belongs to that cage or is a given."""
    return bool(old and new and (new in good or new.isdigit()) and not new.isspace())


def outcome(puzzle, write, good, slip):
    """`write` spells any puzzle in the style of the `good` text."""
    text, old, new = slip
    try:
        readings = read_all(text)
    except ks.InputError as error:
        assert error.line, text
        return "refused"
    found = [reading.puzzle for reading in readings]
    if found == [puzzle]:
        return "same"
    if any(reading.warnings for reading in readings):
        return "warned"
    if len(found) == 1 and type(found[0]) is type(puzzle):
        if new.isdigit() and layout(found[0]) == layout(puzzle):
            return "spelled"
        if "puzz.link" in good and re.fullmatch("[-.a-z0-9]", new):  # each is a cell or a clue
            return "spelled"
        with suppress(ks.InputError):  # the format may be unable to hold what was read
            if essence(write(found[0]), type(puzzle)) == essence(text, type(puzzle)):
                return "spelled"
        if is_relabelled(good, old, new) and regions(found[0]) != regions(puzzle):
            return "spelled"
    return "silent"


def outcomes(name, style, count):
    """What becomes of `count` random slips in a file of one style. None if that file is refused."""
    writer, puzzles = WRITERS[name]
    puzzle = puzzles[style % len(puzzles)]

    def write(puzzle):
        return writer(puzzle, random.Random(style))

    good = write(puzzle)
    if outcome(puzzle, write, good, (good, "", "")) == "same":
        slips = list(slips_of(good))
        for slip in random.Random(style).sample(slips, min(count, len(slips))):
            yield outcome(puzzle, write, good, slip), slip[0], good


if __name__ == "__main__":
    for name in WRITERS:
        styles = range(int(sys.argv[1]) if sys.argv[1:] else 20)
        print(name, Counter(found[0] for style in styles for found in outcomes(name, style, 500)))
