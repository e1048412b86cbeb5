/** The runs and cages of the board, as the server names them. */

/** @import { Group, Look } from "./types.js" */
import { coordinates } from "./coordinates.js";
import { isReadable, keyOf, planOf } from "./puzzle.js";
import { Question } from "./question.js";
import { state } from "./state.js";

/** @type {Question<{groups: Group[]}>} */
const layout = new Question("board-notices", () => [state.sheet.puzzle, coordinates()]);

/**
 * Returns the runs or the cage of the selected cell. For a block, these are the runs of its clues.
 * @returns {(Group & {index: number})[]}
 */
export function selectedGroups() {
  const { puzzle } = state.sheet;
  const { x, y } = state.cursor;
  if (!isReadable(puzzle)) return [];
  const asked = { puzzle, coordinates: coordinates() };
  const groups = layout.follow((post) => post("page/groups", asked))?.groups ?? [];
  const inBlock = !planOf(puzzle).isOpen(x, y);
  return groups.flatMap((group, index) => {
    const [dx, dy] = inBlock
      ? [Number(group.kind === "across"), Number(group.kind === "down")]
      : [0, 0];
    return group.cells.some((c) => c[0] === x + dx && c[1] === y + dy) ? [{ ...group, index }] : [];
  });
}

/** Tints a group's cells and its clue. @param {Look} look @param {Group} group */
export function highlight(look, { kind, cells }) {
  for (const cell of cells) look.tints[keyOf(cell)] = "run";
  const [x, y] = cells[0];
  if (kind === "across") look.clues[`${x - 1},${y},h`] = "run";
  if (kind === "down") look.clues[`${x},${y - 1},v`] = "run";
}
