/**
 * What the browser keeps: the latest sheets, the last steps of the history, and the last picture.
 *
 * Every later release must open what this one wrote. To change the shape, raise VERSION and
 * migrate in `read`. What a later release wrote is left as it is.
 */

/** @import { Sheet } from "./types.js" */
import { state } from "./state.js";

const KEY = "kakuro-smt";
const PICTURE_KEY = "kakuro-smt-picture";
const VERSION = 1;
const SHEETS = 50;
const UNDO_STEPS = 30;

/**
 * @typedef {object} Stored
 * @property {number} version
 * @property {Sheet[]} sheets the latest first
 * @property {Sheet[]} past before the first sheet
 * @property {Sheet[]} future
 * @property {typeof state.mode} mode
 */

/** @param {string} key */
function item(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null; // the browser forbids storage, or another program wrote this
  }
}

/** @param {string} key @param {object} value @returns {boolean} whether there was room */
function put(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify({ ...value, version: VERSION }));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Stored} */
export function read() {
  const stored = item(KEY);
  if (stored?.version === VERSION) return stored;
  return { version: VERSION, sheets: [], past: [], future: [], mode: "edit" };
}

/** @returns {typeof state.picture} */
export function readPicture() {
  const stored = item(PICTURE_KEY);
  return stored?.version === VERSION ? stored.picture : null;
}

/** Other tabs write too, so their sheets are read first. @returns {string} what went wrong */
export function save() {
  if (item(KEY)?.version > VERSION) return "A later release has saved here, so this one does not.";
  const { sheet, mode } = state;
  const sheets = [sheet, ...read().sheets.filter((other) => other.id !== sheet.id)].slice(
    0,
    SHEETS,
  );
  const [past, future] = [state.past, state.future].map((steps) => steps.slice(-UNDO_STEPS));
  if (put(KEY, { sheets, mode, past, future })) return "";
  if (put(KEY, { sheets, mode, past: [], future: [] })) return "";
  return "This browser cannot save the board. Export it before you leave.";
}

export const savePicture = () => put(PICTURE_KEY, { picture: state.picture });
