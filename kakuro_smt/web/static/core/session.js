/** Opening a sheet, and keeping the browser's storage and the address in step with it. */

/** @import { Puzzle, Reading, Sheet } from "./types.js" */
import { byId } from "./dom.js";
import { linkTo, puzzleIn } from "./link.js";
import { byCell, cellsOf, isReadable, LARGEST_SIDE, planOf, sides } from "./puzzle.js";
import { settings } from "./server.js";
import { onChange, sheetOf, state, update } from "./state.js";
import { read, readPicture, save, savePicture } from "./storage.js";

const SAVE_MS = 250;
const DAMAGED = "This link holds no puzzle. It may have been cut short.";

/** Until then the board is blank, and not worth keeping. */
let opened = false;
/** What was saved last. @type {{sheet?: Sheet, mode?: string}} */
let kept = {};

/** @param {Sheet} sheet @param {Partial<typeof state>} changes */
export function openSheet(sheet, changes = {}) {
  keep();
  const { puzzle } = sheet;
  const [x, y] = cellsOf(...sides(puzzle)).find((cell) => planOf(puzzle).isOpen(...cell)) ?? [0, 0];
  update({
    sheet,
    past: opened ? [...state.past, state.sheet] : [],
    future: [],
    cursor: { x, y, side: "h" },
    tool: isReadable(puzzle) ? "clues" : "blocks",
    warnings: [],
    ...changes,
    ...(isReadable(puzzle) ? {} : { mode: "edit" }),
  });
  opened = true;
}

/** @param {Reading} reading @param {Partial<typeof state>} changes */
export function openReading({ puzzle, state: digits, warnings, picture }, changes = {}) {
  if (Math.max(...sides(puzzle)) > LARGEST_SIDE) {
    throw new Error(
      `The page shows up to ${LARGEST_SIDE} cells a side. The command line takes more.`,
    );
  }
  const sheet = { ...sheetOf(puzzle), digits: byCell(digits) };
  openSheet(sheet, { warnings, ...changes });
  if (picture) {
    update({ picture: { ...picture, id: sheet.id }, mode: "edit" });
    savePicture();
  }
}

/** The work that was done here on this very puzzle. @param {Puzzle} puzzle */
const storedSheetOf = (puzzle) =>
  read().sheets.find((sheet) => JSON.stringify(sheet.puzzle) === JSON.stringify(puzzle));

/** @param {string} hash @returns {Promise<boolean>} whether it holds a puzzle */
export async function openLink(hash = location.hash) {
  const puzzle = await puzzleIn(hash);
  if (puzzle) openSheet(storedSheetOf(puzzle) ?? sheetOf(puzzle), { mode: "play" });
  return puzzle !== null;
}

/** @param {Sheet} sheet */
function resume(sheet) {
  const { sheets, past, future, mode } = read();
  openSheet(sheet, sheet.id === sheets[0].id ? { past, future, mode } : { mode });
}

/**
 * Opens the first that there is of: what this tab had before a reload, a link's puzzle, the
 * server's file, and the latest sheet.
 * @returns {Promise<boolean>} whether there was any
 */
export async function restore() {
  const { sheets } = read();
  const { opening } = settings;
  const own = sheets.find((sheet) => sheet.id === history.state?.id);
  update({ picture: readPicture() });
  if (own) resume(own);
  else if (location.hash && (await openLink())) return true;
  else if (opening) {
    const known = storedSheetOf(opening.puzzle);
    if (known) resume(known);
    else openReading(opening);
  } else if (sheets.length) resume(sheets[0]);
  if (location.hash && !own) update({ warnings: [DAMAGED] });
  return opened;
}

/** Only a change is written, or a tab that was left open would undo the work of another. */
async function keep() {
  const { sheet, mode } = state;
  opened ||= state.past.length > 0; // nothing could be opened, and the blank board has been edited
  if (!opened || (sheet === kept.sheet && mode === kept.mode)) return;
  kept = { sheet, mode };
  byId("unsaved").textContent = save();
  history.replaceState({ id: sheet.id }, "");
  const link = await linkTo(sheet.puzzle);
  if (kept.sheet === sheet) history.replaceState({ id: sheet.id }, "", link);
}

function followOtherTab() {
  const sheet = read().sheets.find(({ id }) => id === state.sheet.id);
  if (!sheet || JSON.stringify(sheet) === JSON.stringify(kept.sheet)) return;
  kept.sheet = sheet;
  update({ sheet, past: [...state.past, state.sheet], future: [] });
}

export function keepInStep() {
  let timer = 0;
  onChange(() => {
    if (state.sheet.id !== kept.sheet?.id) keep();
    clearTimeout(timer);
    timer = setTimeout(keep, SAVE_MS);
  });
  addEventListener("pagehide", keep);
  addEventListener("storage", followOtherTab);
  addEventListener("hashchange", async () => {
    if (!(await openLink())) update({ warnings: [DAMAGED] });
  });
}
