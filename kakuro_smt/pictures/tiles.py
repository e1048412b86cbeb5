"""This module finds where a grid may be.

A tile is a four-sided patch of the picture that edges enclose, such as a cell. A lattice is a set
of tiles of one size that lie side by side.

A lattice needs no frame and survives a page full of other things, since only cells lie side by
side at one size. A large patch is a frame, for a grid whose inner lines are too faint for that.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from ..core.job import Job
from .pages import Array

SIDE = 1300
"""The picture is scaled to this length in pixels for the search."""
SMALLEST_TILE = 12
"""A tile has at least the area of a square with a side of this many pixels."""
SMALLEST_FRAME = 120
"""A frame has more than the area of a square with a side of this many pixels."""
BORDER = 6
"""A grey border of this many pixels closes the cells of a picture that was cropped to its grid."""
BLUR = 1
"""Before edges are sought, the picture is blurred by this many pixels."""
NOISE_STRIDE = 4
"""The picture's noise is measured at pixels that are this far apart."""
SAME_FRAME = 0.015
"""Two frames are the same if their corners are no farther apart than this share of a side."""
SAME_TILE = 0.22
"""Two tiles are in the same row or column if they are off by less than this share of a side."""
SAME_SHAPE = 0.25
"""Two tiles have the same shape if their sides differ by less than this share of a side."""
SHORTEST_STEP = 0.9
"""A tile's neighbour is farther away than this many sides."""
LONGEST_STEP = 1.5
"""It is nearer than this many sides."""
RANSAC_TOLERANCE = 0.25
"""A corner that is off the fitted lattice by more than this share of a side is an outlier."""
FEWEST_TILES = 3
"""A lattice has at least this many cells."""
MOST_TILES = 6000
"""Only this many of the largest tiles are kept."""
MOST_FRAMES = 8
"""Only this many of the largest frames are kept."""
FAINTEST_EDGE = 3.0
"""The faintest edge has a contrast of at least this many grey levels."""
SIGNAL_TO_NOISE = 2
"""It also has at least this many times the picture's median contrast."""
EDGE_THRESHOLDS = (1, 2.2, 6)
"""One map of edges is made for each of these multiples of the faintest edge."""
POLYGON_TOLERANCE = 0.04
"""A patch's hull is simplified to a polygon, which may be off by this share of the perimeter."""
POLYGON_COVER = 0.8
"""That polygon must have at least this share of the hull's area."""
MOST_ASPECT = 3
"""A patch's longest side is less than this many times its shortest."""
EPSILON = 1e-6
"""This is added to a divisor that might be 0."""
OUTSIDE = (110, 110, 110)
"""Whatever lies outside the picture is given this grey."""
UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
"""Any four corners come in this order: clockwise from the top left."""


def patches(pixels: Array) -> tuple[Array, list[Array]]:
    """Returns the corners of every tile, and those of the largest frames."""
    scale = SIDE / max(pixels.shape[:2])
    small = resized(pixels, scale)
    small = cv2.copyMakeBorder(small, *[BORDER] * 4, cv2.BORDER_CONSTANT, value=OUTSIDE)
    tiles, frames = [], []
    for edges in _edge_maps(small):
        contours, hierarchy = cv2.findContours(edges, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for index, contour in enumerate(contours):
            area = cv2.contourArea(contour)
            if area < SMALLEST_TILE**2 or (corners := _corners(contour)) is None:
                continue
            corners = (corners - BORDER + 0.5) / scale
            is_hole = hierarchy[0, index, 3] >= 0  # A hole has a parent contour.
            if is_hole:
                tiles.append(corners)
            if area > SMALLEST_FRAME**2:
                frames.append(corners)
    tiles.sort(key=cv2.contourArea, reverse=True)
    frames.sort(key=cv2.contourArea, reverse=True)
    return np.array(tiles[:MOST_TILES]).reshape(-1, 4, 2), _different(frames)


def resized(pixels: Array, scale: float) -> Array:
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def _edge_maps(pixels: Array) -> Iterator[Array]:
    """Yields maps of edges in any colour, from one with the faintest to one with only the bold."""
    smooth = cv2.GaussianBlur(pixels, (0, 0), BLUR)
    red, green, blue = cv2.split(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3))))
    contrast = cv2.max(cv2.max(red, green), blue)
    noise = float(np.median(contrast[::NOISE_STRIDE, ::NOISE_STRIDE]))
    faintest = max(FAINTEST_EDGE, SIGNAL_TO_NOISE * noise)
    for multiple in EDGE_THRESHOLDS:
        yield (contrast > multiple * faintest).astype(np.uint8)


