/**
 * This module inserts or removes a row or a column of a Kakuro. All that lies beyond it moves
 * along, the player's digits too.
 */

/** @import { Cell, Kakuro, LineChange } from "../core/types.js" */
import { LARGEST_SIDE, sides } from "../core/puzzle.js";
import { change, notify, state, UNDO } from "../core/state.js";
import { withLossNotice } from "./clues.js";
import { Layout } from "./transcript.js";
import { currentLayout } from "./typing.js";

const SMALLEST_SIDE = 2;

/** @typedef {LineChange["axis"]} Axis */

/**
 * Returns whether that change is possible at the cursor. The first row and column hold clues, so
 * they stay.
 *
 * @param {Kakuro} puzzle @param {Axis} axis @param {1 | -1} more
 */
export function canChangeLine(puzzle, axis, more) {
  const side = sides(puzzle)[axis] + more;
  const at = [state.cursor.x, state.cursor.y][axis];
  return at > 0 && side >= SMALLEST_SIDE && side <= LARGEST_SIDE;
}

/**
 * Returns where a cell is after the change, or null if its line was removed.
 *
 * @param {Cell} cell @param {LineChange} line @returns {Cell | null}
 */
export function movedCell(cell, { axis, at, more }) {
  if (more < 0 && cell[axis] === at) return null;
  const step = cell[axis] >= at ? more : 0;
  return axis ? [cell[0], cell[1] + step] : [cell[0] + step, cell[1]];
}

/**
 * Inserts a line before the cursor's if `more` is 1, or removes the cursor's if it is -1.
 *
 * @param {Kakuro} puzzle @param {Axis} axis @param {1 | -1} more
 */
export function changeLine(puzzle, axis, more) {
  const { digits, marks, confirmed, picture, lineChanges } = state.sheet;
  const line = { axis, at: [state.cursor.x, state.cursor.y][axis], more, picture };

  /**
   * Returns a list of the key after the change, which is empty if its cell is gone. A key starts
   * with "x,y".
   *
   * @param {string} key
   */
  function movedKey(key) {
    const [x, y, ...rest] = key.split(",");
    const cell = movedCell([Number(x), Number(y)], line);
    return cell ? [[...cell, ...rest].join(",")] : [];
  }

  /** @template T @param {Record<string, T>} values @returns {Record<string, T>} */
  const moved = (values) =>
    Object.fromEntries(
      Object.entries(values).flatMap(([key, value]) => movedKey(key).map((to) => [to, value])),
    );

  const { patch, longLines } = currentLayout();
  const entries = [
    { blocks: moved(patch.blocks), clues: moved(patch.clues), givens: moved(patch.givens) },
  ];
  const [width, height] = sides(puzzle).map((side, own) => (own === axis ? side + more : side));
  withLossNotice(() =>
    change({
      puzzle: { ...new Layout(entries, width, height).puzzle, title: puzzle.title },
      transcript: { entries, typedOn: [width, height] },
      digits: moved(digits),
      marks: moved(marks),
      confirmed: confirmed.flatMap(movedKey),
      lineChanges: picture ? [...lineChanges, line] : [],
    }),
  );
  if (longLines.length && !state.notice) notify("The typing that was left over is dropped.", UNDO);
}
