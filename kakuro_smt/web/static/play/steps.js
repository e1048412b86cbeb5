/** A step of reasoning, on the board and in words. */

/** @import { Look, Step } from "../core/types.js" */
import { bringIntoSight } from "../board/board.js";
import { select } from "../board/cursor.js";
import { html } from "../core/dom.js";
import { keyOf } from "../core/puzzle.js";
import { withSigns } from "../core/words.js";

/** Tints what it looks at, crosses out what it removes, and writes what it places. @param {Look} look @param {Step} step */
export function drawStep(look, { cells, removed, placed }) {
  for (const cell of cells) look.tints[keyOf(cell)] = "reason";
  for (const entry of removed) (look.struck[keyOf(entry)] ??= []).push(entry[2]);
  for (const entry of placed) {
    look.digits[keyOf(entry)] = entry[2];
    look.tints[keyOf(entry)] = "step";
  }
}

/** Moves the cursor there, and shows as much as fits of what the step looks at. @param {Step} step */
export function lookAt({ placed, removed, cells }) {
  const [x, y] = placed[0] ?? removed[0] ?? cells[0];
  select({ x, y, side: "h" });
  bringIntoSight(cells);
}

/** @param {Step} step */
export const worded = ({ rule, text }) => [
  html("span", { class: "rule" }, rule),
  " ",
  withSigns(text),
];
