/**
 * This module holds the page's state, which is mainly the open board and its history. Changes go
 * through `update` or `change`, and any number of them in one event lead to one redrawing.
 */

/** @import { Difference } from "./history.js" */
/** @import { Action, Puzzle, Sheet, Spot, Warning } from "./types.js" */
import { applied, differenceOf, fieldsOf, isMove, sharesField } from "./history.js";
import { blankKakuro, sides } from "./puzzle.js";

const UNDO_STEPS = 500;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * Returns a new sheet for a puzzle, with nothing written on it.
 *
 * @param {Puzzle} puzzle @returns {Sheet}
 */
export const sheetOf = (puzzle) => ({
  id: newId(),
  puzzle,
  digits: {},
  marks: {},
  confirmed: [],
  picture: "",
  lineChanges: [],
  transcript: null,
  cutCages: [],
});

export const state = {
  sheet: sheetOf(blankKakuro(10, 10)),
  past: /** @type {Difference[]} */ ([]),
  future: /** @type {Difference[]} */ ([]),
  mode: /** @type {"edit" | "play" | "formula"} */ ("edit"),
  cursor: /** @type {Spot} */ ({ x: 1, y: 1, side: "h" }),
  /** These are the digits so far of a number that is still being typed. */
  typing: "",
  /**
   * This is true if typing last moved the cursor, so that the next key continues what was typed.
   */
  movedOn: false,
  /** These are the cells of a drag that is under way. */
  stroke: /** @type {Spot[]} */ ([]),
  tool: /** @type {"blocks" | "clues"} */ ("blocks"),
  pencil: false,
  /** These are the warnings about the puzzle that was opened last. */
  warnings: /** @type {Warning[]} */ ([]),
  /**
   * This tells what the last action did that the user may not have meant, and offers a way back.
   */
  notice: /** @type {{text: string, action: Action} | null} */ (null),
  /** This says that the board could not be saved, or what was deleted to make room for it. */
  storageRemark: "",
};

/** @type {(() => void)[]} */
const listeners = [];
let due = false;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/** Calls the listeners once, when the current event has been handled. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const listener of listeners) listener();
  });
}

/**
 * Changes the state without a step of Undo. This ends any number that was being typed.
 *
 * @param {Partial<typeof state>} changes
 */
export function update(changes) {
  const leavesMode = changes.mode !== undefined && changes.mode !== state.mode;
  // In another mode, Undo would take back something else.
  if (leavesMode && state.notice?.action === UNDO) state.notice = null;
  Object.assign(state, { typing: "", movedOn: false }, changes);
  const { x, y, side } = state.cursor;
  const [width, height] = sides(state.sheet.puzzle);
  if (x >= width || y >= height) {
    state.cursor = { x: Math.min(x, width - 1), y: Math.min(y, height - 1), side };
  }
  redraw();
}

/**
 * Shows a notice with one button, until the board next changes.
 *
 * @param {string} text @param {Action} action
 */
export function notify(text, action) {
  state.notice = { text, action };
  redraw();
}

/** This holds the sheet and its history before the latest change, and the sheet after it. */
let latest = { before: state.sheet, past: state.past, after: state.sheet };

/** Changes the sheet, as one step that can be undone. @param {Partial<Sheet>} changes */
export function change(changes) {
  latest = { before: state.sheet, past: state.past, after: state.sheet };
  amendChange(changes);
}

/**
 * Does what `change` does, but makes all the digits of one number a single step.
 *
 * @param {Partial<Sheet>} changes
 */
export const changeByKey = (changes) => (state.typing ? amendChange(changes) : change(changes));

/**
 * Adds to the latest change, so that Undo takes back both at once.
 *
 * @param {Partial<Sheet>} changes @returns {void}
 */
export function amendChange(changes) {
  if (latest.after !== state.sheet) return change(changes);
  const sheet = { ...state.sheet, ...changes };
  const made = differenceOf(sheet, state.sheet);
  if (!made) return update({});
  const step = differenceOf(sheet, latest.before);
  const past = step ? [...latest.past, step].slice(-UNDO_STEPS) : latest.past;
  latest.after = sheet;
  update({ sheet, past, future: futureAfter(made), warnings: [], notice: null });
}

/**
 * Returns the steps that can still be redone after a new one was `made`. A move ends the Redo of
 * moves, and an edit that of edits. The steps that built on those are dropped too.
 *
 * @param {Difference} made
 */
function futureAfter(made) {
  const outdated = new Set(fieldsOf(made));
  const kept = [];
  for (const step of [...state.future].reverse()) {
    const isOutdated = isMove(step) === isMove(made) || fieldsOf(step).some((f) => outdated.has(f));
    if (isOutdated) for (const field of fieldsOf(step)) outdated.add(field);
    else kept.unshift(step);
  }
  return kept;
}

/**
 * Returns whether the mode shows what a step changes. Edit shows digits only beside a picture.
 *
 * @param {Difference} step
 */
function isShown(step) {
  if (state.mode === "edit") return !isMove(step) || state.sheet.picture !== "";
  return state.mode === "play" && isMove(step);
}

/**
 * Returns the index of the step that Undo or Redo takes next, or -1. Play takes only moves and Edit
 * only edits, so neither erases work that is out of sight. An edit that moved the player's digits,
 * such as a new row, is tied to the moves around it: Play stops at it, and Edit takes those moves
 * first.
 *
 * @param {Difference[]} steps
 */
function nextStep(steps) {
  const index = steps.findLastIndex(isShown);
  const isTied =
    index >= 0 && steps.slice(index + 1).some((step) => sharesField(step, steps[index]));
  if (!isTied) return index;
  return state.mode === "edit" ? steps.length - 1 : -1;
}

/** @type {((before: Sheet, isUndo: boolean) => void)[]} */
const undoListeners = [];

/** @param {(typeof undoListeners)[0]} listener is called after each Undo and Redo */
export const onUndoOrRedo = (listener) => undoListeners.push(listener);

/**
 * Takes the next step of one list, and adds its reverse to the other.
 *
 * @param {"past" | "future"} from @param {"past" | "future"} to
 */
function takeStep(from, to) {
  const index = nextStep(state[from]);
  if (index < 0) return;
  const before = state.sheet;
  const sheet = applied(before, state[from][index]);
  const back = differenceOf(sheet, before);
  update({
    sheet,
    [from]: state[from].toSpliced(index, 1),
    [to]: [...state[to], back],
    notice: null,
  });
  for (const listener of undoListeners) listener(before, from === "past");
}

export const undo = () => takeStep("past", "future");
export const redo = () => takeStep("future", "past");
export const canUndo = () => nextStep(state.past) >= 0;
export const canRedo = () => nextStep(state.future) >= 0;

/** This action lets a notice take back the latest change. @type {Action} */
export const UNDO = { label: "Take it back", run: undo };
