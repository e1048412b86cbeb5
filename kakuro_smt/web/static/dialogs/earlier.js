/**
 * This module lists the stored boards in the Open dialog, each with a thumbnail, its level and its
 * progress.
 */

/** @import { Board, Cell, Sheet } from "../core/types.js" */
import { wallsOf } from "../board/board.js";
import { UNIT } from "../board/cell.js";
import { button, byId, counted, html, svg } from "../core/dom.js";
import { dropUnusedPictures } from "../core/pictures.js";
import { cellsOf, fingerprint, isReadable, listed, missingClues } from "../core/puzzle.js";
import { nameOf, gridOf, sides } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { openBoard } from "../core/session.js";
import { state } from "../core/state.js";
import { readBoard, readBoards, readChoice, removeBoard, writeChoice } from "../core/storage.js";
import { backToBoard } from "./dialog.js";

const GRADING_SECONDS = 3;
/** @type {Record<string, string>} */
const UNGRADED = { none: "no solution", multiple: "several solutions" };
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const dialog = /** @type {HTMLDialogElement} */ (byId("open-dialog"));
/** @type {Question<void>} */
const grading = new Question("earlier-notices", () => [dialog.open]);

/** Fills the list, and has the server grade the boards whose level is not stored yet. */
export function listEarlier() {
  const rows = readBoards().map((board) => ({ board, level: html("span") }));
  byId("earlier").replaceChildren(...rows.map(({ board, level }) => row(board, level)));
  byId("earlier-part").hidden = !rows.length;
  const finished = rows.filter(({ board }) => isFinished(board.sheet));
  for (const { board, level } of finished) level.textContent = levelOf(board.sheet);
  grading.ask(async (post) => {
    for (const { board, level } of finished.filter(({ level }) => !level.textContent)) {
      const { id, puzzle } = board.sheet;
      const grade = await post("api/grade", { puzzle, timeout: GRADING_SECONDS }).catch(() => null);
      if (!dialog.open) return;
      if (!grade || !readBoard(id)) continue;
      const text = UNGRADED[grade.status] ?? grade.level;
      writeChoice(id, "level", { text, of: fingerprint({ puzzle }) });
      level.textContent = ` · ${text}`;
    }
  });
}

/** @param {Sheet} sheet */
const isFinished = ({ puzzle }) => isReadable(puzzle) && !missingClues(puzzle).length;

/**
 * Returns the stored level, or "" if the puzzle has changed since it was graded.
 *
 * @param {Sheet} sheet
 */
function levelOf({ id, puzzle }) {
  const level = readChoice(id, "level");
  return level?.of === fingerprint({ puzzle }) ? ` · ${level.text}` : "";
}

/** @param {Sheet} sheet */
function progressOf(sheet) {
  const { puzzle, digits } = sheet;
  const written = listed(puzzle, digits).length;
  if (!written && !isFinished(sheet)) return "Being typed";
  const free = cellsOf(...sides(puzzle)).filter((cell) => gridOf(puzzle).isFree(...cell));
  return `${written} of ${counted(free.length, "digit")}`;
}

/** @param {Board} board @param {HTMLElement} level */
function row({ sheet, changed }, level) {
  const name = nameOf(sheet.puzzle);
  const isOpen = sheet.id === state.sheet.id;
  const resume = () => {
    const board = readBoard(sheet.id); // another tab may have played on since the list was made
    if (!board) return listEarlier();
    if (!isOpen) openBoard(board);
    backToBoard(dialog);
  };
  const entry = button(thumbnail(sheet), resume, { class: "earlier plain" });
  entry.append(
    html(
      "span",
      {},
      name,
      html("small", {}, progressOf(sheet), level),
      html("small", {}, changed > 0 && DATE.format(changed)),
    ),
  );
  const remove = () => {
    const restore = removeBoard(sheet.id);
    const putBack = button("Put it back", () => {
      restore();
      item.replaceChildren(entry, action);
      entry.focus();
    });
    item.replaceChildren(html("span", { class: "earlier quiet" }, `${name} is deleted.`), putBack);
    putBack.focus();
    dialog.addEventListener("close", dropUnusedPictures, { once: true });
  };
  const action = isOpen
    ? html("small", {}, "Open now")
    : button("Delete", remove, { class: "plain", "aria-label": `Delete ${name}` });
  const item = html("li", {}, entry, action);
  return item;
}

/** Draws a board's blocks or cages, and shades the cells that have a digit. @param {Sheet} sheet */
function thumbnail({ puzzle, digits }) {
  const [width, height] = sides(puzzle).map((side) => side * UNIT);
  /** @param {string} kind @param {(Cell | number[])[]} cells */
  const squares = (kind, cells) => {
    const outlines = cells.map(([x, y]) => `M${x * UNIT} ${y * UNIT}h${UNIT}v${UNIT}h-${UNIT}z`);
    return svg("path", { class: kind, d: outlines.join("") });
  };
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("rect", { class: "ground", width, height }),
    squares("blocks", puzzle.kind === "kakuro" ? puzzle.filled : []),
    squares("written", listed(puzzle, digits)),
    svg("path", { class: "walls", d: wallsOf(puzzle) }),
  );
}
