/** This module moves the cursor, which is in a cell or on one of a block's two clues. */

/** @import { Cell, Spot } from "../core/types.js" */
import { gridOf } from "../core/puzzle.js";
import { state, update } from "../core/state.js";

/** @type {Record<string, Cell>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {string} key */
export const isErasing = (key) => key === "Backspace" || key === "Delete";

/** @param {string} key */
export const isNumber = (key) => /^[0-9]+$/.test(key);

/**
 * Moves the cursor to a spot. In a block with one clue, either half selects that clue.
 *
 * @param {Spot} spot
 */
export function select({ x, y, side }) {
  const other = side === "h" ? "v" : "h";
  const grid = gridOf(state.sheet.puzzle);
  const onlyOther = !grid.lengthAfter(x, y, side) && grid.lengthAfter(x, y, other);
  update({ cursor: { x, y, side: onlyOther ? other : side } });
}

/**
 * Moves the cursor by one cell, if the key is an arrow.
 *
 * @param {string} key @returns {boolean} whether it is an arrow
 */
export function moveBy(key) {
  if (!(key in ARROWS)) return false;
  const [dx, dy] = ARROWS[key];
  const [x, y] = [state.cursor.x + dx, state.cursor.y + dy];
  const nearSide = dx > 0 || dy < 0 ? "v" : "h";
  if (gridOf(state.sheet.puzzle).has(x, y)) select({ x, y, side: nearSide });
  return true;
}
