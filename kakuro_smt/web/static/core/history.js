/**
 * This module computes the steps of Undo and Redo. A step holds only what differs between two
 * sheets, so that a board's whole history is small enough to be saved with every move.
 */

/** @import { Sheet } from "./types.js" */

/**
 * A difference says how to rewrite the JSON of each field that has changed: keep so many characters
 * at the start and at the end, and put this text between them. From [1,2,3] to [1,7,3] that is 3, 3
 * and "7".
 *
 * @typedef {Record<string, [number, number, string]>} Difference
 */

/** @param {string} from @param {string} to @returns {[number, number, string]} */
function rewriting(from, to) {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from[start] === to[start]) start++;
  while (start + end < shorter && from.at(-1 - end) === to.at(-1 - end)) end++;
  return [start, end, to.slice(start, to.length - end)];
}

/**
 * Returns the step that turns one sheet into the other.
 *
 * @param {Sheet} from @param {Sheet} to @returns {Difference | null} null if they are equal
 */
export function differenceOf(from, to) {
  /** @type {Difference} */
  const difference = {};
  for (const field of /** @type {(keyof Sheet)[]} */ (Object.keys(to))) {
    if (field === "id" || from[field] === to[field]) continue;
    const [before, after] = [JSON.stringify(from[field]), JSON.stringify(to[field])];
    if (before !== after) difference[field] = rewriting(before, after);
  }
  return Object.keys(difference).length ? difference : null;
}

/** @param {Difference} step */
export const fieldsOf = (step) => Object.keys(step);

/**
 * Returns whether two steps change a common field. If they do not, they can be taken in either
 * order.
 *
 * @param {Difference} a @param {Difference} b
 */
export const sharesField = (a, b) => fieldsOf(a).some((field) => field in b);

/**
 * Returns whether a step is a move, which changes only a player's digits and marks. Any other step
 * is an edit.
 *
 * @param {Difference} step
 */
export const isMove = (step) =>
  fieldsOf(step).every((field) => ["digits", "marks"].includes(field));

/**
 * Returns the sheet after a step.
 *
 * @param {Sheet} sheet @param {Difference} difference @returns {Sheet}
 */
export function applied(sheet, difference) {
  const fields = Object.entries(difference).map(([field, [start, end, middle]]) => {
    const text = JSON.stringify(sheet[/** @type {keyof Sheet} */ (field)]);
    return [field, JSON.parse(text.slice(0, start) + middle + text.slice(text.length - end))];
  });
  return { ...sheet, ...Object.fromEntries(fields) };
}
