/** Steps of reasoning, on the board and in words. */

/** @import { Cell, Look, Step } from "../core/types.js" */
import { bringIntoSight } from "../board/board.js";
import { select } from "../board/cursor.js";
import { html } from "../core/dom.js";
import { byCell, keyOf, planOf } from "../core/puzzle.js";
import { state } from "../core/state.js";

/**
 * What is shown at one time: a step, or a what-if as far as one of its links.
 * @typedef {{index: number, links: number}} Stop
 */

/** A what-if stops at its supposition, and then at each link. @param {Step[]} steps @returns {Stop[]} */
export const stopsOf = (steps) =>
  steps.flatMap((step, index) => [step, ...step.links].map((_, links) => ({ index, links })));

/** Returns the pencil marks that steps leave. A placed digit makes the earlier marks stale, so they are dropped. @param {Step[]} steps */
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

/** The pencil marks that are shown with one of the steps. @param {Step[]} steps @param {number} index */
export const marksAt = (steps, index) => ({
  ...marksAfter(steps.slice(0, index)),
  ...byCell(steps[index].marks),
});

/** Tints the cells, and the clues whose runs lie among them. @param {Look} look @param {Cell[]} cells */
export function drawReason(look, cells) {
  const plan = planOf(state.sheet.puzzle);
  const keys = new Set(cells.map(keyOf));
  for (const key of keys) look.tints[key] = "reason";
  for (const clue of plan.clues.keys()) {
    const [x, y, side] = clue.split(",");
    const length = plan.lengthAfter(Number(x), Number(y), side === "h" ? "h" : "v");
    const run = Array.from({ length }, (_, before) =>
      side === "h" ? `${Number(x) + before + 1},${y}` : `${x},${Number(y) + before + 1}`,
    );
    if (run.every((key) => keys.has(key))) look.clues[clue] = "doubt";
  }
}

/** Crosses out those of its candidates that are pencilled in. @param {Look} look @param {Step} step */
function strike(look, { removed }) {
  for (const entry of removed) {
    const key = keyOf(entry);
    if (look.marks[key]?.includes(entry[2])) (look.struck[key] ??= []).push(entry[2]);
  }
}

/** Shows what it looks at, crosses out what it removes, and writes what it places. @param {Look} look @param {Step} step */
export function drawStep(look, step) {
  drawReason(look, step.cells);
  strike(look, step);
  for (const entry of step.placed) {
    look.digits[keyOf(entry)] = entry[2];
    look.tints[keyOf(entry)] = "step";
  }
}

/** The supposed digit and the first links, each with its number. @param {Look} look @param {Step} step @param {number} count */
function drawLinks(look, { removed: [supposed], links }, count) {
  const whatIf = (look.whatIf = { [keyOf(supposed)]: { digit: supposed[2], links: "if" } });
  /** @param {string} key @param {string} number */
  const label = (key, number) => {
    const { digit = 0, links = "" } = whatIf[key] ?? {};
    whatIf[key] = { digit, links: links ? `${links},${number}` : number };
  };
  links.slice(0, count).forEach((link, index) => {
    strike(look, link);
    for (const key of new Set(link.removed.map(keyOf))) label(key, `${index + 1}`);
    for (const entry of link.placed) whatIf[keyOf(entry)].digit = entry[2];
  });
  const { cells } = links[count - 1] ?? { cells: [] };
  drawReason(look, cells);
  if (count < links.length) return;
  for (const cell of cells) look.tints[keyOf(cell)] = "wrong";
  const keys = cells.map(keyOf).reverse();
  label(keys.find((key) => !whatIf[key]) ?? keys[0], `${count}!`);
}

/** @param {Look} look @param {Step[]} steps @param {Stop} stop */
export function drawStop(look, steps, { index, links }) {
  const step = steps[index];
  Object.assign(look.marks, marksAt(steps, index));
  if (step.links.length) drawLinks(look, step, links);
  else drawStep(look, step);
}

/** Moves the cursor to a step's conclusion, and shows as much as fits of what it looks at. @param {Step} step @param {Step[]} others steps that are shown with it */
export function lookAt({ placed, removed, cells }, others = []) {
  const [x, y] = placed[0] ?? removed[0] ?? cells[0];
  select({ x, y, side: "h" });
  bringIntoSight(
    others.flatMap((other) => other.cells),
    cells,
    [[x, y]],
  );
}

/** @param {Step} step */
export const worded = ({ rule, text }) => [html("span", { class: "rule" }, rule), " ", text];

/** The step, and its links as far as the stop. The newest is first, where a phone shows it. @param {Step[]} steps @param {Stop} stop */
export function wordedStop(steps, { index, links }) {
  const step = steps[index];
  const items = step.links.slice(0, links).map((link) => html("li", {}, ...worded(link)));
  return [
    links > 0 && html("ol", { class: "links", reversed: "" }, ...items.reverse()),
    html("p", {}, ...worded(step)),
  ];
}
