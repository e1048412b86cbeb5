/** Typing a KenKen: draw a cage, then type its target. Its operator moves on to the next cage. */

/** @import { Cell, KenKen, Spot } from "../core/types.js" */
import { ARROWS, isErasing, isNumber, moveBy, select } from "../board/cursor.js";
import { cellsOf, hasClue, keyOf, planOf } from "../core/puzzle.js";
import { changeByKey, state, update } from "../core/state.js";
import { edit } from "./clues.js";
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
  } else if (key === "Enter" || key === " ") {
    if (state.movedOn) update({});
    else toNextCage(puzzle);
  } else if (isErasing(key)) {
    const isBare = cage.target === null;
    edit(
      isBare ? without(puzzle, cage.cells) : withCage(puzzle, { ...cage, target: null, op: "" }),
    );
  } else if (shift && key in ARROWS) {
    moveBy(key);
    edit(withCage(puzzle, { ...cage, cells: [...cage.cells, [state.cursor.x, state.cursor.y]] }));
  } else return moveBy(key);
  return true;
}

/** A drag makes a new cage. @param {KenKen} puzzle @param {Spot[]} path */
export function kenkenStroke(puzzle, path) {
  const cells = path.map(({ x, y }) => /** @type {Cell} */ ([x, y]));
  if (cells.length > 1) edit(withCage(puzzle, { target: null, op: "", cells }));
  select(path[0]);
}

/** To the first cell that still lacks a cage or a clue. @param {KenKen} puzzle */
function toNextCage(puzzle) {
  const { cages } = planOf(puzzle);
  const own = cages.get(keyOf([state.cursor.x, state.cursor.y]));
  const next = cellsOf(puzzle.size, puzzle.size).find((cell) => {
    const cage = cages.get(keyOf(cell));
    return !hasClue(cage) && (!own || cage !== own);
  });
  update(next ? { cursor: { x: next[0], y: next[1], side: "h" } } : {});
}
