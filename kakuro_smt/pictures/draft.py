"""A puzzle as the picture suggests it: each clue, cell and wall with its possible readings."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..core.job import Job
from ..core.puzzle.model import Cell, Puzzle
from ..formats.doubts import Subject, Value
from .grid import Grid
from .ink import Box, Ink
from .ocr import Texts, recognise

SURE = 0.97
"""A text that is read with a lower probability gets a second look."""
LEAST_SUPPORT = 0.002
"""A reading with less of the probability is not in the picture, and is never chosen."""
MOST_OPTIONS = 5
SAMPLE = 6
TRUST = (1, 0.7, 0.4)
"""In the first crop of a clue, and in the two of a second look."""


class Place(NamedTuple):
    x: int
    y: int
    subject: Subject

    @property
    def cell(self) -> Cell:
        return self.x, self.y


Picked = Mapping[Place, Value]
Options = dict[Value, float]
"""The readings of one place, likeliest first. The cost of each is log(best chance / its own)."""


class Draft(ABC):
    """Making one is cheap, and gives `fit`. A good one is then laid out and read."""

    signs = False
    """Whether a clue may end in an operator."""

    def __init__(self, grid: Grid, ink: Ink) -> None:
        """`grid` and `ink` have a spare cell on every side of what was found."""
        self.grid, self.ink = grid, ink
        self.origin = (1, 1)
        """The cell of `grid` that is the puzzle's (0, 0)."""
        self.width, self.height = grid.columns - 2, grid.rows - 2
        self.fit = 0.0
        """About the number of clues that stand where the layout needs one, less the misfits."""
        self.boxes: dict[Place, Box] = {}
        """Where the clues are written."""
        self.wider: dict[Place, Box] = {}
        """Where they may reach, to judge by the other clues."""
        self.unseen: set[Place] = set()
        """The places whose box is a guess, as no writing was found there."""
        self.options: dict[Place, Options] = {}
        self.looks: dict[Place, list[Texts]] = {}
        self.clarity: dict[Place, float] = {}
        """How likely the best reading of each clue is."""

    @abstractmethod
    def lay_out(self) -> None:
        """Gives the cells or the walls their options, and the clues their boxes."""

    @abstractmethod
    def clues(self, picked: Picked) -> list[Place]:
        """The places whose reading is a clue of `puzzle(picked)`."""

    @abstractmethod
    def meaning(self, place: Place, text: str) -> Iterable[tuple[Value, float]]:
        """The clues that `text` may stand for at this place, each with a weight of up to 1."""

    @abstractmethod
    def puzzle(self, picked: Picked) -> Puzzle:
        """The puzzle that these readings make."""

    @abstractmethod
    def oddities(self, picked: Picked) -> list[Place]:
        """Where a clue is missing, or is written with nothing to belong to."""

    def on_grid(self, cell: Cell) -> Cell:
        return cell[0] + self.origin[0], cell[1] + self.origin[1]

    @property
    def board(self) -> Grid:
        """The puzzle's own cells."""
        return self.grid.part(*self.origin, self.width, self.height)

    def sample(self, job: Job) -> float:
        """How clearly a few of the clues read, from 0 to 1."""
        seen = [place for place in self.boxes if place not in self.unseen]
        few = seen[:: len(seen) // SAMPLE + 1]
        self._look(few, job)
        return self.legibility(few)

    def legibility(self, places: list[Place]) -> float:
        return sum(self.clarity[place] for place in places) / max(len(places), 1)

    def read(self, job: Job) -> None:
        self._look(self.boxes, job)

    def _look(self, places: Iterable[Place], job: Job) -> None:
        new = [place for place in places if place not in self.looks]
        crops = [self.ink.crop(self.on_grid(place.cell), self.boxes[place]) for place in new]
        for place, texts in zip(new, recognise(crops, job, self.signs)):
            self.looks[place] = [texts]
            self.weigh(place)

    def look_again(self, places: Iterable[Place], job: Job) -> None:
        """Reads other crops of these clues: a misreading comes from its crop, as a rule."""
        crops = [
            (place, crop)
            for place in places
            if len(self.looks.get(place, ())) == 1
            for crop in self.ink.other_crops(
                self.on_grid(place.cell), self.boxes[place], self.wider[place]
            )
        ]
        for (place, _), texts in zip(
            crops, recognise([crop for _, crop in crops], job, self.signs)
        ):
            self.looks[place].append(texts)
            self.weigh(place)

    def weigh(self, place: Place) -> None:
        chances: dict[Value, float] = defaultdict(float)
        looks = self.looks[place]
        for texts, trust in zip(looks, TRUST):
            for text, chance in texts.items():
                for value, weight in self.meaning(place, text):
                    chances[value] += trust * chance * weight
        ranked = sorted(chances, key=lambda value: -chances[value])[:MOST_OPTIONS]
        ranked = [value for value in ranked if chances[value] > LEAST_SUPPORT]
        if not ranked:
            self.options[place], self.clarity[place] = {None: 0}, 0
            return
        best = chances[ranked[0]]
        self.options[place] = {value: math.log(best / chances[value]) for value in ranked}
        self.clarity[place] = best / max(1, sum(chances.values()))

    def in_use(self, picked: Picked) -> list[Place]:
        """All places but the clues that this layout has no use for."""
        used = {*self.clues(picked), *self.oddities(picked)}
        return [place for place in picked if place in used or place not in self.boxes]

    def plain(self) -> dict[Place, Value]:
        """The likeliest reading of each place, taken alone."""
        return {place: next(iter(options)) for place, options in self.options.items()}


def either(first: Value, second: Value, cost: float) -> Options:
    """The options of a cell or a wall; the second only if the picture leaves room for it."""
    return {first: 0, second: cost} if cost < -math.log(LEAST_SUPPORT) else {first: 0}
