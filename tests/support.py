"""Sample puzzles, random puzzles, and a brute force that shares nothing with the product."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import permutations, product
from math import prod
from pathlib import Path

import pytest
from hypothesis import strategies as st

import kakuro_smt as ks
from kakuro_smt.making.filling import dense_kakuro, random_digits, with_clues
from kakuro_smt.making.stable_random import StableRandom
from kakuro_smt.solvers.external.process import locate

ROOT = Path(__file__).parent.parent
EXAMPLES, DATA = ROOT / "examples", ROOT / "tests/data"
SIX, KENKEN, TYPO, AMBIGUOUS = (
    EXAMPLES / f"{name}.txt" for name in ("6x6", "kenken", "typo", "ambiguous")
)
SIX_DIGITS = "12423572189681159639"
LEVELS = ("easy", "medium", "hard", "expert")
LAUNCHER = [sys.executable, str(ROOT / "kakuro_smt.py")]
slow = partial(pytest.param, marks=pytest.mark.slow)


def graded():
    return [json.loads(line) for line in (DATA / "graded.jsonl").read_text().splitlines()]


def needs(present, name):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}")


def program(name):
    needs(path := locate(name), f"the program {name}")
    return path


def launch(*words, **options):
    options = {"capture_output": True, "text": True, "timeout": 120, **options}
    return subprocess.run([*LAUNCHER, *map(str, words)], **options)


@contextmanager
def started(*words, **options):
    with subprocess.Popen([*LAUNCHER, *map(str, words)], **options) as child:
        try:
            yield child
        finally:
            child.kill()


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def digits(result):
    return "".join(str(digit) for _, _, digit in result.cells)


def hard_puzzle():
    """Keeps the encoding `int` and every baseline busy for minutes."""
    return dense_kakuro(45, 45, 10, 1)


def changed(puzzle, index, value):
    clues = list(puzzle.clues)
    clues[index] = clues[index]._replace(value=value)
    return replace(puzzle, clues=tuple(clues))


def transposed(puzzle):
    if isinstance(puzzle, ks.KenKen):
        cages = (c._replace(cells=tuple((y, x) for x, y in c.cells)) for c in puzzle.cages)
        return ks.KenKen(puzzle.size, tuple(cages))
    clues = (ks.Clue(c.y, c.x, "hv"[c.direction == "h"], c.value) for c in puzzle.clues)
    filled = frozenset((y, x) for x, y in puzzle.filled)
    givens = tuple((y, x, digit) for x, y, digit in puzzle.givens)
    return ks.Kakuro(puzzle.height, puzzle.width, filled, tuple(clues), givens)


def _kakuro_solutions(puzzle):
    clues = {clue[:3]: clue.value for clue in puzzle.clues}
    givens = {(x, y): [digit] for x, y, digit in puzzle.givens}
    board = {}

    def fits(x, y, direction, dx, dy):
        last, line = not puzzle.is_open((x + dx, y + dy)), []
        while (x, y) in board:
            line.append(board[x, y])
            x, y = x - dx, y - dy
        total = clues.get((x, y, direction))
        adds_up = total is None or (sum(line) == total if last else sum(line) < total)
        return adds_up and len(set(line)) == len(line)

    def fill(cells):
        if not cells:
            yield tuple(board.values())
            return
        for digit in givens.get(cell := cells[0], range(1, 10)):
            board[cell] = digit
            if fits(*cell, "h", 1, 0) and fits(*cell, "v", 0, 1):
                yield from fill(cells[1:])
        del board[cell]

    return fill(puzzle.cells)


def _results(values):
    results = {"+": sum(values), "*": prod(values)}
    if len(values) == 2:
        low, high = sorted(values)
        results |= {"-": high - low} | ({} if high % low else {"/": high // low})
    return results


def latin_squares(size):
    squares = [[]]
    for _ in range(size):
        squares = [
            [*square, row]
            for square in squares
            for row in permutations(range(1, size + 1))
            if all(a != b for other in square for a, b in zip(row, other))
        ]
    return squares


SQUARES = {size: latin_squares(size) for size in range(1, 5)}


def brute_force(puzzle):
    """Every solution, each as its digits row by row."""
    if isinstance(puzzle, ks.Kakuro):
        return _kakuro_solutions(puzzle)

    def holds(cage, square):
        results = _results([square[y][x] for x, y in cage.cells])
        return cage.target in (results.values() if cage.op in "?g" else [results.get(cage.op)])

    fitting = (s for s in SQUARES[puzzle.size] if all(holds(cage, s) for cage in puzzle.cages))
    return (tuple(digit for row in square for digit in row) for square in fitting)


@st.composite
def kakuros(draw, side=4, faults=True, extras=True):
    """With `faults` a clue may be wrong; with `extras` clues may be missing, and digits given."""
    width, height = (draw(st.integers(3, side)) for _ in range(2))
    rng = StableRandom(draw(st.integers(0, 10**6)))
    board = product(range(width), range(height))
    filled = {c for c in board if 0 in c or (c != (1, 1) and rng.below(5) == 0)}
    layout = ks.Kakuro(width, height, frozenset(filled), ())
    solution = random_digits(layout, rng)
    puzzle = with_clues(layout, solution)
    for _ in range(rng.pick([0, 0, 1, 2]) if faults else 0):
        index = rng.below(len(puzzle.clues))
        puzzle = changed(puzzle, index, max(1, puzzle.clues[index].value + rng.pick([-1, 1, 3])))
    if extras and rng.below(3) == 0:
        gone = rng.pick(puzzle.clues)
        puzzle = replace(puzzle, clues=tuple(clue for clue in puzzle.clues if clue != gone))
    if extras and rng.below(3) == 0:
        cell = rng.below(len(solution))
        digit = 1 + rng.below(9) if faults and rng.below(3) == 0 else solution[cell]
        puzzle = replace(puzzle, givens=((*puzzle.cells[cell], digit),))
    return puzzle


@st.composite
def kenkens(draw, faults=True):
    size = draw(st.sampled_from([1, 2, 3, 3, 4, 4, 4]))
    rng = StableRandom(draw(st.integers(0, 10**6)))
    square, free, cages = rng.pick(SQUARES[size]), sorted(product(range(size), repeat=2)), []
    while free:
        cells = [free.pop(0)]
        for _ in range(rng.pick([0, 1, 1, 1, 2, 3])):
            if near := [
                c for c in free if any(abs(c[0] - x) + abs(c[1] - y) == 1 for x, y in cells)
            ]:
                cells.append(free.pop(free.index(rng.pick(near))))
        op, target = rng.pick(list(_results([square[y][x] for x, y in cells]).items()))
        target += faults and rng.below(20) == 0
        cages.append(ks.Cage(target, "?" if rng.below(6) == 0 else op, tuple(cells)))
    return ks.KenKen(size, tuple(cages))


def puzzles(faults=True):
    return kakuros(faults=faults) | kenkens(faults=faults)
