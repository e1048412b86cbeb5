/**
 * This module gives hints in three sizes: whether all is right so far, where to look, and the step
 * itself.
 */

/** @import { Cell, Overlay, Step } from "../core/types.js" */
/** @import { Stop } from "./steps.js" */
import { bringIntoSight } from "../board/board.js";
import { Choice } from "../core/choice.js";
import { cellName, coordinates } from "../core/coordinates.js";
import {
  button,
  byId,
  counted,
  fill,
  html,
  inputById,
  onClick,
  revealInPanel,
  sentence,
  withFullStop,
} from "../core/dom.js";
import { byCell, keyOf, listed, gridOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { change, state } from "../core/state.js";
import {
  drawReason,
  drawStep,
  drawStop,
  lookAt,
  marksAfter,
  stopsOf,
  worded,
  wordedStop,
} from "./steps.js";
import { fillsSingles, writtenDigits } from "./work.js";

/**
 * @typedef {object} Hint
 * @property {string} reveal
 * @property {Cell} [at] the cell that was asked about
 * @property {string} coordinates those in which its sentences name cells
 * @property {string} status
 * @property {Step[]} steps
 * @property {Step[]} premises
 * @property {{cells: Cell[]}[]} where
 * @property {number | null} distance how many steps it takes to fill the cell `at`
 * @property {string} [message]
 */

const REVEALS = ["check", "where", "step"];
/** A hint with more premises than this shows them one at a time. */
const LISTED_PREMISES = 5;
const withMarks = new Choice("board", "with-marks", true);

/** @type {Question<Hint>} */
const hint = new Question("hint-notices", () => [
  state.sheet,
  state.mode,
  withMarks.value,
  fillsSingles.value,
]);
/** This is the number of the stop that is shown, from 1, or 0 while the whole hint is shown. */
let shown = 0;

/** @param {Hint} given */
const chainOf = ({ premises, steps }) => [...premises, ...steps];

/**
 * Asks for a hint of one size, or for the way to the cell `at`.
 *
 * @param {string} reveal @param {Cell} [at]
 */
function ask(reveal, at) {
  const { puzzle, marks } = state.sheet;
  const digits = writtenDigits();
  const pencilled = listed(puzzle, withMarks.value ? marks : {}).filter(
    (entry) => !digits[keyOf(entry)],
  );
  const mine = { cells: listed(puzzle, digits), marks: pencilled };
  hint.ask(async (post) => {
    if (at && !gridOf(puzzle).isOpen(...at)) throw new Error("Select an empty cell first.");
    const request = { reveal, at, coordinates: coordinates() };
    const record = await post("page/board-hint", { puzzle, state: mine, ...request });
    /** @type {Hint} */
    const given = { ...record, ...request };
    shown = 0;
    if (given.steps.length) lookAt(given.steps[0], given.premises);
    else bringIntoSight(given.where.flatMap(({ cells }) => cells));
    return given;
  });
}

/** Gives the next size of hint. After the last size, it writes the step in. */
export function nextHint() {
  const given = hint.answer;
  if (given?.reveal === "step") take(given);
  else ask(REVEALS[REVEALS.indexOf(given?.reveal ?? "") + 1]);
}

export const closeHint = () => hint.drop();

/**
 * Moves through a hint's stops. After the last one, the whole hint is shown again.
 *
 * @param {number} stops
 */
function move(stops) {
  const chain = hint.answer ? chainOf(hint.answer) : [];
  const all = stopsOf(chain);
  shown = (shown + stops + all.length + 1) % (all.length + 1);
  const stop = all[shown - 1];
  if (stop) lookAt(chain[stop.index], chain[stop.index].links.slice(0, stop.links).slice(-1));
  else if (hint.answer?.steps.length) lookAt(hint.answer.steps[0], hint.answer.premises);
}

/**
 * Shows Back and Next in place of the buttons that ask for a hint, so that nothing below them
 * moves.
 *
 * @param {Step[]} chain @param {Stop | undefined} stop @param {boolean} isNeeded
 */
function drawStepper(chain, stop, isNeeded) {
  const [going, coming] = isNeeded
    ? ["hint-asking", "hint-stepper"]
    : ["hint-stepper", "hint-asking"];
  const hadFocus = byId(going).contains(document.activeElement);
  byId(going).hidden = true;
  byId(coming).hidden = false;
  if (hadFocus) byId(isNeeded ? "hint-on" : "board").focus({ preventScroll: true });
  byId("hint-stop").textContent = stop
    ? `Step ${stop.index + 1} of ${chain.length}${stop.links ? `, link ${stop.links}` : ""}`
    : counted(chain.length, "step");
}

/** @param {Overlay} overlay */
export function drawHint(overlay) {
  if (hint.answer && hint.answer.coordinates !== coordinates())
    ask(hint.answer.reveal, hint.answer.at);
  const given = hint.answer;
  const chain = given ? chainOf(given) : [];
  const stops = stopsOf(chain);
  const stop = stops[shown - 1];
  inputById("with-marks").checked = withMarks.value;
  drawStepper(chain, stop, stops.length > 1);
  const isNew = fill("hint", [given, shown], () => (given ? described(given, stop) : []));
  if (isNew && given) revealInPanel("hint-card");
  if (!given || given.reveal === "check") return;
  for (const [key, tint] of Object.entries(overlay.tints))
    if (tint === "run") delete overlay.tints[key];
  overlay.clues = {};
  if (stop) drawStop(overlay, chain, stop);
  else drawWhole(overlay, given);
  if (given.at && given.steps.length) overlay.tints[keyOf(given.at)] ??= "doubt";
}

/**
 * Draws a whole hint on the board, with the pencil marks that its premises leave.
 *
 * @param {Overlay} overlay @param {Hint} given
 */
function drawWhole(overlay, { status, where, premises, steps: [step] }) {
  for (const { cells } of [...where, ...premises]) drawReason(overlay, cells);
  if (!step) return;
  Object.assign(overlay.marks, marksAfter(premises), byCell(step.marks));
  if (status === "wrong") overlay.tints[keyOf(step.cells[0])] = "wrong";
  else drawStep(overlay, step);
}

/**
 * Returns the words and the button of a hint, or of one of its stops.
 *
 * @param {Hint} given @param {Stop} [stop]
 */
function described(given, stop) {
  if (given.status === "none") {
    return [
      html(
        "p",
        { class: "failure" },
        "The puzzle has no solution. Edit shows which clue to re-check.",
      ),
    ];
  }
  const [step] = given.steps;
  const isWrong = given.status === "wrong";
  // A message that gives a distance starts with the cell's name, such as r2c3, which has no capital.
  const message =
    given.message && (given.distance === null ? sentence : withFullStop)(given.message);
  const remark = message && html("p", { class: isWrong ? "failure" : undefined }, message);
  if (!step) return [remark];
  const isGiven = isWrong && !gridOf(state.sheet.puzzle).isFree(...step.cells[0]);
  // The button stands above the words, whose length would move it from one hint to the next.
  const taking =
    !isGiven &&
    button(isWrong ? "Erase it" : "Write it in", () => take(given), { class: "primary" });
  if (stop) return [taking, ...wordedStop(chainOf(given), stop)];
  const premises = given.premises.length > LISTED_PREMISES ? [] : given.premises;
  const isStepwise =
    premises.length < given.premises.length || chainOf(given).some((each) => each.links.length);
  return [
    taking,
    step.placed.length > 0 && html("p", { class: "answer" }, answerOf(step)),
    !isWrong && remark,
    premises.length > 0 &&
      html("ol", { class: "premises" }, ...premises.map((each) => html("li", {}, ...worded(each)))),
    html("p", {}, ...worded(step)),
    isStepwise && html("p", { class: "quiet" }, "Next takes you through the steps that lead here."),
  ];
}

/**
 * Returns the digits that a step places. They are shown before the reasons, which may not all fit
 * on a phone.
 *
 * @param {Step} step
 */
const answerOf = ({ placed }) =>
  placed.map(([x, y, digit]) => `${cellName(x, y)} is ${digit}.`).join(" ");

/**
 * Writes a hint in. If it was asked for a cell that is still empty, the next hint follows at once.
 *
 * @param {Hint} given
 */
function take({ status, at, premises, steps: [step] }) {
  if (!step) return;
  const digits = { ...state.sheet.digits, ...byCell(step.placed) };
  const marks = { ...state.sheet.marks, ...(withMarks.value ? marksAfter(premises) : {}) };
  if (status === "wrong")
    delete (step.rule === "wrong marks" ? marks : digits)[keyOf(step.cells[0])];
  change({ digits, marks });
  if (at && !digits[keyOf(at)]) ask("step", at);
}

for (const reveal of REVEALS) onClick(`hint-${reveal}`, () => ask(reveal));
onClick("hint-at", () => {
  ask("step", [state.cursor.x, state.cursor.y]);
  byId("hint-card").scrollIntoView({ block: "nearest" });
});
onClick("hint-close", closeHint);
onClick("hint-back", () => move(-1));
onClick("hint-on", () => move(1));
onClick("with-marks", () => (withMarks.value = !withMarks.value));
