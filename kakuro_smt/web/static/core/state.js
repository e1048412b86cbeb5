/** The open board with its history, and all else that the page knows. Every change ends in one redrawing. */

/** @import { Difference } from "./history.js" */
/** @import { Puzzle, Sheet, Spot } from "./types.js" */
import { applied, differenceOf } from "./history.js";
import { blankKakuro, sides } from "./puzzle.js";

const UNDO_STEPS = 500;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {Puzzle} puzzle @returns {Sheet} */
export const sheetOf = (puzzle) => ({
  id: newId(),
  puzzle,
  digits: {},
  marks: {},
  confirmed: [],
  picture: "",
});

export const state = {
  sheet: sheetOf(blankKakuro(10, 10)),
  past: /** @type {Difference[]} */ ([]),
  future: /** @type {Difference[]} */ ([]),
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
  /** What the reader said of the puzzle that was opened last. */
  warnings: /** @type {string[]} */ ([]),
  /** Set where earlier work was opened in place of a file or a link: opens that as it is. */
  openAfresh: /** @type {(() => void) | null} */ (null),
  /** That the board could not be saved, or what had to go so that it could. */
  storageRemark: "",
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

/** The sheet before the number that is being typed, and the history that led to it. */
let before = { sheet: state.sheet, past: state.past };

/** One step that can be undone. @param {Partial<Sheet>} changes */
export function change(changes) {
  before = { sheet: state.sheet, past: state.past };
  amend(changes);
}

/** As `change`, but all the digits of a number are one step. @param {Partial<Sheet>} changes */
export const changeByKey = (changes) => (state.typing ? amend(changes) : change(changes));

/** @param {Partial<Sheet>} changes */
function amend(changes) {
  const sheet = { ...state.sheet, ...changes };
  if (!differenceOf(sheet, state.sheet)) return update({});
  const step = differenceOf(sheet, before.sheet);
  const past = step ? [...before.past, step].slice(-UNDO_STEPS) : before.past;
  update({ sheet, past, future: [], warnings: [], openAfresh: null });
}

/** @param {"past" | "future"} from @param {"past" | "future"} to */
function travel(from, to) {
  const step = state[from].at(-1);
  if (!step) return;
  const sheet = applied(state.sheet, step);
  const back = differenceOf(sheet, state.sheet);
  update({ sheet, [from]: state[from].slice(0, -1), [to]: [...state[to], back] });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
