/**
 * This is the Code mode, in which visitors write their own encoding. Their code runs only when they
 * press a button, and only in a worker.
 */

/** @import { Puzzle } from "../../../kakuro_smt/web/static/core/types.js" */
/** @import { Fault } from "./faults.js" */
/** @import { Result } from "./result.js" */
import { moveBy, select } from "../../../kakuro_smt/web/static/board/cursor.js";
import { byId, download, fill, html } from "../../../kakuro_smt/web/static/core/dom.js";
import { button, inputById, onClick } from "../../../kakuro_smt/web/static/core/dom.js";
import { host } from "../../../kakuro_smt/web/static/core/host.js";
import { isReadable } from "../../../kakuro_smt/web/static/core/puzzle.js";
import { Question } from "../../../kakuro_smt/web/static/core/question.js";
import { openReading } from "../../../kakuro_smt/web/static/core/session.js";
import { redraw, state } from "../../../kakuro_smt/web/static/core/state.js";
import { OURS, Race } from "../../../kakuro_smt/web/static/formula/race.js";
import { keepSpare } from "../backend.js";
import { printed } from "../printed.js";
import { code, drawDrafts, saveEdit } from "./drafts.js";
import { linesOf, printedParts } from "./faults.js";
import { described, drawResult, KINDS } from "./result.js";

const [limit, allRules] = ["code-limit", "code-all-rules"].map(inputById);

/** @type {Question<Result>} */
const solving = new Question("code-notices", () => [state.sheet.puzzle]);
/**
 * An audit's result outlasts a change of the board, so that a trap can be opened.
 *
 * @type {Question<Result>}
 */
const auditing = new Question("code-notices", () => []);
const race = new Race("code-lanes", "code-notices");

/** The board and the editor show this fault. @type {Fault | undefined} */
let shown;
/** @type {import("./editor.js").Editor | undefined} */
let editor;
let downloads = 0;
let printedHeading = "";

/** Downloads the editor, which is large and which most visitors never open. */
async function loadEditor() {
  keepSpare(); // a beginner's loop may well be endless
  // A browser remembers that a module has failed, so each attempt has an address of its own.
  const address = new URL(`editor.js#${++downloads}`, import.meta.url).href;
  const box = byId("editor");
  box.replaceChildren(html("p", { class: "row quiet" }, "Loading the editor…"));
  /** @type {typeof import("./editor.js") | null} */
  const module = await import(address).catch(() => null);
  if (module) {
    box.replaceChildren();
    editor = new module.Editor(box, code.value, saveEdit);
  } else {
    const words = "The editor could not be downloaded. Your code is kept.";
    const failure = html("span", { class: "failure", role: "alert" }, words);
    box.replaceChildren(html("p", { class: "row" }, failure, button("Try again", loadEditor)));
  }
}

/**
 * Shows a fault on the board, and marks its lines in the editor.
 *
 * @param {Fault | undefined} fault @param {string} ranCode
 */
function show(fault, ranCode) {
  shown = fault;
  // In code that has been edited since, the lines may have moved.
  if (ranCode === code.value) editor?.mark(fault ? linesOf(fault) : []);
  redraw();
}

/** Drops the earlier result. @returns {boolean} whether the limit is a valid number */
function clear() {
  for (const each of [solving, auditing, race]) each.drop();
  show(undefined, code.value);
  printed.text = "";
  return limit.reportValidity();
}

/**
 * Runs the code for one of the buttons, and shows the first fault that is found.
 *
 * @param {Question<Result>} question @param {string} path @param {object} options
 */
function run(question, path, options) {
  if (!clear()) return;
  printedHeading = question === auditing ? "Printed on the latest trap" : "Printed";
  question.ask(async (post) => {
    printed.text = ""; // "Try again" starts here
    const asked = { ...options, code: code.value, timeout: limit.valueAsNumber };
    /** @type {Result} */
    const result = { ...(await post(path, asked)), ...asked };
    show(result.faults[0], result.code);
    return result;
  });
}

/** @param {Puzzle["kind"]} kind */
const audit = (kind) => run(auditing, "page/own-audit", { kind, all_rules: allRules.checked });

function startRace() {
  const yours = { name: "yours", path: "page/own-race", options: { code: code.value } };
  printedHeading = "Printed";
  if (clear()) race.start([yours, ...OURS], limit.valueAsNumber);
}

/** @param {Result} result */
function resultParts(result) {
  const parts = described(result, async (fault) => {
    if (fault.puzzle) await openReading(fault.puzzle, { mode: state.mode });
    show(fault, result.code);
    byId("board").scrollIntoView({ block: "nearest" });
  });
  if (!result.kind) return parts;
  const other = result.kind === "kakuro" ? "kenken" : "kakuro";
  return [...parts, button(`Audit on ${KINDS[other]} too`, () => audit(other))];
}

host.modes.code = {
  key: moveBy,
  stroke: ([spot]) => select(spot),
  pad: () => [],
  takesAnyBoard: true,
  hidesWork: () => true, // or a Ctrl+Z that was meant for the code would take back a digit

  draw(overlay) {
    if (!downloads) loadEditor();
    editor?.show(code.value); // a button or another tab may have changed it
    const isUnfinished = !isReadable(state.sheet.puzzle);
    byId("code-unfinished").hidden = !isUnfinished;
    for (const id of ["code-solve", "code-race"]) inputById(id).disabled = isUnfinished;
    const result = solving.answer ?? auditing.answer;
    if (result) drawResult(overlay, result, shown, state.sheet.puzzle);
    fill("code-result", [result], () => (result ? resultParts(result) : []));
    byId("code-changed").hidden = !result || result.code === code.value;
    fill("code-printed", [printed.text], () => printedParts(printedHeading, printed.text));
    drawDrafts();
    race.draw();
  },
};

onClick("code-solve", () => run(solving, "page/own-solve", { puzzle: state.sheet.puzzle }));
onClick("code-audit", () => audit(state.sheet.puzzle.kind));
onClick("code-race", startRace);
onClick("code-download", () => download("encoding.py", code.value));
// A tab that was frozen, or in the browser's cache, may have missed the events of storage.
for (const name of ["pageshow", "visibilitychange", "focus"]) addEventListener(name, redraw);
