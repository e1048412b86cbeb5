/** How cells are named: (x,y) from 0, as the package does, or r2c3, by row and column from 1. */

import { Choice } from "./choice.js";

export const fromOne = new Choice("user", "rows-and-columns", false);

/** The number of the row or column with this y or x. @param {number | string} index */
export const lineNumber = (index) => Number(index) + Number(fromOne.value);

/** One of the package's sentences about cells, rows and columns. @param {string} text */
export function respelled(text) {
  if (!fromOne.value) return text;
  return text
    .replace(/\((\d+),(\d+)\)/g, (_, x, y) => `r${lineNumber(y)}c${lineNumber(x)}`)
    .replace(/\b(row|column) (\d+)\b/gi, (_, line, index) => `${line} ${lineNumber(index)}`);
}
