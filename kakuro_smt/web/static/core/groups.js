/**
 * This module asks the server for the board's groups, and finds those of the selected cell. A group
 * is a run, a cage, or a KenKen's row or column.
 */

/** @import { Group, Overlay } from "./types.js" */
import { isReadable, keyOf, gridOf } from "./puzzle.js";
import { Question } from "./question.js";
import { state } from "./state.js";

/** @type {Question<{groups: Group[]}>} */
const listing = new Question("board-notices", () => [state.sheet.puzzle]);

/**
 * Returns the runs or the cage of the selected cell. For a block, these are the runs of its clues.
 * @returns {(Group & {index: number})[]}
 */
export function selectedGroups() {
  const { puzzle } = state.sheet;
  const { x, y } = state.cursor;
  if (!isReadable(puzzle)) return [];
  const groups = listing.follow((post) => post("page/groups", { puzzle }))?.groups ?? [];
  const inBlock = !gridOf(puzzle).isOpen(x, y);
  return groups.flatMap((group, index) => {
    const [dx, dy] = inBlock
      ? [Number(group.kind === "across"), Number(group.kind === "down")]
      : [0, 0];
    return group.cells.some((c) => c[0] === x + dx && c[1] === y + dy) ? [{ ...group, index }] : [];
  });
}

/** Tints a group's cells and its clue. @param {Overlay} overlay @param {Group} group */
export function highlight(overlay, { kind, cells }) {
  for (const cell of cells) overlay.tints[keyOf(cell)] = "run";
  const [x, y] = cells[0];
  if (kind === "across") overlay.clues[`${x - 1},${y},h`] = "run";
  if (kind === "down") overlay.clues[`${x},${y - 1},v`] = "run";
}
