/** All that the page knows, and its history. Every change ends in one redrawing. */

/** @import { Picture, Puzzle, Sheet, Spot } from "./types.js" */
import { blankKakuro, sides } from "./puzzle.js";

const UNDO_STEPS = 500;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {Puzzle} puzzle @returns {Sheet} */
export const sheetOf = (puzzle) => ({ id: newId(), puzzle, digits: {}, marks: {}, confirmed: [] });

export const state = {
  sheet: sheetOf(blankKakuro(10, 10)),
  past: /** @type {Sheet[]} */ ([]),
  future: /** @type {Sheet[]} */ ([]),
  mode: /** @type {"edit" | "play" | "formula"} */ ("edit"),
  cursor: /** @type {Spot} */ ({ x: 1, y: 1, side: "h" }),
  /** The digits so far of a number that may go on. */
  typing: "",
  /** The cursor has just moved on by itself, so an Enter out of habit must not move it again. */
  movedOn: false,
  /** The cells of a drag that is under way. */
  stroke: /** @type {Spot[]} */ ([]),
  tool: /** @type {"blocks" | "clues"} */ ("blocks"),
  pencil: false,
  /** The picture that the sheet with this id was read from. */
  picture: /** @type {Picture & {id: string} | null} */ (null),
  /** What the reader said of the puzzle that was opened last. */
  warnings: /** @type {string[]} */ ([]),
};

/** @type {(() => void)[]} */
const listeners = [];
let due = false;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const listener of listeners) listener();
  });
}

/** Ends any number that was being typed. @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, { typing: "", movedOn: false }, changes);
  const { x, y, side } = state.cursor;
  const [width, height] = sides(state.sheet.puzzle);
  if (x >= width || y >= height) {
    state.cursor = { x: Math.min(x, width - 1), y: Math.min(y, height - 1), side };
  }
  redraw();
}

/** One step that can be undone; all the digits of a number are one. @param {Partial<Sheet>} changes */
export function change(changes) {
  const past = state.typing ? state.past : [...state.past, state.sheet].slice(-UNDO_STEPS);
  update({ sheet: { ...state.sheet, ...changes }, past, future: [], warnings: [] });
}

export function undo() {
  const sheet = state.past.at(-1);
  if (sheet)
    update({ sheet, past: state.past.slice(0, -1), future: [...state.future, state.sheet] });
}

export function redo() {
  const sheet = state.future.at(-1);
  if (sheet)
    update({ sheet, past: [...state.past, state.sheet], future: state.future.slice(0, -1) });
}
