/** Inserting or removing a row or a column of a Kakuro. All that is beyond it moves along. */

/** @import { Cell, Kakuro } from "../core/types.js" */
import { byCell, clueKey, LARGEST_SIDE, listed, sides } from "../core/puzzle.js";
import { change, state } from "../core/state.js";
import { placeOf } from "./clues.js";
import { tidied } from "./kakuro.js";

const SMALLEST_SIDE = 2;

/** @typedef {0 | 1} Axis 0 for a column, which moves x; 1 for a row, which moves y */

/** The first row and column hold the clues, so they stay. @param {Kakuro} puzzle @param {Axis} axis @param {1 | -1} more */
export function canChangeLine(puzzle, axis, more) {
  const side = sides(puzzle)[axis] + more;
  const at = [state.cursor.x, state.cursor.y][axis];
  return at > 0 && side >= SMALLEST_SIDE && side <= LARGEST_SIDE;
}

/** Inserts one before the cursor's (1), or removes that (-1). @param {Kakuro} puzzle @param {Axis} axis @param {1 | -1} more */
export function changeLine(puzzle, axis, more) {
  const at = [state.cursor.x, state.cursor.y][axis];

  /** @template {[number, number, ...unknown[]]} T @param {T[]} entries @returns {T[]} */
  function moved(entries) {
    const kept = entries.filter((entry) => more > 0 || entry[axis] !== at);
    return kept.map((entry) => {
      const copy = /** @type {T} */ ([...entry]);
      if (entry[axis] >= at) copy[axis] += more;
      return copy;
    });
  }

  /** @template {{x: number, y: number}} T @param {T[]} places */
  const movedPlaces = (places) =>
    moved(
      places.map((place) => /** @type {[number, number, T]} */ ([place.x, place.y, place])),
    ).map(([x, y, place]) => ({ ...place, x, y }));

  const [width, height] = sides(puzzle).map((side, own) => (own === axis ? side + more : side));
  /** @type {Cell[]} */
  const border = more < 0 ? [] : [axis ? [0, at] : [at, 0]];
  const filled = [...moved(puzzle.filled), ...border];
  const [clues, givens] = [movedPlaces(puzzle.clues), moved(puzzle.givens)];
  const { digits, marks, confirmed } = state.sheet;
  change({
    puzzle: tidied({ ...puzzle, width, height, filled, clues, givens }),
    digits: byCell(moved(listed(puzzle, digits))),
    marks: byCell(moved(listed(puzzle, marks))),
    confirmed: movedPlaces(confirmed.map(placeOf)).map(clueKey),
  });
}
