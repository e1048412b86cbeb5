/**
 * Typing a Kakuro, in two passes in the order of reading: its blocks, then its clues.
 * The cursor moves on by itself as soon as no second digit could follow.
 */

/** @import { Cell, Kakuro, Spot } from "../core/types.js" */
import { ARROWS, isErasing, isNumber, moveBy, select } from "../board/cursor.js";
import { clueAt, planOf, slotsOf } from "../core/puzzle.js";
import { changeByKey, state, update } from "../core/state.js";
import { edit } from "./clues.js";
import { withBlocks, withClue, withGiven } from "./kakuro.js";
import { reachOf, shiftClues, spareDigits, takesNoMore } from "./shifting.js";

/** @param {Kakuro} puzzle @param {string} key @param {boolean} shift */
export function kakuroKey(puzzle, key, shift) {
  if (isNumber(key)) typeDigit(puzzle, key);
  else if (["#", "x", "X", "."].includes(key)) typeCell(puzzle, key !== ".");
  else if (key === "b" && state.tool === "blocks") toFirstEmptyClue(puzzle);
  else if (key === "b") update({ tool: "blocks" });
  else if (key === "Enter" && shift) toNextClue(puzzle, -1);
  else if (["Enter", " ", ","].includes(key)) separate(puzzle, key);
  else if (key === "<" || key === ">") shiftClues(puzzle, key === ">" ? 1 : -1);
  else if (isErasing(key)) erase(puzzle, key === "Backspace");
  else return toOtherHalf(puzzle, key) || moveBy(key);
  return true;
}

/** @param {Kakuro} puzzle @param {Spot[]} path */
export function kakuroStroke(puzzle, path) {
  const cells = path.map(({ x, y }) => /** @type {Cell} */ ([x, y]));
  if (state.tool === "blocks") edit(withBlocks(puzzle, cells, planOf(puzzle).isOpen(...cells[0])));
  select(path[path.length - 1]);
}

/** Where the cursor has just moved on by itself, a separator must not move it again. @param {Kakuro} puzzle @param {string} key */
function separate(puzzle, key) {
  const { movedOn, typing, tool, cursor } = state;
  const { x, y } = cursor;
  if (tool === "blocks") {
    if (key === "Enter" && !(movedOn && x === 1)) toNextRow(puzzle);
    else if (key === " " && !movedOn)
      edit(withBlocks(puzzle, [[x, y]], planOf(puzzle).isOpen(x, y)));
  } else if (!movedOn) {
    if (typing) endClue(puzzle);
    else toNextClue(puzzle, 1);
  } else if (key === "Enter" && clueAt(puzzle, cursor) && !spareDigits.has(puzzle)) {
    update({}); // among clues that are there already, a further Enter does move
  }
}

/** @param {Kakuro} puzzle @param {boolean} filled */
function typeCell(puzzle, filled) {
  const { x, y, side } = state.cursor;
  if (state.tool === "clues" && state.movedOn) return; // a cell too many would erase a clue's block
  const changed =
    planOf(puzzle).isOpen(x, y) === filled ? withBlocks(puzzle, [[x, y]], filled) : puzzle;
  if (changed !== puzzle) edit(changed);
  if (x + 1 === puzzle.width) toNextRow(changed);
  else update({ tool: "blocks", cursor: { x: x + 1, y, side }, movedOn: true });
}

/** After the last row come the clues. @param {Kakuro} puzzle */
function toNextRow(puzzle) {
  const { y, side } = state.cursor;
  if (y + 1 < puzzle.height) update({ tool: "blocks", cursor: { x: 1, y: y + 1, side } });
  else toFirstEmptyClue(puzzle);
  update({ movedOn: true });
}

/** @param {Kakuro} puzzle @param {string} digit */
function typeDigit(puzzle, digit) {
  if (state.tool === "blocks") toFirstEmptyClue(puzzle);
  if (state.movedOn && spareDigits.has(puzzle)) {
    spareDigits.set(puzzle, spareDigits.get(puzzle) + digit);
    return update({ movedOn: true });
  }
  const { x, y, side } = state.cursor;
  if (planOf(puzzle).isOpen(x, y)) return edit(withGiven(puzzle, [x, y, Number(digit)]));
  if (!planOf(puzzle).lengthAfter(x, y, side)) return;
  const typing = state.typing + digit;
  const value = Number(typing);
  edit(withClue(puzzle, state.cursor, value || null), changeByKey); // 0 is a clue that is left out
  if (typing.length === 2 || takesNoMore(reachOf(puzzle, state.cursor), value)) endClue(puzzle);
  else update({ typing });
}

/** Digits past the last clue spoil none: they are put aside, in case the clues are shifted. @param {Kakuro} puzzle */
function endClue(puzzle) {
  const { cursor } = state;
  toNextClue(puzzle, 1);
  const typed = /** @type {Kakuro} */ (state.sheet.puzzle);
  if (state.cursor === cursor) spareDigits.set(typed, "");
  else spareDigits.delete(typed);
  update({ movedOn: true });
}

/** @param {Kakuro} puzzle */
export function toFirstEmptyClue(puzzle) {
  const slots = slotsOf(puzzle);
  const cursor =
    slots.find((slot) => clueAt(puzzle, slot) === undefined) ?? slots[0] ?? state.cursor;
  update({ tool: "clues", cursor });
}

/** After the last clue it stays. @param {Kakuro} puzzle @param {1 | -1} way */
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
  const plan = planOf(puzzle);
  if (state.tool === "blocks") {
    if (backwards && x > 1) update({ cursor: { x: x - 1, y, side } });
    else if (backwards && y > 1) update({ cursor: { x: puzzle.width - 1, y: y - 1, side } });
    edit(withBlocks(puzzle, [[state.cursor.x, state.cursor.y]], false));
  } else if (plan.isOpen(x, y)) {
    edit(withGiven(puzzle, [x, y, 0]));
  } else {
    if (backwards && clueAt(puzzle, state.cursor) === undefined) toNextClue(puzzle, -1);
    edit(withClue(puzzle, state.cursor, null));
  }
}

/** An arrow crosses a block's diagonal before it leaves. @param {Kakuro} puzzle @param {string} key */
function toOtherHalf(puzzle, key) {
  const { x, y, side } = state.cursor;
  const farSide = key === "ArrowRight" || key === "ArrowUp" ? "h" : "v";
  if (!(key in ARROWS) || state.tool !== "clues" || side === farSide) return false;
  if (!planOf(puzzle).lengthAfter(x, y, farSide)) return false;
  update({ cursor: { x, y, side: farSide } });
  return true;
}
