/** This module shows the whole solution, either at once or step by step. */

/** @import { Overlay, Step } from "../core/types.js" */
/** @import { Stop } from "./steps.js" */
import { coordinates } from "../core/coordinates.js";
import { byId, fill, html, inputById, onClick } from "../core/dom.js";
import { byCell, keyOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { state, update } from "../core/state.js";
import { drawStop, lookAt, marksAt, stopsOf, wordedStop } from "./steps.js";
import { replaceWork } from "./work.js";

const NO_SOLUTION = "The puzzle has no solution. Edit shows which clue to re-check.";
const slider = inputById("step-number");
const about = () => [state.sheet, state.mode];

/** @type {Question<void>} */
const solution = new Question("solution-notices", about);
/** @type {Question<{status: string, steps: Step[]}>} */
const walk = new Question("solution-notices", () => [...about(), coordinates()]);

/** These are the stops of the walkthrough that is under way. @type {Stop[]} */
let stops = [];
const stop = () => stops[slider.valueAsNumber - 1];

/** Returns the steps up to the one that is shown. */
const taken = () => walk.answer?.steps.slice(0, stop().index + 1) ?? [];

export const isWalking = () => walk.answer !== null;

/** Each of these keys moves by this many stops. @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, " ": 1, Enter: 1 };

/**
 * Takes the keys during a walkthrough, so that none changes the hidden game.
 *
 * @param {string} key
 */
export function walkthroughKey(key) {
  if (key === "Escape") close();
  else if (key in MOVES) move(MOVES[key]);
  else if (key === "Home") move(-Number(slider.max));
  else if (key === "End") move(Number(slider.max));
  else return false;
  return true;
}

/**
 * Draws the present step in place of the player's digits, which stay as they are.
 *
 * @param {Overlay} overlay @returns {boolean} whether one is under way
 */
export function drawWalkthrough(overlay) {
  const steps = taken();
  const step = steps.at(-1);
  byId("walkthrough").hidden = !step;
  byId("playing").hidden = Boolean(step);
  if (!step) return false;
  overlay.digits = byCell(steps.slice(0, -1).flatMap((each) => each.placed));
  drawStop(overlay, steps, stop());
  const stopsShort = walk.answer?.status === "multiple" && step === walk.answer.steps.at(-1);
  fill("step", [stop()], () => [
    html("h2", {}, `Step ${steps.length} of ${walk.answer?.steps.length}`),
    ...wordedStop(steps, stop()),
    stopsShort && html("p", {}, "From here the puzzle has several solutions."),
  ]);
  return true;
}

onClick("solve", () =>
  solution.ask(async (post) => {
    const { status, cells } = await post("api/check", {
      puzzle: state.sheet.puzzle,
      presolve: true,
    });
    if (status === "none") throw new Error(NO_SOLUTION);
    replaceWork({ digits: byCell(cells) });
    if (status === "multiple") update({ warnings: ["This is one of several solutions."] });
  }),
);

onClick("walk", async () => {
  await walk.ask(async (post) => {
    const asked = { puzzle: state.sheet.puzzle, coordinates: coordinates() };
    const record = await post("page/board-steps", asked);
    if (record.status === "none") throw new Error(NO_SOLUTION);
    if (!record.steps.length)
      throw new Error("No step is certain: the puzzle has several solutions.");
    stops = stopsOf(record.steps);
    slider.max = `${stops.length}`;
    slider.value = "1";
    return record;
  });
  if (!walk.answer) return;
  move(0);
  byId("step-on").focus({ preventScroll: true });
});

/** @param {number} steps */
function move(steps) {
  slider.valueAsNumber += steps; // it stays between its ends
  const step = taken().at(-1);
  if (step) lookAt(step);
}

function close() {
  walk.drop();
  byId("board").focus({ preventScroll: true });
}

slider.addEventListener("input", () => move(0));
onClick("step-back", () => move(-1));
onClick("step-on", () => move(1));
onClick("walk-keep", () => {
  const steps = taken();
  const placed = byCell(steps.flatMap((step) => step.placed));
  const shown = marksAt(steps, steps.length - 1);
  for (const entry of steps[steps.length - 1].removed)
    shown[keyOf(entry)] &&= shown[keyOf(entry)].filter((digit) => digit !== entry[2]);
  const marks = Object.entries(shown).filter(([key, digits]) => digits?.length && !placed[key]);
  replaceWork({
    digits: { ...state.sheet.digits, ...placed },
    marks: { ...state.sheet.marks, ...Object.fromEntries(marks) },
  });
  close();
});
onClick("walk-close", close);
slider.addEventListener("keydown", ({ key }) => key === "Escape" && close());
onClick("clear", () => replaceWork({ digits: {}, marks: {} }));
