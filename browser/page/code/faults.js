/** This module shows a fault of the visitor's encoding: in words, on the board, and in the code. */

/** @import { Cell, Entry, Overlay, Reading } from "../../../kakuro_smt/web/static/core/types.js" */
import { html, sentence } from "../../../kakuro_smt/web/static/core/dom.js";
import { byCell, keyOf } from "../../../kakuro_smt/web/static/core/puzzle.js";

/**
 * @typedef {object} Fault
 * @property {string} fault its kind, such as "too weak"
 * @property {string} message the first line says what is wrong, and the others show it
 * @property {number | null} line
 * @property {string | null} [cause] the mistake in the code, if it is known
 * @property {string} [printed] what the code prints on the trap
 * @property {Reading} [puzzle] the trap that shows it
 * @property {Entry[]} [digits] a wrong model, or the solution that is ruled out
 * @property {{text: string, cells: Cell[]}[]} [violations]
 * @property {{term: string, line: number | null}[]} [constraints] those that rule it out
 */

/** @type {Record<string, string>} */
const HEADINGS = {
  "too weak": "Too weak: a model breaks a rule",
  "too strong": "Too strong: a solution is ruled out",
  crash: "The code fails",
};

/**
 * Returns the lines of the code that a fault points at.
 *
 * @param {Fault} fault @returns {number[]}
 */
export const linesOf = ({ line, constraints = [] }) =>
  [line, ...constraints.map((constraint) => constraint.line)].filter((each) => each !== null);

/** @param {Fault} fault */
export function worded({ fault, message, cause, line, violations = [], constraints = [] }) {
  const shown = violations.length
    ? html("p", { class: "message" }, sentence(violations[0].text))
    : html("p", { class: constraints.length ? "terms" : "message" }, message);
  return [
    html("h3", { class: "verdict bad" }, HEADINGS[fault] ?? sentence(fault)),
    shown,
    cause && html("p", {}, sentence(`The cause${line ? `, in line ${line}` : ""}: ${cause}`)),
  ];
}

/** Returns what the code printed, under a heading. @param {string} heading @param {string} text */
export function printedParts(heading, text = "") {
  if (!text) return [];
  const box = html("pre", { class: "printed", tabindex: 0, "aria-label": heading }, text);
  return [html("p", { class: "quiet" }, `${heading}:`), box];
}

/**
 * Draws a fault's digits, and tints the cells of its broken rule or of its constraints.
 *
 * @param {Overlay} overlay @param {Fault} fault
 */
export function drawFault(overlay, { digits = [], violations = [], constraints = [] }) {
  Object.assign(overlay.digits, byCell(digits));
  for (const cell of violations[0]?.cells ?? []) overlay.tints[keyOf(cell)] = "wrong";
  for (const { term } of constraints) {
    for (const [, x, y] of term.matchAll(/\bc_(\d+)_(\d+)\b/g))
      overlay.tints[`${x},${y}`] = "reason";
  }
}
