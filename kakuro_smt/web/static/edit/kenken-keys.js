/**
 * This module handles the keys and drags that edit a KenKen. The user draws a cage and types its
 * target, and the operator then moves the cursor on to the next cage.
 */

/** @import { Cage, Cell, KenKen, Spot } from "../core/types.js" */
import { ARROWS, isNumber, moveBy, select } from "../board/cursor.js";
import { cellsOf, hasClue, keyOf, gridOf } from "../core/puzzle.js";
import { changeByKey, state, update } from "../core/state.js";
import { edit, withLossNotice } from "./clues.js";
import { cageAt, OPERATORS, withCage, without } from "./kenken.js";

const LONGEST_TARGET = 15;

/** @param {KenKen} puzzle @param {string} key @param {boolean} shift */
export function kenkenKey(puzzle, key, shift) {
  const { x, y } = state.cursor;
  const cage = cageAt(puzzle, [x, y]);
  if (isNumber(key)) {
    const typing = (state.typing + key).slice(0, LONGEST_TARGET);
    edit(withCage(puzzle, { ...cage, target: Number(typing) }), changeByKey);
    update({ typing });
  } else if (key in OPERATORS) {
    const changed = withCage(puzzle, { ...cage, op: OPERATORS[key] });
    edit(changed, changeByKey);
    if (cage.target !== null) toNextCage(changed);
    update({ movedOn: cage.target !== null });
  } else if (["Enter", " ", ","].includes(key)) {
    const endsClue = state.movedOn || state.typing !== "";
    if (!state.movedOn) toNextCage(puzzle);
    update({ movedOn: endsClue });
  } else if (key === "Backspace") {
    takeBack(puzzle, (state.movedOn && puzzle.cages.at(-1)) || cage);
  } else if (key === "Delete") {
    const bare = withCage(puzzle, { ...cage, target: null, op: "" });
    edit(cage.target === null ? without(puzzle, cage.cells) : bare);
  } else if (shift && key in ARROWS) {
    moveBy(key);
    drawCage(puzzle, { ...cage, cells: [...cage.cells, [state.cursor.x, state.cursor.y]] });
  } else return moveBy(key);
  return true;
}

/**
 * Adds a cage, and says so if that removes other cages' clues.
 *
 * @param {KenKen} puzzle @param {Cage} cage
 */
const drawCage = (puzzle, cage) => withLossNotice(() => edit(withCage(puzzle, cage)));

/**
 * Removes the clue's last character, or the cage if it has no clue. Typing then goes on from there.
 *
 * @param {KenKen} puzzle @param {Cage} cage
 */
function takeBack(puzzle, cage) {
  const hasOperator = cage.op !== "" && cage.op !== "g";
  if (cage.target === null && !hasOperator) return edit(without(puzzle, cage.cells));
  const target = String(cage.target ?? "");
  const typing = hasOperator ? target : target.slice(0, -1);
  edit(withCage(puzzle, { ...cage, target: typing ? Number(typing) : null, op: "" }));
  const [[x, y]] = cage.cells;
  update({ typing, cursor: { x, y, side: "h" } });
}

/**
 * Handles a drag. One that leads out of a cage extends it, and any other makes a new cage.
 *
 * @param {KenKen} puzzle @param {Spot[]} path
 */
export function kenkenStroke(puzzle, path) {
  const cells = path.map(({ x, y }) => /** @type {Cell} */ ([x, y]));
  const first = cageAt(puzzle, cells[0]);
  const covered = new Set(cells.map(keyOf));
  const leadsOut = cells.some((cell) => !first.cells.map(keyOf).includes(keyOf(cell)));
  if (leadsOut) drawCage(puzzle, { ...first, cells: [...first.cells, ...cells] });
  else if (covered.size > 1 && covered.size < first.cells.length)
    drawCage(puzzle, { target: null, op: "", cells });
  select(path[0]);
}

/** Moves the cursor to the first cell that still lacks a cage or a clue. @param {KenKen} puzzle */
function toNextCage(puzzle) {
  const { cages } = gridOf(puzzle);
  const own = cages.get(keyOf([state.cursor.x, state.cursor.y]));
  const next = cellsOf(puzzle.size, puzzle.size).find((cell) => {
    const cage = cages.get(keyOf(cell));
    return !hasClue(cage) && (!own || cage !== own);
  });
  update(next ? { cursor: { x: next[0], y: next[1], side: "h" } } : {});
}
