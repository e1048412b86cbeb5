/**
 * This module types into the open Kakuro. Each key changes its transcript, and the board follows
 * from that.
 */

/** @import { Kakuro, Passage, Sheet } from "../core/types.js" */
/** @import { Entries } from "./transcript.js" */
import { clueAt, sides, slotsOf } from "../core/puzzle.js";
import { amendChange, change, onUndoOrRedo, state, update } from "../core/state.js";
import { edit, withLossNotice } from "./clues.js";
import { isSameSpot, lastPlaceOf } from "./passage.js";
import { isPassage, Layout, layoutOf, rewritten } from "./transcript.js";

/** @type {WeakMap<Sheet, Layout>} */
const layouts = new WeakMap();

/** Returns the layout of the open board, which must be a Kakuro. */
export function currentLayout() {
  const { sheet } = state;
  const puzzle = /** @type {Kakuro} */ (sheet.puzzle);
  const layout = layouts.get(sheet) ?? layoutOf(puzzle, sheet.transcript?.entries ?? []);
  layouts.set(sheet, layout);
  return layout;
}

/** Returns the passage that the next key continues, if any. A click or an arrow ends a passage. */
export function openPassage() {
  const last = state.movedOn ? currentLayout().entries.at(-1) : undefined;
  return isPassage(last) ? last : undefined;
}

/** Puts a layout on the board. @param {Layout} layout @param {typeof change} step */
export function showLayout(layout, step = change, typedOn = sides(layout.puzzle)) {
  const before = state.sheet.puzzle;
  const laidOut = { ...layout.puzzle, title: before.title };
  // An unchanged puzzle stays the same object, so that the server's answers about it still hold.
  const puzzle = JSON.stringify(laidOut) === JSON.stringify(before) ? before : laidOut;
  edit(puzzle, (changes) => step({ ...changes, transcript: { entries: layout.entries, typedOn } }));
  layouts.set(state.sheet, layout);
}

/**
 * Replaces the transcript, and puts the cursor where its typing goes on.
 *
 * @param {Entries} entries @param {typeof change} step
 */
export function retype(entries, step = change) {
  showLayout(new Layout(entries, ...sides(state.sheet.puzzle)), step);
  toEndOfPassage();
}

/** Starts a passage at the cursor. @param {Passage["tool"]} tool @param {string} text */
export function startPassage(tool, text) {
  const layout = currentLayout();
  const [first] = slotsOf(layout.puzzle);
  const from = tool === "clues" && isSameSpot(state.cursor, first) ? null : state.cursor;
  const earlier = layout.isWhole ? [layout.patch] : layout.entries;
  typeIn(tool, [...earlier, { tool, from, text }], change);
}

/**
 * Adds to the open passage. Undo takes back a clue whole, with the space or Enter after it.
 *
 * @param {Passage} passage @param {string} key
 */
export function continuePassage({ tool }, key) {
  const { entries, halfClue } = currentLayout();
  const startsItem = key.trim() !== "" && !halfClue;
  const longer = rewritten(entries, entries.length - 1, (text) => text + key);
  typeIn(tool, longer, startsItem ? change : amendChange);
}

/**
 * Applies what was typed. A new block may remove a clue or end its run, and the user is then told.
 *
 * @param {Passage["tool"]} tool @param {Entries} entries @param {typeof change} step
 */
function typeIn(tool, entries, step) {
  if (tool === "blocks") withLossNotice(() => retype(entries, step));
  else retype(entries, step);
}

/** Takes back the open passage's last cell, clue or Enter. */
export function takeBack() {
  const { entries, lines } = currentLayout();
  const last = lines.at(-1)?.items.at(-1);
  const shorter = (/** @type {string} */ text) =>
    text.slice(0, last ? last.offset : Math.max(0, text.lastIndexOf("\n")));
  retype(rewritten(entries, entries.length - 1, shorter));
}

/**
 * Moves the cursor to where typing goes on. After the last row of blocks come the clues, and on the
 * last clue the cursor stays.
 */
export function toEndOfPassage() {
  const { entries, lines, next, halfClue, puzzle } = currentLayout();
  const passage = entries.at(-1);
  if (!isPassage(passage)) return;
  if (next) update({ tool: passage.tool, cursor: next });
  else if (passage.tool === "blocks") toFirstEmptyClue(puzzle);
  else
    update({
      tool: "clues",
      cursor: lastPlaceOf(lines.flatMap(({ items }) => items)) ?? state.cursor,
    });
  update({ movedOn: true, typing: halfClue });
}

/** @param {Kakuro} puzzle */
export function toFirstEmptyClue(puzzle) {
  const slots = slotsOf(puzzle);
  const cursor =
    slots.find((slot) => clueAt(puzzle, slot) === undefined) ?? slots[0] ?? state.cursor;
  update({ tool: "clues", cursor });
}

// After Undo, the cursor is where the typing that was taken back began.
onUndoOrRedo((before, isUndo) => {
  const { puzzle, transcript } = state.sheet;
  if (puzzle.kind !== "kakuro" || transcript === before.transcript) return;
  const [was, now] = [before.transcript?.entries.at(-1), transcript?.entries.at(-1)];
  const startOf = (/** @type {typeof was} */ entry) =>
    isPassage(entry) && JSON.stringify([entry.tool, entry.from]);
  if (!isUndo || !isPassage(was) || startOf(was) === startOf(now)) return toEndOfPassage();
  update({ tool: was.tool, cursor: was.from ?? slotsOf(puzzle)[0] ?? state.cursor });
});
