"""Where a grid may be: four-sided patches between edges, and the lattices that they form.

A lattice needs no frame and survives a page full of other things, since only cells lie side by
side at one size. A large patch is a frame, for a grid whose inner lines are too faint for that.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from ..core.job import Job
from .pages import Array

SIDE = 1300
"""The longer side of the picture that is searched, in pixels."""
SMALLEST_TILE = 12
SMALLEST_FRAME = 120
MOST_TILES = 6000
MOST_FRAMES = 8
OUTSIDE = (110, 110, 110)
RIM = 6
"""A grey rim closes the cells of a picture that was cropped to its grid."""
UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
"""The order of any four corners: clockwise from the top left."""


def patches(pixels: Array) -> tuple[Array, list[Array]]:
    """The corners of every tile, and those of the largest frames."""
    scale = SIDE / max(pixels.shape[:2])
    small = cv2.copyMakeBorder(
        resized(pixels, scale), RIM, RIM, RIM, RIM, cv2.BORDER_CONSTANT, value=OUTSIDE
    )
    tiles, frames = [], []
    for edges in _edge_maps(small):
        contours, family = cv2.findContours(edges, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for index, contour in enumerate(contours):
            area = cv2.contourArea(contour)
            if area < SMALLEST_TILE**2 or (corners := _corners(contour)) is None:
                continue
            corners = (corners - RIM + 0.5) / scale
            is_hole = family[0, index, 3] >= 0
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
    """Edges in any colour, from the faintest that stand out of the noise to the bold alone."""
    smooth = cv2.GaussianBlur(pixels, (0, 0), 1.0)
    red, green, blue = cv2.split(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3))))
    contrast = cv2.max(cv2.max(red, green), blue)
    faintest = max(3.0, 2 * float(np.median(contrast[::4, ::4])))
    for threshold in (faintest, 2.2 * faintest, 6 * faintest):
        yield (contrast > threshold).astype(np.uint8)


def _corners(contour: Array) -> Array | None:
    """Of a patch with four straight sides, or of the cell whose half a triangle is."""
    hull = cv2.convexHull(contour)
    points = cv2.approxPolyDP(hull, 0.04 * cv2.arcLength(hull, True), True)[:, 0]
    if len(points) not in (3, 4) or cv2.contourArea(points) < 0.8 * cv2.contourArea(hull):
        return None
    if len(points) == 3:
        opposite_sides = np.linalg.norm(np.roll(points, 1, 0) - np.roll(points, -1, 0), axis=1)
        corner, one, other = np.roll(points, -opposite_sides.argmax(), 0)
        points = np.array([corner, one, one + other - corner, other])
    corners = clockwise(points)
    sides = np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1)
    return corners if sides.max() < 3 * sides.min() else None


def clockwise(points: Array) -> Array:
    """Four points in the order of UNIT_SQUARE, turned to stand as upright as they can."""
    offsets = points - points.mean(0)
    ring = points[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))].astype(np.float32)
    following = np.roll(ring, -1, 0) - ring
    following /= np.linalg.norm(following, axis=1, keepdims=True) + 1e-6
    uprightness = following[:, 0] + np.roll(following[:, 1], -1)
    return np.roll(ring, -uprightness.argmax(), 0)


def _different(frames: list[Array]) -> list[Array]:
    kept: list[Array] = []
    for frame in frames:
        near = 0.015 * cv2.contourArea(frame) ** 0.5
        if len(kept) < MOST_FRAMES and all(abs(frame - other).max() > near for other in kept):
            kept.append(frame)
    return kept


def lattices(tiles: Array, job: Job) -> list[tuple[Array, int, int]]:
    """For each group of adjoining tiles: the map from cells to pixels, its columns and rows."""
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
        places, queue, pitches = {seed: np.zeros(2)}, [seed], []
        for tile in queue:
            job.check()
            for other, step, pitch in _neighbours(tile, centres, axes, free):
                free[other] = False
                places[other] = places[tile] + step
                queue.append(other)
                pitches += pitch
        cells = np.array(list(places.values()))
        if len(np.unique(cells, axis=0)) >= 3:
            found.append(_fitted(tiles[queue], cells - cells.min(0), float(np.median(pitches))))
    return [lattice for lattice in found if lattice[0] is not None]


def _neighbours(
    tile: int, centres: Array, axes: Array, free: Array
) -> Iterator[tuple[int, Array, list[float]]]:
    """The free tiles of the same shape on or around this one: each with its step in cells, and
    how many tiles' widths that step measures."""
    inverse = np.linalg.pinv(axes[tile])
    offsets = (centres - centres[tile]) @ inverse.T
    apart = abs(offsets)
    in_step = ((apart < 0.22) | ((apart > 0.9) & (apart < 1.5))).all(1)
    for other in np.flatnonzero(free & in_step):
        if abs(inverse @ axes[other] - np.eye(2)).max() < 0.25:
            moved = apart[other] > 0.5
            yield int(other), np.sign(offsets[other]) * moved, list(apart[other][moved])


def _fitted(tiles: Array, cells: Array, pitch: float) -> tuple[Array, int, int]:
    corners = cells[:, None] + 0.5 + (UNIT_SQUARE - 0.5) / pitch
    tolerance = 0.25 * cv2.contourArea(tiles[0]) ** 0.5
    mapping, _ = cv2.findHomography(
        corners.reshape(-1, 2), tiles.reshape(-1, 2), cv2.RANSAC, tolerance
    )
    columns, rows = cells.max(0) + 1
    return mapping, int(columns), int(rows)
