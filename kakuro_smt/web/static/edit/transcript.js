/**
 * A Kakuro's transcript is what was done to a blank board, in order. The puzzle is that transcript
 * laid out at the board's size. So a change of size loses nothing: the same transcript is laid out
 * again, and what has no place at one size is still there at the next.
 *
 * An entry is a passage of typed text (see passage.js) or a patch, which names each place that it
 * changes. Only typing writes to the transcript. Any other edit just changes the puzzle, and becomes
 * a patch when the transcript is next needed.
 */

/** @import { Kakuro, Passage, Patch, Spot, Transcript } from "../core/types.js" */
/** @import { Line } from "./passage.js" */
import { cellsOf, keyOf, missingClues, gridOf, sides, slotsOf } from "../core/puzzle.js";
import { lastPlaceOf, placed, reachOf } from "./passage.js";

/** @typedef {Transcript["entries"]} Entries */
/**
 * A typed line is a line of one of the passages. `entry` is the index of that passage. If
 * `typesOver` is true, the clues that the line has left over replace the board's last clue.
 *
 * @typedef {Line & {entry: number, tool: Passage["tool"], typesOver: boolean}} TypedLine
 */

/** @param {Spot} slot */
const slotKey = ({ x, y, side }) => `${x},${y},${side}`;

/** @param {Passage | Patch | undefined} entry @returns {entry is Passage} */
export const isPassage = (entry) => entry !== undefined && "text" in entry;

/** A layout is the result of applying a transcript's entries to a blank board of one size. */
export class Layout {
  /**
   * This holds every block, clue and given that has a place, even one beyond the board's edge.
   *
   * @type {Patch}
   */
  patch = { blocks: {}, clues: {}, givens: {} };
  /** These are the lines of all the passages. @type {TypedLine[]} */
  lines = [];
  /** The last passage goes on at this spot, if the board has room. @type {Spot | undefined} */
  next;
  /** This is the last digit that was typed, if a second may follow it. */
  halfClue = "";

  /** @param {Entries} entries @param {number} width @param {number} height */
  constructor(entries, width, height) {
    this.entries = entries;
    this.width = width;
    this.height = height;
    entries.forEach((entry, index) => {
      if (isPassage(entry)) this.#type(entry, index);
      else this.patch = merged(this.patch, entry);
    });
    this.puzzle = this.#puzzle();
  }

  /** @param {number} x @param {number} y */
  isBlock(x, y) {
    return this.patch.blocks[`${x},${y}`] ?? (x === 0 || y === 0);
  }

  /**
   * Counts the open cells that follow a block, across or down.
   *
   * @param {number} x @param {number} y @param {string} side
   */
  lengthAfter(x, y, side) {
    if (!this.isBlock(x, y)) return 0;
    const [dx, dy] = side === "h" ? [1, 0] : [0, 1];
    let length = 0;
    for (x += dx, y += dy; x < this.width && y < this.height; x += dx, y += dy) {
      if (this.isBlock(x, y)) break;
      length++;
    }
    return length;
  }

