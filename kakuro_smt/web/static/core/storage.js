/**
 * This module reads and writes the browser's local storage, which has the items below. Pictures are
 * too large for it, and are kept by pictures.js.
 *
 *     kakuro-smt                      the version
 *     kakuro-smt/board/ID             a Board
 *     kakuro-smt/choice/OWNER/NAME    a choice; its owner is a board's id, or "user"
 *
 * Each has an item of its own, so a tab writes only what was changed in it.
 *
 * Every later release must open what this one wrote. A field that a stored sheet lacks has its value
 * from `sheetOf`. For any other change of shape, raise VERSION and add to migration.js.
 * What a later release wrote is left as it is.
 */

/** @import { Board } from "./types.js" */
import { nameOf } from "./puzzle.js";
import { redraw, sheetOf, state } from "./state.js";

export const ROOT = "kakuro-smt";
export const VERSION = 2;
const BOARD = `${ROOT}/board/`;
const CHOICE = `${ROOT}/choice/`;

const LATER = "A later release has saved here, so this one does not.";
const REFUSED = "This browser cannot save the board. Export it before you leave.";

/**
 * Returns the value of a stored item, or null if there is none that can be read.
 *
 * @param {string} key @param {"localStorage" | "sessionStorage"} area
 */
export function item(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null; // the browser forbids storage, or another program wrote this
  }
}

/**
 * Stores a value as JSON.
 *
 * @param {string} key @param {unknown} value @param {"localStorage" | "sessionStorage"} area
 * @returns {boolean} whether there was room
 */
export function put(key, value, area = "localStorage") {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
function keysUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

const isOfLaterRelease = () => item(ROOT)?.version > VERSION;

/** @param {string} id @returns {Board | null} */
export function readBoard(id) {
  const board = isOfLaterRelease() ? null : item(BOARD + id);
  if (!board?.sheet?.puzzle) return null;
  return { ...board, sheet: { ...sheetOf(board.sheet.puzzle), ...board.sheet } };
}

/** Returns all stored boards, the latest first. */
export const readBoards = () =>
  keysUnder(BOARD)
    .flatMap((key) => readBoard(key.slice(BOARD.length)) ?? [])
    .sort((a, b) => b.changed - a.changed);

/** @param {Board} board @returns {boolean} whether it is saved */
export function writeBoard(board) {
  const saved = write(BOARD + board.sheet.id, board, board.sheet.id);
  if (saved && state.storageRemark === REFUSED) say("");
  return saved;
}

/**
 * Deletes a board with its choices.
 *
 * @param {string} id
 * @returns void} puts it back => {() => void} a function that puts it back => void} puts it back
 */
export function removeBoard(id) {
  const items = [BOARD + id, ...keysUnder(`${CHOICE}${id}/`)].map((key) => [key, item(key)]);
  for (const [key] of items) localStorage.removeItem(key);
  return () => items.forEach(([key, value]) => write(key, value, id));
}

/** @param {string} owner @param {string} name */
export const readChoice = (owner, name) => item(`${CHOICE}${owner}/${name}`);

/** @param {string} owner @param {string} name @param {unknown} value */
export const writeChoice = (owner, name, value) => write(`${CHOICE}${owner}/${name}`, value, owner);

/** @param {string} owner @returns {[string, unknown][]} names and values */
export function choicesOf(owner) {
  const prefix = `${CHOICE}${owner}/`;
  return keysUnder(prefix).map((key) => [key.slice(prefix.length), item(key)]);
}

/**
 * Stores an item. If storage is full, it deletes what is worth least: the histories of the other
 * boards, then the boards that were only viewed, then the rest. Of each kind, the oldest goes
 * first.
 *
 * @param {string} key @param {unknown} value @param {string} owner
 * @returns {boolean} whether it is saved
 */
function write(key, value, owner) {
  if (isOfLaterRelease()) {
    say(LATER);
    return false;
  }
  if (put(key, value)) return true;
  const others = readBoards().filter(({ sheet }) => sheet.id !== owner);
  others.reverse();
  for (const board of others) {
    put(BOARD + board.sheet.id, { ...board, past: [], future: [] });
    if (put(key, value)) return true;
  }
  others.sort((a, b) => Number(a.revision > 0) - Number(b.revision > 0));
  const removed = [];
  for (const { sheet } of others) {
    removed.push({ name: nameOf(sheet.puzzle), restore: removeBoard(sheet.id) });
    if (put(key, value)) {
      const names = removed.map(({ name }) => name).join(", ");
      say(`The browser’s storage is full, so the oldest had to go: ${names}.`);
      return true;
    }
  }
  for (const { restore } of removed) restore(); // it does not fit even alone
  say(REFUSED);
  return false;
}

/** @param {string} remark */
function say(remark) {
  if (remark !== state.storageRemark) redraw();
  state.storageRemark = remark;
}
