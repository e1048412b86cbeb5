/**
 * This module shows what solving a board, or an audit, has found out about the visitor's encoding.
 */

/** @import { Entry, Overlay, Puzzle } from "../../../kakuro_smt/web/static/core/types.js" */
/** @import { Fault } from "./faults.js" */
import { button, counted, html } from "../../../kakuro_smt/web/static/core/dom.js";
import { byCell, fingerprint } from "../../../kakuro_smt/web/static/core/puzzle.js";
import { drawFault, printedParts, worded } from "./faults.js";

/**
 * @typedef {object} Result
 * @property {"solved" | "none" | "passed" | "failed"} status
 * @property {Fault[]} faults
 * @property {string} code the text that was run
 * @property {Puzzle} [puzzle] the board that was solved
 * @property {Entry[]} [cells] its solution
 * @property {Puzzle["kind"]} [kind] what was audited
 * @property {{name: string, traps: number, passed: number}[]} [topics]
 */

export const KINDS = { kakuro: "Kakuro", kenken: "KenKen" };

/** @param {Puzzle | undefined} a @param {Puzzle} b */
const isSame = (a, b) =>
  a !== undefined && fingerprint({ puzzle: a }) === fingerprint({ puzzle: b });

/**
 * Draws the solution or the fault, if it belongs to the puzzle that is open.
 *
 * @param {Overlay} overlay
 * @param {Result} result
 * @param {Fault | undefined} fault
 * @param {Puzzle} puzzle that is open
 */
export function drawResult(overlay, result, fault, puzzle) {
  if (!isSame(fault?.puzzle?.puzzle ?? result.puzzle, puzzle)) return;
  if (fault) drawFault(overlay, fault);
  else Object.assign(overlay.digits, byCell(result.cells ?? []));
}

/** @param {Result} result @param {(fault: Fault) => void} openTrap */
export function described(result, openTrap) {
  const { faults, topics } = result;
  const cards = faults.map((fault) =>
    html(
      "div",
      { class: "stack fault" },
      ...worded(fault),
      ...printedParts("Printed on this trap", fault.printed),
      fault.puzzle && button("Open the trap as a board", () => openTrap(fault)),
    ),
  );
  return [...(faults.length ? cards : goodNews(result)), topics && tried(topics)];
}

/** @param {Result} result */
function goodNews({ status, kind }) {
  const [heading, remark] = kind
    ? [`Passed the ${KINDS[kind]} traps`, "That is a test, and no proof."]
    : [
        status === "solved" ? "Solved, and verified" : "No solution, which is right",
        "On one board, other rules can cover for a weak one. Audit tries each rule alone.",
      ];
  return [html("h3", { class: "verdict good" }, heading), html("p", { class: "quiet" }, remark)];
}

/**
 * Returns the list of how many traps of each topic were passed.
 *
 * @param {NonNullable<Result["topics"]>} topics
 */
function tried(topics) {
  const total = topics.reduce((sum, { traps }) => sum + traps, 0);
  const passed = topics.reduce((sum, topic) => sum + topic.passed, 0);
  const rows = topics.map(({ name, traps, passed }) =>
    html("li", { class: passed < traps ? "failure" : undefined }, `${name}: ${passed} of ${traps}`),
  );
  return html(
    "details",
    {},
    html("summary", {}, `${passed} of ${counted(total, "trap")} passed`),
    html("ul", {}, ...rows),
  );
}
