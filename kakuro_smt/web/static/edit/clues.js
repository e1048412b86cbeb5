/**
 * These functions read and change a clue of either puzzle. As on the server, a clue is known by its
 * place: x, y and a direction.
 */

/** @import { Overlay, Puzzle } from "../core/types.js" */
import { cellName } from "../core/coordinates.js";
import { counted } from "../core/dom.js";
import { clueKey, keyOf, labelOf, gridOf } from "../core/puzzle.js";
import { change, notify, state, UNDO, update } from "../core/state.js";
import { withBlocks, withClue, withGiven } from "./kakuro.js";
import { cageAt, withCage } from "./kenken.js";

/** @typedef {{x: number, y: number, direction: string}} Place */

/** @type {Record<string, string>} */
const NAMES = { h: "across clue", v: "down clue", cage: "cage", given: "given" };

/** @param {Place} place */
export const isClue = ({ direction }) => direction in NAMES;

/** Returns whether the board, as it is, has a place for such a clue. @param {Place} place */
export function hasRoom({ x, y, direction }) {
  if (direction === "cage") return true;
  return (
    (direction === "h" || direction === "v") &&
    gridOf(state.sheet.puzzle).lengthAfter(x, y, direction) > 0
  );
}

/** @param {Place} place */
export const nameOfClue = ({ x, y, direction }) => `${NAMES[direction]} at ${cellName(x, y)}`;

/**
 * Returns a clue as the board shows it, or "" if there is none.
 *
 * @param {Puzzle} puzzle @param {Place} place
 */
export function clueText(puzzle, place) {
  const { clues, givens, cages } = gridOf(puzzle);
  const key = `${place.x},${place.y}`;
  const cage = place.direction === "cage" && cages.get(key);
  if (cage) return labelOf(cage);
  return String((place.direction === "given" ? givens.get(key) : clues.get(clueKey(place))) ?? "");
}

/**
 * Writes a clue or a given. A cell that gets a Kakuro's clue becomes a block.
 *
 * @param {Place} place @param {number} value @param {string} op
 */
export function setClue({ x, y, direction }, value, op = "") {
  const { puzzle } = state.sheet;
  if (puzzle.kind === "kenken")
    edit(withCage(puzzle, { ...cageAt(puzzle, [x, y]), target: value, op }));
  else if (direction === "h" || direction === "v")
    edit(withClue(withBlocks(puzzle, [[x, y]], true), { x, y, side: direction }, value));
  else edit(withGiven(puzzle, [x, y, value]));
}

/** Changes the puzzle. A clue that changes is no longer confirmed. @param {Puzzle} puzzle */
export function edit(puzzle, step = change) {
  const confirmed = state.sheet.confirmed.filter((key) => {
    const place = placeOf(key);
    return clueText(puzzle, place) === clueText(state.sheet.puzzle, place);
  });
  step({ puzzle, confirmed });
}

/** Counts a puzzle's clues and givens. @param {Puzzle} puzzle */
export const clueCount = (puzzle) =>
  puzzle.kind === "kakuro"
    ? puzzle.clues.length + puzzle.givens.length
    : puzzle.cages.filter(({ target }) => target !== null).length;

/**
 * Runs an edit that may cost clues as a side effect, and says so if it does.
 *
 * @param {() => void} action
 */
export function withLossNotice(action) {
  const before = clueCount(state.sheet.puzzle);
  action();
  const lost = before - clueCount(state.sheet.puzzle);
  if (lost > 0) notify(`That took away ${counted(lost, "clue")}.`, UNDO);
}

/** Records that the user has compared a clue with the paper. @param {Place} place */
export const confirm = (place) => change({ confirmed: [...state.sheet.confirmed, clueKey(place)] });

/** Returns the place whose `clueKey` this is. @param {string} key @returns {Place} */
export function placeOf(key) {
  const [x, y, direction] = key.split(",");
  return { x: Number(x), y: Number(y), direction };
}

/** Puts the cursor on a clue, ready for typing. @param {Place} place */
export function goTo({ x, y, direction }) {
  update({ tool: "clues", cursor: { x, y, side: direction === "v" ? "v" : "h" } });
}

/**
 * Tints a clue, or all the cells of a cage.
 *
 * @param {Overlay} overlay @param {Place} place @param {"doubt" | "wrong"} tint
 */
export function tintClue(overlay, place, tint) {
  const key = keyOf([place.x, place.y]);
  overlay.clues[clueKey(place)] = tint;
  if (place.direction === "cage") {
    const cage = gridOf(state.sheet.puzzle).cages.get(key);
    for (const cell of cage?.cells ?? []) overlay.tints[keyOf(cell)] = tint;
  } else if (!hasRoom(place)) overlay.tints[key] = tint;
}
