/** These functions change a KenKen. Each returns a new one, and leaves the old one as it was. */

/** @import { Cage, Cell, KenKen } from "../core/types.js" */
import { keyOf, gridOf } from "../core/puzzle.js";

/** This gives the operator that each key types. @type {Record<string, string>} */
export const OPERATORS = {
  "+": "+", "-": "-", "−": "-", "*": "*", x: "*", X: "*", "×": "*", "/": "/", ":": "/", "÷": "/", "?": "?",
}; // prettier-ignore

/**
 * Returns the cage of a cell, or a new cage of that cell alone.
 *
 * @param {KenKen} puzzle @param {Cell} cell @returns {Cage}
 */
export const cageAt = (puzzle, cell) =>
  gridOf(puzzle).cages.get(keyOf(cell)) ?? { target: null, op: "", cells: [cell] };

/**
 * Sorts a cage's cells, and makes it a given exactly if it has one cell.
 *
 * @param {Cage} cage @returns {Cage}
 */
function fitted({ target, op, cells }) {
  const distinct = [...new Map(cells.map((cell) => [keyOf(cell), cell])).values()];
  distinct.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  if (distinct.length === 1) return { target, op: "g", cells: distinct };
  return { target, op: op === "g" ? "" : op, cells: distinct };
}

/**
 * Keeps only some cells in their cages. A cage that shrinks to one cell goes, or its target would
 * become a given.
 *
 * @param {KenKen} puzzle @param {(cell: Cell) => boolean} stays @returns {KenKen}
 */
function withOnly(puzzle, stays) {
  const cages = puzzle.cages.flatMap((cage) => {
    const cells = cage.cells.filter(stays);
    if (cells.length === cage.cells.length) return [cage];
    return cells.length > 1 ? [{ ...cage, cells }] : [];
  });
  return { ...puzzle, cages };
}

/** Takes cells out of their cages. @param {KenKen} puzzle @param {Cell[]} cells */
export function without(puzzle, cells) {
  const taken = new Set(cells.map(keyOf));
  return withOnly(puzzle, (cell) => !taken.has(keyOf(cell)));
}

/**
 * Adds a cage, which takes its cells from the cages that had them.
 *
 * @param {KenKen} puzzle @param {Cage} cage @returns {KenKen}
 */
export const withCage = (puzzle, cage) => ({
  ...puzzle,
  cages: [...without(puzzle, cage.cells).cages, fitted(cage)],
});

/** @param {KenKen} puzzle @param {number} size */
export const resized = (puzzle, size) =>
  withOnly({ ...puzzle, size }, (cell) => Math.max(...cell) < size);
