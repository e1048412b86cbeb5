/** These functions change a Kakuro. Each returns a new one, and leaves the old one as it was. */

/** @import { Cell, Entry, Kakuro, Spot } from "../core/types.js" */
import { keyOf, gridOf } from "../core/puzzle.js";

/**
 * Sets a clue. The value null takes it away.
 *
 * @param {Kakuro} puzzle @param {Spot} slot @param {number | null} value @returns {Kakuro}
 */
export function withClue(puzzle, { x, y, side }, value) {
  const others = puzzle.clues.filter((c) => c.x !== x || c.y !== y || c.direction !== side);
  return {
    ...puzzle,
    clues: value === null ? others : [...others, { x, y, direction: side, value }],
  };
}

/**
 * Sets a given. The digit 0 takes it away.
 *
 * @param {Kakuro} puzzle @param {Entry} given @returns {Kakuro}
 */
export function withGiven(puzzle, given) {
  const others = puzzle.givens.filter((other) => keyOf(other) !== keyOf(given));
  return { ...puzzle, givens: given[2] ? [...others, given] : others };
}

/**
 * Fills some cells, or opens them.
 *
 * @param {Kakuro} puzzle @param {Cell[]} cells @param {boolean} filled
 */
export function withBlocks(puzzle, cells, filled) {
  const changed = new Map(cells.map((cell) => [keyOf(cell), cell]));
  const others = puzzle.filled.filter((cell) => !changed.has(keyOf(cell)));
  return tidied({ ...puzzle, filled: filled ? [...others, ...changed.values()] : others });
}

/**
 * Removes the clues that have no run, and the givens that are in a block.
 *
 * @param {Kakuro} puzzle @returns {Kakuro}
 */
function tidied(puzzle) {
  const grid = gridOf(puzzle);
  const clues = puzzle.clues.filter(({ x, y, direction }) => grid.lengthAfter(x, y, direction));
  return { ...puzzle, clues, givens: puzzle.givens.filter(([x, y]) => grid.isOpen(x, y)) };
}
