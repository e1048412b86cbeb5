/**
 * This module shows a step of reasoning on the board and in words, for hints and for the
 * walkthrough.
 */

/** @import { Cell, Overlay, Step } from "../core/types.js" */
import { bringIntoSight } from "../board/board.js";
import { select } from "../board/cursor.js";
import { html } from "../core/dom.js";
import { byCell, keyOf, gridOf } from "../core/puzzle.js";
import { state } from "../core/state.js";

/**
 * A stop is what one press of Next shows: the step with this `index` and, if that is a what-if,
 * this many of its `links`.
 *
 * @typedef {{index: number, links: number}} Stop
 */

/**
 * Lists the stops of some steps. A what-if has one for its supposition, and one for each link.
 *
 * @param {Step[]} steps @returns {Stop[]}
 */
export const stopsOf = (steps) =>
  steps.flatMap((step, index) => [step, ...step.links].map((_, links) => ({ index, links })));

/**
 * Returns the pencil marks that steps leave. A placed digit makes the earlier marks stale, so they
 * are dropped.
 *
 * @param {Step[]} steps
 */
export function marksAfter(steps) {
  /** @type {Record<string, number[]>} */
  let marks = {};
  for (const step of steps) {
    marks = step.placed.length ? {} : { ...marks, ...byCell(step.marks) };
    for (const entry of step.placed.length ? [] : step.removed) {
      marks[keyOf(entry)] = marks[keyOf(entry)].filter((digit) => digit !== entry[2]);
    }
  }
  return marks;
}

/**
 * Returns the pencil marks that are shown with one of the steps.
 *
 * @param {Step[]} steps @param {number} index
 */
export const marksAt = (steps, index) => ({
  ...marksAfter(steps.slice(0, index)),
  ...byCell(steps[index].marks),
});

/**
 * Tints the cells, and the clues whose runs lie among them.
 *
 * @param {Overlay} overlay @param {Cell[]} cells
 */
export function drawReason(overlay, cells) {
  const grid = gridOf(state.sheet.puzzle);
  const keys = new Set(cells.map(keyOf));
  for (const key of keys) overlay.tints[key] = "reason";
  for (const clue of grid.clues.keys()) {
    const [x, y, side] = clue.split(",");
    const length = grid.lengthAfter(Number(x), Number(y), side === "h" ? "h" : "v");
    const run = Array.from({ length }, (_, before) =>
      side === "h" ? `${Number(x) + before + 1},${y}` : `${x},${Number(y) + before + 1}`,
    );
    if (run.every((key) => keys.has(key))) overlay.clues[clue] = "doubt";
  }
}

/** Crosses out the pencil marks that a step removes. @param {Overlay} overlay @param {Step} step */
function strike(overlay, { removed }) {
  for (const entry of removed) {
    const key = keyOf(entry);
    if (overlay.marks[key]?.includes(entry[2])) (overlay.struck[key] ??= []).push(entry[2]);
  }
}

/**
 * Draws a step: it tints the cells of the reason, crosses out what goes, and writes in what is
 * placed.
 *
 * @param {Overlay} overlay @param {Step} step
 */
export function drawStep(overlay, step) {
  drawReason(overlay, step.cells);
  strike(overlay, step);
  for (const entry of step.placed) {
    overlay.digits[keyOf(entry)] = entry[2];
    overlay.tints[keyOf(entry)] = "step";
  }
}

/**
 * Draws a what-if's supposed digit and its first `count` links, each with its number.
 *
 * @param {Overlay} overlay @param {Step} step @param {number} count
 */
function drawLinks(overlay, { removed: [supposed], links }, count) {
  const whatIf = (overlay.whatIf = { [keyOf(supposed)]: { digit: supposed[2], links: "if" } });
  /** @param {string} key @param {string} number */
  const label = (key, number) => {
    const { digit = 0, links = "" } = whatIf[key] ?? {};
    whatIf[key] = { digit, links: links ? `${links},${number}` : number };
  };
  links.slice(0, count).forEach((link, index) => {
    strike(overlay, link);
    for (const key of new Set(link.removed.map(keyOf))) label(key, `${index + 1}`);
    for (const entry of link.placed) whatIf[keyOf(entry)].digit = entry[2];
  });
  const { cells } = links[count - 1] ?? { cells: [] };
  drawReason(overlay, cells);
  if (count < links.length) return;
  for (const cell of cells) overlay.tints[keyOf(cell)] = "wrong";
  const keys = cells.map(keyOf).reverse();
  label(keys.find((key) => !whatIf[key]) ?? keys[0], `${count}!`);
}

/** @param {Overlay} overlay @param {Step[]} steps @param {Stop} stop */
export function drawStop(overlay, steps, { index, links }) {
  const step = steps[index];
  Object.assign(overlay.marks, marksAt(steps, index));
  if (step.links.length) drawLinks(overlay, step, links);
  else drawStep(overlay, step);
}

/**
 * Moves the cursor to a step's conclusion, and shows as much as fits of what it looks at.
 *
 * @param {Step} step @param {Step[]} others steps that are shown with it
 */
export function lookAt({ placed, removed, cells }, others = []) {
  const [x, y] = placed[0] ?? removed[0] ?? cells[0];
  select({ x, y, side: "h" });
  bringIntoSight(
    others.flatMap((other) => other.cells),
    cells,
    [[x, y]],
  );
}

/** Returns a step's rule and its sentence. @param {Step} step */
export const worded = ({ rule, text }) => [html("span", { class: "rule" }, rule), " ", text];

/**
 * Returns the words of a step and of its links so far. The newest link is first, where a phone
 * shows it.
 *
 * @param {Step[]} steps @param {Stop} stop
 */
export function wordedStop(steps, { index, links }) {
  const step = steps[index];
  const items = step.links.slice(0, links).map((link) => html("li", {}, ...worded(link)));
  return [
    links > 0 && html("ol", { class: "links", reversed: "" }, ...items.reverse()),
    html("p", {}, ...worded(step)),
  ];
}
