/**
 * This module handles the keys that edit a Kakuro. It is typed a row at a time, in two passes: its
 * blocks, then its clues. The cursor moves on by itself as soon as no second digit could follow,
 * and Enter ends a row.
 */

/** @import { Cell, Kakuro, Spot } from "../core/types.js" */
import { ARROWS, isErasing, isNumber, moveBy, select } from "../board/cursor.js";
import { clueAt, gridOf, slotsOf } from "../core/puzzle.js";
import { state, update } from "../core/state.js";
import { edit, withLossNotice } from "./clues.js";
import { withBlocks, withClue, withGiven } from "./kakuro.js";
import { shiftClues } from "./shifting.js";
import { continuePassage, openPassage, startPassage, takeBack } from "./typing.js";
import { toFirstEmptyClue } from "./typing.js";

/** @param {Kakuro} puzzle @param {string} key @param {boolean} shift */
export function kakuroKey(puzzle, key, shift) {
  if (isNumber(key)) typeDigit(puzzle, key);
  else if (["#", "x", "X", "."].includes(key)) typeCell(key === "." ? "." : "#");
  else if (key === "b" && state.tool === "blocks") toFirstEmptyClue(puzzle);
  else if (key === "b") update({ tool: "blocks" });
  else if (key === "Enter" && shift) toNextClue(puzzle, -1);
  else if (key === "Enter") endRow(puzzle);
  else if (key === " " || key === ",") separate(puzzle, key);
  else if (key === "<" || key === ">") shiftClues(puzzle, key === ">" ? 1 : -1);
  else if (key === "Backspace" && openPassage()?.text) takeBack();
  else if (isErasing(key)) erase(puzzle, key === "Backspace");
  else return toOtherHalf(puzzle, key) || moveBy(key);
  return true;
}

/** @param {Kakuro} puzzle @param {Spot[]} path */
export function kakuroStroke(puzzle, path) {
  const cells = path.map(({ x, y }) => /** @type {Cell} */ ([x, y]));
  if (state.tool === "blocks") toggleBlocks(puzzle, cells);
  select(path[path.length - 1]);
}

/**
 * Fills the cells if the first of them is open, and opens them otherwise.
 *
 * @param {Kakuro} puzzle @param {Cell[]} cells
 */
function toggleBlocks(puzzle, cells) {
  withLossNotice(() => edit(withBlocks(puzzle, cells, gridOf(puzzle).isOpen(...cells[0]))));
}

/** @param {"#" | "."} cell */
function typeCell(cell) {
  const passage = openPassage();
  // Among clues, as in "17.", the key is ignored, or it would open or fill the next clue's cell.
  if (passage?.tool === "clues") return;
  if (passage) continuePassage(passage, cell);
  else startPassage("blocks", cell);
}

/** @param {Kakuro} puzzle @param {string} digit */
function typeDigit(puzzle, digit) {
  const passage = openPassage();
  if (passage?.tool === "clues") return continuePassage(passage, digit);
  if (state.tool === "blocks") toFirstEmptyClue(puzzle);
  const { x, y, side } = state.cursor;
  if (gridOf(puzzle).isOpen(x, y)) edit(withGiven(puzzle, [x, y, Number(digit)]));
  else if (gridOf(puzzle).lengthAfter(x, y, side)) startPassage("clues", digit);
}

/** @param {Kakuro} puzzle */
function endRow(puzzle) {
  const passage = openPassage();
  const { y, side } = state.cursor;
  if (passage) continuePassage(passage, "\n");
  else if (state.tool === "clues")
    update({ cursor: slotsOf(puzzle).find((slot) => slot.y > y) ?? state.cursor });
  else if (y + 1 < puzzle.height) update({ cursor: { x: 1, y: y + 1, side } });
  else toFirstEmptyClue(puzzle);
}

/**
 * Handles a space or a comma. During typing it only ends a clue, so several do no harm.
 *
 * @param {Kakuro} puzzle @param {string} key
 */
function separate(puzzle, key) {
  const passage = openPassage();
  if (passage) {
    if (passage.tool === "clues" && isNumber(passage.text.slice(-1))) continuePassage(passage, " ");
  } else if (state.tool === "clues") toNextClue(puzzle, 1);
  else if (key === " ") toggleBlocks(puzzle, [[state.cursor.x, state.cursor.y]]);
}

/**
 * Moves the cursor one clue on or back. At either end it stays.
 *
 * @param {Kakuro} puzzle @param {1 | -1} way
 */
function toNextClue(puzzle, way) {
  if (state.tool === "blocks") return toFirstEmptyClue(puzzle);
  const rank = (/** @type {Spot} */ { x, y, side }) =>
    2 * (y * puzzle.width + x) + Number(side === "h");
  const beyond = slotsOf(puzzle).filter((slot) => way * (rank(slot) - rank(state.cursor)) > 0);
  update({ cursor: beyond.at(way > 0 ? 0 : -1) ?? state.cursor });
}

/** @param {Kakuro} puzzle @param {boolean} backwards */
function erase(puzzle, backwards) {
  const { x, y, side } = state.cursor;
  const grid = gridOf(puzzle);
  if (state.tool === "blocks") {
    if (backwards && x > 1) update({ cursor: { x: x - 1, y, side } });
    else if (backwards && y > 1) update({ cursor: { x: puzzle.width - 1, y: y - 1, side } });
    withLossNotice(() => edit(withBlocks(puzzle, [[state.cursor.x, state.cursor.y]], false)));
  } else if (grid.isOpen(x, y)) {
    edit(withGiven(puzzle, [x, y, 0]));
  } else {
    if (backwards && clueAt(puzzle, state.cursor) === undefined) toNextClue(puzzle, -1);
    edit(withClue(puzzle, state.cursor, null));
  }
}

/**
 * Lets an arrow cross a block's diagonal before it leaves the block, and returns whether it did.
 *
 * @param {Kakuro} puzzle @param {string} key
 */
function toOtherHalf(puzzle, key) {
  const { x, y, side } = state.cursor;
  const farSide = key === "ArrowRight" || key === "ArrowUp" ? "h" : "v";
  if (!(key in ARROWS) || state.tool !== "clues" || side === farSide) return false;
  if (!gridOf(puzzle).lengthAfter(x, y, farSide)) return false;
  update({ cursor: { x, y, side: farSide } });
  return true;
}
