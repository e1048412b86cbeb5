/** These functions say which digits count as written, and replace a player's digits and marks. */

/** @import { Sheet } from "../core/types.js" */
import { Choice } from "../core/choice.js";
import { counted } from "../core/dom.js";
import { keyOf } from "../core/puzzle.js";
import { change, notify, state, UNDO } from "../core/state.js";

export const fillsSingles = new Choice("user", "fill-one-cell-cages", false);

/**
 * Returns the player's digits and, if the player has chosen so, those of the cages of one cell.
 *
 * @returns {Sheet["digits"]}
 */
export function writtenDigits() {
  const { puzzle, digits } = state.sheet;
  if (puzzle.kind !== "kenken" || !fillsSingles.value) return digits;
  const singles = puzzle.cages.flatMap(({ cells, target }) =>
    cells.length === 1 && target && target <= puzzle.size ? [[keyOf(cells[0]), target]] : [],
  );
  return { ...Object.fromEntries(singles), ...digits };
}

/**
 * Replaces digits and marks in one move, and says so if that removes any of the player's own.
 *
 * @param {Partial<Pick<Sheet, "digits" | "marks">>} work
 */
export function replaceWork(work) {
  const before = state.sheet;
  change(work);
  const lostIn = (/** @type {"digits" | "marks"} */ field) =>
    Object.entries(before[field]).filter(([key, own]) => `${state.sheet[field][key]}` !== `${own}`)
      .length;
  const [digits, marks] = [lostIn("digits"), lostIn("marks")];
  const lost = [
    digits && counted(digits, "digit"),
    marks && `the marks of ${counted(marks, "cell")}`,
  ];
  if (digits || marks) notify(`That took away ${lost.filter(Boolean).join(" and ")}.`, UNDO);
}