def _corners(contour: Array) -> Array | None:
    """Returns the corners of a four-sided patch, or of the cell of which a triangle is half."""
    hull = cv2.convexHull(contour)
    points = cv2.approxPolyDP(hull, POLYGON_TOLERANCE * cv2.arcLength(hull, True), True)[:, 0]
    if len(points) not in (3, 4) or cv2.contourArea(points) < POLYGON_COVER * cv2.contourArea(hull):
        return None
    if len(points) == 3:
        opposite_sides = np.linalg.norm(np.roll(points, 1, 0) - np.roll(points, -1, 0), axis=1)
        corner, one, other = np.roll(points, -opposite_sides.argmax(), 0)
        points = np.array([corner, one, one + other - corner, other])
    corners = clockwise(points)
    sides = np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1)
    return corners if sides.max() < MOST_ASPECT * sides.min() else None


def clockwise(points: Array) -> Array:
    """Returns four points in the order of UNIT_SQUARE, turned to stand as upright as they can."""
    offsets = points - points.mean(0)
    ring = points[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))].astype(np.float32)
    following = np.roll(ring, -1, 0) - ring
    following /= np.linalg.norm(following, axis=1, keepdims=True) + EPSILON
    uprightness = following[:, 0] + np.roll(following[:, 1], -1)
    return np.roll(ring, -uprightness.argmax(), 0)


def _different(frames: list[Array]) -> list[Array]:
    kept: list[Array] = []
    for frame in frames:
        near = SAME_FRAME * cv2.contourArea(frame) ** 0.5
        if len(kept) < MOST_FRAMES and all(abs(frame - other).max() > near for other in kept):
            kept.append(frame)
    return kept


def lattices(tiles: Array, job: Job) -> list[tuple[Array, int, int]]:
    """Returns the map from cells to pixels, the columns and the rows of each group of tiles."""
    centres = tiles.mean(1)
    across = (tiles[:, 1] + tiles[:, 2] - tiles[:, 0] - tiles[:, 3]) / 2
    down = (tiles[:, 2] + tiles[:, 3] - tiles[:, 0] - tiles[:, 1]) / 2
    axes = np.stack([across, down], axis=2)
    free = np.ones(len(tiles), bool)
    found = []
    for seed in range(len(tiles)):
        if not free[seed]:
            continue
        free[seed] = False
        cell_of, queue, pitches = {seed: np.zeros(2)}, [seed], []
        for tile in queue:
            job.check()
            for other, step, pitch in _neighbours(tile, centres, axes, free):
                free[other] = False
                cell_of[other] = cell_of[tile] + step
                queue.append(other)
                pitches += pitch
        cells = np.array(list(cell_of.values()))
        if len(np.unique(cells, axis=0)) >= FEWEST_TILES:
            found.append(_fitted(tiles[queue], cells - cells.min(0), float(np.median(pitches))))
    return [lattice for lattice in found if lattice[0] is not None]


def _neighbours(
    tile: int, centres: Array, axes: Array, free: Array
) -> Iterator[tuple[int, Array, list[float]]]:
    """Yields the free tiles of the same shape on or around this one.

    Each comes with its step in cells, and with how many tiles' widths that step measures.
    """
    inverse = np.linalg.pinv(axes[tile])
    offsets = (centres - centres[tile]) @ inverse.T
    apart = abs(offsets)
    is_step = (apart > SHORTEST_STEP) & (apart < LONGEST_STEP)
    in_lattice = ((apart < SAME_TILE) | is_step).all(1)
    for other in np.flatnonzero(free & in_lattice):
        if abs(inverse @ axes[other] - np.eye(2)).max() < SAME_SHAPE:
            moved = is_step[other]
            yield int(other), np.sign(offsets[other]) * moved, list(apart[other][moved])


def _fitted(tiles: Array, cells: Array, pitch: float) -> tuple[Array, int, int]:
    corners = cells[:, None] + 0.5 + (UNIT_SQUARE - 0.5) / pitch
    tolerance = RANSAC_TOLERANCE * cv2.contourArea(tiles[0]) ** 0.5
    mapping, _ = cv2.findHomography(
        corners.reshape(-1, 2), tiles.reshape(-1, 2), cv2.RANSAC, tolerance
    )
    columns, rows = cells.max(0) + 1
    return mapping, int(columns), int(rows)
