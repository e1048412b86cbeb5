/**
 * This module decides which board to open: a new one, or the stored one that continues a file or a
 * link.
 */

/** @import { Board, Game, Picture, Puzzle, Reading, Sheet, Spot } from "./types.js" */
import { boardBeforeReload, boardOf, switchTo, viewOf } from "./autosave.js";
import { gameIn } from "./link.js";
import { migrate } from "./migration.js";
import { dropUnusedPictures, keepPicture, laterId } from "./pictures.js";
import { byCell, cellsOf, fingerprint, isBlank, isPlayed, isReadable } from "./puzzle.js";
import { LARGEST_SIDE, missingClues, gridOf, sides } from "./puzzle.js";
import { settings } from "./server.js";
import { change, notify, sheetOf, state, update } from "./state.js";
import { readBoard, readBoards, readChoice } from "./storage.js";

/** @typedef {Partial<typeof state>} Changes */

const DAMAGED = "This link holds no puzzle. It may have been cut short.";

/**
 * Returns where the cursor starts: at a missing clue in Edit, or else in the first open cell.
 *
 * @param {Puzzle} puzzle @param {string} mode @returns {Spot}
 */
function firstSpot(puzzle, mode) {
  const [missing] = mode === "edit" && isReadable(puzzle) ? missingClues(puzzle) : [];
  const [x, y] = cellsOf(...sides(puzzle)).find((cell) => gridOf(puzzle).isOpen(...cell)) ?? [0, 0];
  return missing ?? { x, y, side: "h" };
}

/**
 * Opens a board in the mode, and with the cursor, in which it was left.
 *
 * @param {Board} board @param {Changes} changes
 */
export function openBoard(board, changes = {}, resumes = false) {
  const { id, puzzle } = board.sheet;
  const view = viewOf(id);
  const mode = isReadable(puzzle) ? (changes.mode ?? view?.mode ?? "play") : "edit";
  /** @type {Changes} */
  const fresh = {
    cursor: firstSpot(puzzle, mode),
    tool: isReadable(puzzle) ? "clues" : "blocks",
    pencil: false,
    warnings: [],
    notice: null,
  };
  switchTo(board, { ...fresh, ...(view?.mode === mode ? view : {}), ...changes, mode }, resumes);
}

/** Opens a sheet as a new board, with no history. @param {Sheet} sheet @param {Changes} changes */
export const openSheet = (sheet, changes = {}) => openBoard(boardOf(sheet), changes);

/**
 * Finds the stored board that continues a game. That is a board which was opened from this very
 * game, or one with its puzzle and at least its digits and marks. A file also resumes a board whose
 * puzzle was corrected since; a link does not, because it must show the puzzle that was sent.
 * @param {Game} game @param {boolean} isFile
 */
function earlierBoardOf(game, isFile) {
  const [origin, puzzle] = [fingerprint(game), fingerprint({ puzzle: game.puzzle })];
  /** @param {Record<string, unknown>} all @param {Record<string, unknown>} some */
  const includes = (all, some) =>
    Object.keys(some).every((key) => `${all[key]}` === `${some[key]}`);
  const found = readBoards().filter((board) => {
    const { sheet } = board;
    const isOrigin = board.origin === origin;
    if (isOrigin && isFile && (isPlayed(sheet) || sheet.picture)) return true;
    if (fingerprint({ puzzle: sheet.puzzle }) !== puzzle) return false;
    if (game.puzzle.title && game.puzzle.title !== sheet.puzzle.title) return false;
    if (isOrigin) return true;
    return includes(sheet.digits, game.digits ?? {}) && includes(sheet.marks, game.marks ?? {});
  });
  return found.find(({ sheet }) => isPlayed(sheet)) ?? found[0];
}

/**
 * Returns the latest stored board of this puzzle that has digits or marks.
 *
 * @param {Puzzle} puzzle
 */
function playedBoardOf(puzzle) {
  const wanted = fingerprint({ puzzle });
  return readBoards().find(
    ({ sheet }) => isPlayed(sheet) && fingerprint({ puzzle: sheet.puzzle }) === wanted,
  );
}

