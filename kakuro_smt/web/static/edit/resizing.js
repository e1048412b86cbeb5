/**
 * This module changes a board's size. What is cut off is stored with the board, and comes back when
 * it grows.
 */

/** @import { Cage, KenKen } from "../core/types.js" */
import { counted } from "../core/dom.js";
import { fingerprint, keyOf, gridOf, sides } from "../core/puzzle.js";
import { change, notify, state, UNDO } from "../core/state.js";
import { clueCount, edit } from "./clues.js";
import { resized, withCage } from "./kenken.js";
import { Layout } from "./transcript.js";
import { currentLayout, openPassage, showLayout, toEndOfPassage } from "./typing.js";

/**
 * Resizes the open board. A KenKen is square, so its height is ignored.
 *
 * @param {number} width @param {number} height
 */
export function resize(width, height) {
  const { puzzle } = state.sheet;
  if (puzzle.kind === "kakuro") resizeKakuro(width, height);
  else resizeKenken(puzzle, width);
  const cut = clueCount(puzzle) - clueCount(state.sheet.puzzle);
  if (cut <= 0 || state.notice) return;
  notify(
    `This size has no room for ${counted(cut, "clue")}. Nothing is lost if it grows again.`,
    UNDO,
  );
}

/**
 * Resizes a Kakuro. If it was complete at the size at which it was typed, all stays in its place.
 * Otherwise that size was probably a mistake, and the typing is laid out again.
 *
 * @param {number} width @param {number} height
 */
function resizeKakuro(width, height) {
  const { puzzle, transcript } = state.sheet;
  if (`${sides(puzzle)}` === `${[width, height]}`) return;
  const { entries } = currentLayout();
  const wasTyping = openPassage() !== undefined;
  const typedOn = transcript?.typedOn ?? sides(puzzle);
  const asTyped = new Layout(entries, ...typedOn);
  const inPlace = new Layout([asTyped.patch], width, height);
  const layout = asTyped.isWhole ? inPlace : new Layout(entries, width, height);
  showLayout(layout, change, typedOn);
  const hasMoved = fingerprint(layout) !== fingerprint(inPlace);
  if (wasTyping || hasMoved) toEndOfPassage();
  if (!hasMoved || asTyped.longLines.length) return;
  notify(`Your typing was laid out again for ${width}×${height}.`, {
    label: "Put it back where it was",
    run: () => showLayout(inPlace),
  });
}

/** @param {KenKen} puzzle @param {number} size */
function resizeKenken(puzzle, size) {
  const restorable = state.sheet.cutCages.filter((cage) => isAsItWasCut(puzzle, cage));
  const whole = restorable.reduce(withCage, puzzle);
  const cutCages = whole.cages.filter(({ cells }) => Math.max(...cells.flat()) >= size);
  edit(resized(whole, size), (changes) => change({ ...changes, cutCages }));
}

/**
 * Returns whether the part of a cage that is still on the board has been left alone since it was
 * cut.
 *
 * @param {KenKen} puzzle @param {Cage} cage
 */
function isAsItWasCut(puzzle, cage) {
  const [rest] = resized({ ...puzzle, cages: [cage] }, puzzle.size).cages;
  const grid = gridOf(puzzle);
  const inside = cage.cells.filter((cell) => grid.has(...cell));
  return inside.every(
    (cell) => JSON.stringify(grid.cages.get(keyOf(cell))) === JSON.stringify(rest),
  );
}
