/**
 * This module names cells as the user has chosen: (2,1), by x and y from 0, or r2c3, by row and
 * column from 1. The page names the cells in its own sentences with `cellName`, and sends
 * `coordinates()` with each request whose answer names any.
 */

import { Choice } from "./choice.js";
import { state } from "./state.js";

export const fromOne = new Choice("user", "rows-and-columns", false);

/** The choice holds only in Edit and Play. Formulas and code always name cells by x and y. */
const isFromOne = () => fromOne.value && (state.mode === "edit" || state.mode === "play");

/** Returns the coordinates in use, as the server's option of this name takes it. */
export const coordinates = () => (isFromOne() ? "rc" : "xy");

/** Returns the number of the row or column with this y or x. @param {number} index */
export const lineNumber = (index) => index + Number(isFromOne());

/** Returns a cell's name in a sentence. @param {number} x @param {number} y */
export const cellName = (x, y) => (isFromOne() ? `r${y + 1}c${x + 1}` : `(${x},${y})`);