  /** @param {Passage} passage @param {number} entry */
  #type(passage, entry) {
    const { tool } = passage;
    const { lines, next, halfClue } = placed(this, passage);
    Object.assign(this, { next, halfClue });
    /** @type {Spot | undefined} */
    let lastClue;
    for (const line of lines) {
      // The cursor stays on the board's last clue, also after Enter, so later typing replaces it.
      if (tool === "clues" && line.isAtEnd) lastClue = lastPlaceOf(line.items);
      this.lines.push({ ...line, entry, tool, typesOver: lastClue !== undefined });
      for (const { text, place = lastClue } of line.items) {
        if (!place) continue;
        if (tool === "clues") this.patch.clues[slotKey(place)] = Number(text);
        else this.patch.blocks[keyOf([place.x, place.y])] = text === "#";
      }
    }
  }

  /** @returns {Kakuro} */
  #puzzle() {
    const { width, height, patch } = this;
    /** @type {Kakuro} */
    const puzzle = {
      version: 1,
      kind: "kakuro",
      title: "",
      width,
      height,
      filled: [],
      clues: [],
      givens: [],
    };
    for (const [x, y] of cellsOf(width, height)) {
      if (!this.isBlock(x, y)) {
        const digit = patch.givens[`${x},${y}`];
        if (digit) puzzle.givens.push([x, y, digit]);
        continue;
      }
      puzzle.filled.push([x, y]);
      for (const direction of /** @type {const} */ (["v", "h"])) {
        const value = patch.clues[`${x},${y},${direction}`];
        if (value && this.lengthAfter(x, y, direction))
          puzzle.clues.push({ x, y, direction, value });
      }
    }
    return puzzle;
  }

  /** These lines have items left over, and their rows were not typed again later. */
  get longLines() {
    const isRetyped = (/** @type {TypedLine} */ { entry, tool, y }) =>
      this.lines.some(
        (later) =>
          later.entry > entry && later.tool === tool && later.y === y && later.items.length,
      );
    return this.lines.filter((line) => leftOver(line).length && !isRetyped(line));
  }

  /**
   * Returns whether the clue in this slot is too small or too large for its run.
   *
   * @param {Spot} slot
   */
  isOutOfReach(slot) {
    const value = this.patch.clues[slotKey(slot)];
    const [least, most] = reachOf(this, slot);
    return value > 0 && (value < least || value > most);
  }

  /** This is true if something was typed for each clue, if only "00". */
  get isFullyTyped() {
    return slotsOf(this.puzzle).every((slot) => slotKey(slot) in this.patch.clues);
  }

  /** This is true if the puzzle is complete, so that its size was evidently the right one. */
  get isWhole() {
    return (
      // A line below the board may be a row that it lacks, so only the last row may have too much.
      this.longLines.every((line) => line.typesOver && line.isAtEnd) &&
      !missingClues(this.puzzle).length &&
      !slotsOf(this.puzzle).some((slot) => this.isOutOfReach(slot))
    );
  }
}

/** Returns the items of a line that have no place on the board. @param {Line} line */
export const leftOver = ({ items }) => items.filter(({ place }) => !place);

/** @param {Patch} first @param {Patch} second @returns {Patch} */
const merged = (first, second) => ({
  blocks: { ...first.blocks, ...second.blocks },
  clues: { ...first.clues, ...second.clues },
  givens: { ...first.givens, ...second.givens },
});

/**
 * Returns the patch that turns a layout into a puzzle of the same size.
 *
 * @param {Layout} layout @param {Kakuro} puzzle
 */
function patchTo(layout, puzzle) {
  const grid = gridOf(puzzle);
  /** @type {Patch} */
  const patch = { blocks: {}, clues: {}, givens: {} };
  for (const [x, y] of cellsOf(...sides(puzzle))) {
    const key = `${x},${y}`;
    const digit = grid.givens.get(key) ?? 0;
    if (layout.isBlock(x, y) === grid.isOpen(x, y)) patch.blocks[key] = !grid.isOpen(x, y);
    if (grid.isOpen(x, y) && digit !== (layout.patch.givens[key] ?? 0)) patch.givens[key] = digit;
  }
  for (const key of slotsOf(puzzle).map(slotKey)) {
    const value = grid.clues.get(key) ?? 0;
    if (value !== (layout.patch.clues[key] ?? 0)) patch.clues[key] = value;
  }
  return patch;
}

/**
 * Returns the layout that gives this puzzle: its transcript, and a patch for any edits since.
 *
 * @param {Kakuro} puzzle @param {Entries} entries
 */
export function layoutOf(puzzle, entries) {
  const layout = new Layout(entries, ...sides(puzzle));
  const patch = patchTo(layout, puzzle);
  if (Object.values(patch).every((part) => !Object.keys(part).length)) return layout;
  const last = entries.at(-1);
  const patched =
    last && !isPassage(last) ? [...entries.slice(0, -1), merged(last, patch)] : [...entries, patch];
  return new Layout(patched, ...sides(puzzle));
}

/**
 * Replaces a part of one passage's text.
 *
 * @param {Entries} entries
 * @param {number} entry
 * @param {(text: string) => string} rewrite
 * @returns {Entries}
 */
export const rewritten = (entries, entry, rewrite) =>
  entries.map((each, index) =>
    index === entry && isPassage(each) ? { ...each, text: rewrite(each.text) } : each,
  );

/**
 * Returns a function that replaces `length` characters of a text, from `offset` on.
 *
 * @param {number} offset @param {number} length @param {string} [insertion]
 */
export const splicing =
  (offset, length, insertion = "") =>
  (/** @type {string} */ text) =>
    text.slice(0, offset) + insertion + text.slice(offset + length);
