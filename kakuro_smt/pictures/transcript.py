"""A transcript holds the possible readings of each clue, cell and wall in a picture of a grid."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..core.job import Job
from ..core.puzzle.model import Cell, Puzzle
from ..formats.doubts import DoubtSubject, Value
from .grid import Grid
from .ink import Box, Ink
from .ocr import Texts, recognise
from .pages import Array

SURE = 0.97
"""If a clue's best reading has a lower probability than this, other crops of it are read too."""
CLEAR = 0.85
"""If it has a lower probability than this, the clue is a doubt."""
LEAST_SUPPORT = 0.002
"""A reading with no higher probability than this is never chosen."""
CROP_WEIGHTS = (1, 0.7, 0.4)
"""The readings of a clue's first, second and third crop have these weights."""
MOST_OPTIONS = 5
"""A clue keeps at most this many readings."""
SAMPLE_SIZE = 6
"""About this many clues are read first, to see whether a transcript is legible."""
SIGNS = "+-*/"


class Site(NamedTuple):
    """A site is one thing that has to be read: a clue, a cell, or a cell's side."""

    x: int
    y: int
    subject: DoubtSubject

    @property
    def cell(self) -> Cell:
        return self.x, self.y


Picked = Mapping[Site, Value]
Alternatives = dict[Value, float]
"""This maps each reading of one site to its cost, likeliest first. The cost is the logarithm of how
many times likelier the best reading is.
"""


class Transcript(ABC):
    """Holds what one grid may say.

    Making a transcript is cheap and gives its `fit`. Only one that fits well is then laid out and
    read, which needs the recogniser.
    """

    signs = False
    """This says whether a clue may have an operator."""

    def __init__(self, grid: Grid, ink: Ink) -> None:
        """`grid` and `ink` have a spare cell on every side of what was found."""
        self.grid, self.ink = grid, ink
        self.origin = (1, 1)
        """This is the cell of `grid` that is the puzzle's (0, 0)."""
        self.width, self.height = grid.columns - 2, grid.rows - 2
        self.fit = 0.0
        """This counts the clues that stand where the layout needs one, less those that do not."""
        self.boxes: dict[Site, Box] = {}
        """This says where each clue is written."""
        self.wider: dict[Site, Box] = {}
        """This says how far each clue may reach, to judge by the other clues."""
        self.unseen: set[Site] = set()
        """At these sites no writing was found, so their box is a guess."""
        self.options: dict[Site, Alternatives] = {}
        self.texts: dict[Site, list[Texts]] = defaultdict(list)
        """This holds what each crop of a clue may say."""
        self.confidence: dict[Site, float] = {}
        """This holds the probability of each clue's best reading."""

    @abstractmethod
    def lay_out(self) -> None:
        """Gives the cells or the walls their options, and the clues their boxes."""

    @abstractmethod
    def clues(self, picked: Picked) -> list[Site]:
        """Returns the sites whose reading is a clue of `puzzle(picked)`."""

    @abstractmethod
    def meaning(self, site: Site, text: str) -> Iterable[tuple[Value, float]]:
        """Yields the clues that `text` may stand for here, each with a weight of up to 1."""

    @abstractmethod
    def puzzle(self, picked: Picked) -> Puzzle:
        """Returns the puzzle that these readings make."""

    @abstractmethod
    def anomalies(self, picked: Picked) -> list[Site]:
        """Returns the sites where a clue is missing, or is written with nothing to belong to."""

    def site_of(self, clue: Site, picked: Picked) -> Site:
        """Returns where the picture shows a clue of `puzzle(picked)`."""
        return clue

    def as_taken(self, site: Site, picked: Picked) -> Value:
        """Returns what `puzzle(picked)` has at this site."""
        return picked.get(site)

    def foreign_rule(self, picked: Picked, is_solvable: bool) -> str:
        """Names a rule that the picture plainly shows and that we lack. As a rule there is none."""
        return ""

    def on_grid(self, cell: Cell) -> Cell:
        return cell[0] + self.origin[0], cell[1] + self.origin[1]

    def sample(self, job: Job) -> float:
        """Returns how clearly a few of the clues read, from 0 to 1."""
        seen = [site for site in self.boxes if site not in self.unseen]
        few = seen[:: len(seen) // SAMPLE_SIZE + 1]
        self._read_once(few, job)
        return self.legibility(few)

    def legibility(self, sites: list[Site]) -> float:
        return sum(self.confidence[site] for site in sites) / max(len(sites), 1)

    def read(self, job: Job) -> None:
        self._read_once(self.boxes, job)

    def _read_once(self, sites: Iterable[Site], job: Job) -> None:
        new = [site for site in sites if site not in self.texts]
        crops = [self.ink.crop(self.on_grid(site.cell), self.boxes[site]) for site in new]
        self._recognise(new, crops, job)

    def reread(self, sites: Iterable[Site], job: Job) -> None:
        """Reads other crops of these clues: a misreading comes from its crop, as a rule."""
        read_once = [site for site in sites if len(self.texts.get(site, ())) == 1]
        for boxes in (self.boxes, self.wider):
            crops = [self.ink.raw_crop(self.on_grid(site.cell), boxes[site]) for site in read_once]
            self._recognise(read_once, crops, job)

    def _recognise(self, sites: list[Site], crops: list[Array], job: Job) -> None:
        for site, texts in zip(sites, recognise(crops, job, self.signs)):
            self.texts[site].append(texts)
            self.weigh(site)

    def weigh(self, site: Site) -> None:
        chances: dict[Value, float] = defaultdict(float)
        for texts, crop_weight in zip(self.texts[site], CROP_WEIGHTS):
            for text, chance in texts.items():
                for value, weight in self.meaning(site, text):
                    chances[value] += crop_weight * chance * weight
        ranked = sorted(chances, key=lambda value: -chances[value])[:MOST_OPTIONS]
        ranked = [value for value in ranked if chances[value] > LEAST_SUPPORT]
        if not ranked:
            self.options[site], self.confidence[site] = {None: 0}, 0
            return
        best = chances[ranked[0]]
        self.options[site] = {value: math.log(best / chances[value]) for value in ranked}
        self.confidence[site] = best / max(1, sum(chances.values()))

    def in_use(self, picked: Picked) -> list[Site]:
        """Returns all sites except the clues that this layout has no use for."""
        used = {*self.clues(picked), *self.anomalies(picked)}
        return [site for site in picked if site in used or site not in self.boxes]

    def plain(self) -> dict[Site, Value]:
        """Returns the likeliest reading of each site, taken alone."""
        return {site: next(iter(options)) for site, options in self.options.items()}


def two_readings(first: Value, second: Value, cost: float) -> Alternatives:
    """Returns the alternatives for a cell or a wall, without the second if it is too unlikely."""
    return {first: 0, second: cost} if cost < -math.log(LEAST_SUPPORT) else {first: 0}