/**
 * Opens the earlier work on a game, or else the game itself. Where there are both, a notice leads
 * to the other.
 * @param {Game} game @param {Changes} changes @param {boolean} isFile @param {Picture} [picture]
 */
async function openGame(game, changes, isFile, picture) {
  const earlier = isBlank(game.puzzle) ? null : earlierBoardOf(game, isFile);
  const earlierPicture = earlier?.sheet.picture;
  const pictureId = picture
    ? await keepPicture(picture, earlierPicture ? laterId(earlierPicture) : undefined)
    : "";
  const sheet = { ...sheetOf(game.puzzle), ...game, picture: pictureId };
  const openAfresh = () => openBoard(boardOf(sheet, fingerprint(game)), changes);
  if (!earlier) {
    const own = playedBoardOf(game.puzzle);
    openAfresh();
    if (!own) return;
    const run = () => openBoard(readBoard(own.sheet.id) ?? own, changes, true);
    return notify("You have another game of this puzzle.", { label: "Go to that game", run });
  }
  openBoard(earlier, changes, true);
  if (pictureId) replacePicture(pictureId);
  if (fingerprint(earlier.sheet) !== fingerprint(game))
    notify("You go on where you left off.", { label: "Open it afresh", run: openAfresh });
}

/**
 * Gives the open board a new picture of the same puzzle. The rows and columns that were inserted or
 * removed since the old one apply to the new one's doubts too.
 *
 * @param {string} id
 */
function replacePicture(id) {
  const { warnings, sheet } = state;
  const own = sheet.lineChanges.filter(({ picture }) => picture === sheet.picture);
  change({ picture: id, lineChanges: own.map((line) => ({ ...line, picture: id })) });
  update({ warnings });
}

/** Throws an error if the puzzle is too large for the page. @param {Puzzle} puzzle */
export function checkSize(puzzle) {
  if (Math.max(...sides(puzzle)) > LARGEST_SIDE) {
    throw new Error(`The page shows boards of up to ${LARGEST_SIDE} cells a side.`);
  }
}

/**
 * Opens what the server has read from a file. A picture opens in Edit, where its doubts are.
 *
 * @param {Reading} reading @param {Changes} changes
 */
export async function openReading(
  { puzzle, state: digits, marks = [], warnings, picture },
  changes = {},
) {
  checkSize(puzzle);
  const game = { puzzle, digits: byCell(digits), marks: byCell(marks) };
  if (!picture) return openGame(game, { warnings, ...changes }, true);
  return openGame(game, { warnings, ...changes, mode: "edit" }, true, picture);
}

/** @param {string} hash @returns {Promise<boolean>} whether it holds a puzzle */
export async function openLink(hash = location.hash) {
  const game = await gameIn(hash);
  if (game) await openGame(game, { mode: "play" }, false);
  return game !== null;
}

/**
 * Opens a board that this tab had before.
 *
 * @param {{id: string, borrowed: boolean} | null} own a board of this tab
 * @returns {boolean} whether it is stored
 */
function openOwn(own) {
  const board = own && readBoard(own.id);
  if (board) openBoard(board, {}, own.borrowed);
  return board !== null;
}

/**
 * Opens a board when the page starts. It tries these in turn: what this tab had before a reload, a
 * link's puzzle, the server's file, and the latest board.
 *
 * @returns {Promise<boolean>} whether there was any
 */
export async function restore() {
  await migrate();
  const { hash } = location;
  if (openOwn(boardBeforeReload() ?? history.state) || (hash && (await openLink()))) return true;
  const { opening } = settings;
  const latest = readBoard(readChoice("user", "latest")) ?? readBoards()[0];
  if (opening) await openReading(opening);
  else if (latest) openBoard(latest, {}, isPlayed(latest.sheet));
  if (hash) update({ warnings: [DAMAGED] });
  dropUnusedPictures();
  return Boolean(opening ?? latest);
}

addEventListener("hashchange", async () => {
  if (!openOwn(history.state) && !(await openLink())) update({ warnings: [DAMAGED] });
});
