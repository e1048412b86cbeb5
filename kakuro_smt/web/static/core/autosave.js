/**
 * This module saves the open board in the browser's storage, and shows its puzzle in the address.
 *
 * Every move is saved at once, and a tab catches up with storage before it takes a key or a click.
 * So tabs that show one board share its digits and its history. If two tabs change it at once all
 * the same, neither version replaces the other: this tab goes on with a copy.
 */

/** @import { Board, Sheet } from "./types.js" */
import { linkTo } from "./link.js";
import { isBlank } from "./puzzle.js";
import { newId, onChange, redraw, state, update } from "./state.js";
import { choicesOf, item, put, readBoard, readChoice, ROOT } from "./storage.js";
import { writeBoard, writeChoice } from "./storage.js";

/** Safari refuses a page that changes its address very often. */
const ADDRESS_MS = 300;
const OPEN_BOARD = `${ROOT}/open`;
const EDITED = "You are editing a copy. The board as it was is under Open.";
const CHANGED_IN_TWO_TABS =
  "Another tab changed this board too, so this is a copy. The other is under Open.";

/** This is the open board as this tab last read or saved it. @type {Board} */
let known = boardOf(state.sheet);
/**
 * This is true if a file or a link resumed the open board. Editing its puzzle then makes a copy.
 */
let isResumed = false;
let lastView = "";
let addressTimer = 0;

/** Returns a new board for a sheet, with no history. @param {Sheet} sheet @returns {Board} */
export function boardOf(sheet, origin = "") {
  return { sheet, past: [], future: [], origin, revision: 0, changed: Date.now() };
}

/**
 * Returns this tab's own mode and cursor on a board, or else the latest of any tab.
 *
 * @param {string} id
 */
export const viewOf = (id) =>
  item(`${ROOT}/view/${id}`, "sessionStorage") ?? readChoice(id, "view");

/**
 * Saves the open board, and opens another in its place.
 *
 * @param {Board} board @param {Partial<typeof state>} changes @param {boolean} resumes
 */
export function switchTo(board, changes, resumes) {
  keep();
  const { sheet, past, future } = board;
  [known, isResumed, lastView] = [board, resumes, ""];
  update({ sheet, past, future, ...changes });
  // A blank board is not worth keeping until something is done with it.
  if (!readBoard(sheet.id) && !isBlank(sheet.puzzle)) save(board);
  if (readBoard(sheet.id)) writeChoice("user", "latest", sheet.id);
  showAddress();
}

/** @param {Board} board */
function save(board) {
  const saved = writeBoard(board);
  // After a failed save, storage still holds the earlier revision.
  known = saved ? board : { ...board, revision: known.revision, changed: known.changed };
}

/**
 * Returns whether a stored board is the version that this tab last read or saved.
 *
 * @param {Board} stored
 */
const isKnown = ({ revision, changed }) => revision === known.revision && changed === known.changed;

/**
 * Gives the open board a new id, so that the stored one stays as it is, and tells the user why.
 *
 * @param {string} reason
 */
function goOnWithCopy(reason) {
  const id = newId();
  for (const [name, value] of choicesOf(state.sheet.id)) writeChoice(id, name, value);
  Object.assign(state, { sheet: { ...state.sheet, id }, warnings: [reason] });
  isResumed = false;
  saveMove();
  showAddress();
  redraw();
}

function saveMove() {
  const { sheet, past, future } = state;
  save({ ...known, sheet, past, future, revision: known.revision + 1, changed: Date.now() });
  writeChoice("user", "latest", sheet.id);
}

/** Saves the open board if it has changed, as a copy if the stored one must stay. */
function keep() {
  const { sheet } = state;
  if (sheet !== known.sheet) {
    const stored = readBoard(sheet.id);
    const isEdited = sheet.puzzle !== known.sheet.puzzle;
    if (stored && !isKnown(stored)) goOnWithCopy(CHANGED_IN_TWO_TABS);
    else if (stored && isResumed && isEdited) goOnWithCopy(EDITED);
    else saveMove();
    if (isEdited) showAddressSoon();
  } else if (!known.revision && !readBoard(sheet.id) && choicesOf(sheet.id).length) save(known);
  keepView();
}

/** Saves the mode, the cursor and the tool, if they have changed. */
function keepView() {
  const { sheet, mode, cursor, tool, pencil, movedOn } = state;
  const view = { mode, cursor, tool, pencil, movedOn };
  const text = JSON.stringify([sheet.id, view, known.revision > 0]);
  if (text === lastView) return;
  lastView = text;
  put(`${ROOT}/view/${sheet.id}`, view, "sessionStorage");
  if (readBoard(sheet.id)) writeChoice(sheet.id, "view", view);
}

/** Takes over what another tab has done to this board. */
function catchUp() {
  keep();
  const stored = readBoard(state.sheet.id);
  if (!stored || isKnown(stored)) return;
  if (stored.revision <= known.revision) return goOnWithCopy(CHANGED_IN_TWO_TABS);
  const isEdited = JSON.stringify(stored.sheet.puzzle) !== JSON.stringify(state.sheet.puzzle);
  // An unchanged puzzle stays the same object, so that the server's answers about it still hold.
  const sheet = isEdited ? stored.sheet : { ...stored.sheet, puzzle: state.sheet.puzzle };
  known = { ...stored, sheet };
  update({ sheet, past: stored.past, future: stored.future, notice: null });
  if (isEdited) showAddressSoon();
}

/**
 * Returns the board that this tab had open, if the page was reloaded. The tab's history cannot be
 * relied on for that: a reload that begins while the address is being changed loses the entry's
 * state.
 *
 * @returns {{id: string, borrowed: boolean} | null} `borrowed` is the stored name of `isResumed`
 */
export function boardBeforeReload() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return entry?.type === "reload" ? item(OPEN_BOARD, "sessionStorage") : null;
}

/** Writes the puzzle into the address, and the board's id into the tab's history. */
async function showAddress() {
  const { id, puzzle } = state.sheet;
  history.replaceState({ id, borrowed: isResumed }, "");
  put(OPEN_BOARD, { id, borrowed: isResumed }, "sessionStorage");
  const link = await linkTo(puzzle);
  const isCurrent = state.sheet.puzzle === puzzle && history.state?.id === id;
  if (isCurrent) history.replaceState({ id, borrowed: isResumed }, "", link);
}

function showAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(showAddress, ADDRESS_MS);
}

/** From now on, saves every change, and takes over the changes of other tabs. */
export function startAutosave() {
  onChange(keep);
  // A tab that was frozen, or in the browser's cache, may have missed the events of storage.
  const events = ["storage", "pageshow", "visibilitychange", "keydown", "pointerdown", "click"];
  for (const name of events) addEventListener(name, catchUp, { capture: true });
  addEventListener("storage", redraw); // a choice may have changed
}
