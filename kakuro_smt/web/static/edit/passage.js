/**
 * This module finds the place on the board of each cell or clue in a passage. A passage is the text
 * of a Kakuro's blocks or clues that was typed in one go.
 *
 * Enter ends a row, so each line of a passage is one row of the board. What a row has no room for
 * stays in the text and gets no place. With five cells to a row, "..#\n\n#....#" leaves the second
 * row as it is, and its last "#" is left over.
 *
 * A line that Enter has not ended runs on into the rows below, so a puzzle can be typed without it.
 */

/** @import { Passage, Spot } from "../core/types.js" */
import { range } from "../core/puzzle.js";
import { settings } from "../core/server.js";

/**
 * @typedef {object} Blocks the blocks that a passage is laid on
 * @property {number} width
 * @property {number} height
 * @property {(x: number, y: number, side: string) => number} lengthAfter of the run after a block
 *
 * @typedef {object} Item one cell or one clue
 * @property {string} text
 * @property {number} offset where it starts in the passage's text
 * @property {Spot | undefined} place undefined if it is left over
 *
 * @typedef {object} Line
 * @property {number} y the row in which it starts, which may be below the board
 * @property {number} room how many items that row takes
 * @property {Item[]} items
 * @property {boolean} isEnded whether Enter has ended it
 * @property {boolean} isAtEnd whether it has taken the board's last place
 */

/** A first line that fills more rows than this was not meant as one row, even if Enter ends it. */
const ROWS_OF_A_SLIP = 2;

/**
 * Returns the least and the most that the clue in a slot can be.
 *
 * @param {Blocks} blocks @param {Spot} slot
 */
export const reachOf = (blocks, { x, y, side }) =>
  settings.sums[blocks.lengthAfter(x, y, side)] ?? [Infinity, Infinity];

/**
 * Returns whether a clue is complete with this one digit, since no second digit could follow.
 *
 * @param {Blocks} blocks @param {Spot | undefined} slot @param {string} digit
 */
function takesNoMore(blocks, slot, digit) {
  if (!slot) return false;
  const [least, most] = reachOf(blocks, slot);
  return Number(digit) >= least && Number(digit) * 10 > most;
}

/** @param {Spot} a @param {Spot} b */
export const isSameSpot = (a, b) => a.x === b.x && a.y === b.y && a.side === b.side;

/**
 * Lists the places that a passage can fill in one row.
 *
 * @param {Blocks} blocks @param {Passage} passage @param {number} y @returns {Spot[]}
 */
function placesIn(blocks, { tool, from }, y) {
  const columns = y < blocks.height ? range(blocks.width) : [];
  if (tool === "blocks") {
    const first = y === from?.y ? from.x : 1;
    return columns.slice(first).map((x) => ({ x, y, side: "h" }));
  }
  const slots = columns.flatMap((x) =>
    /** @type {const} */ (["v", "h"])
      .filter((side) => blocks.lengthAfter(x, y, side))
      .map((side) => ({ x, y, side })),
  );
  if (y !== from?.y) return slots;
  const first = slots.findIndex((slot) => isSameSpot(slot, from));
  return first < 0 ? [] : slots.slice(first);
}

/**
 * Yields the places of this row and of all the rows below it.
 *
 * @param {Blocks} blocks @param {Passage} passage @param {number} y
 */
function* placesFrom(blocks, passage, y) {
  for (; y < blocks.height; y++) yield* placesIn(blocks, passage, y);
}

/** @param {string} line @param {number} start @param {Iterator<Spot>} places @returns {Item[]} */
const cellsIn = (line, start, places) =>
  [...line].map((text, index) => ({ text, offset: start + index, place: places.next().value }));

/**
 * Splits a line into clues by what each run can add up to: in a run of two cells, "4" is a whole
 * clue and "1" is not. Where a line has spaces, two digits between them are always one clue.
 *
 * @param {Blocks} blocks @param {string} line @param {number} start @param {Iterator<Spot>} places
 */
function cluesIn(blocks, line, start, places) {
  /** @type {Item[]} */
  const items = [];
  let lastPlace;
  for (const { 0: digits, index } of line.matchAll(/[0-9]+/g)) {
    const isOneClue = digits.length === 2 && line.includes(" ");
    for (let used = 0; used < digits.length;) {
      const place = places.next().value;
      lastPlace = place ?? lastPlace;
      const length = !isOneClue && takesNoMore(blocks, lastPlace, digits[used]) ? 1 : 2;
      items.push({ text: digits.slice(used, used + length), offset: start + index + used, place });
      used += length;
    }
  }
  return items;
}

/** Returns the place of the last item that has one. @param {Item[]} items */
export const lastPlaceOf = (items) => items.findLast((item) => item.place)?.place;

/**
 * Splits a passage into lines and items, and gives each item its place.
 *
 * @param {Blocks} blocks @param {Passage} passage
 * @returns {{lines: Line[], next: Spot | undefined, halfClue: string}} `next` is where typing goes
 *   on, if the board has room. `halfClue` is a last digit that waits for a second.
 */
export function placed(blocks, passage) {
  const { tool, from, text } = passage;
  const texts = text.split("\n");
  const mayRunOn = tool === "clues" || texts.slice(1).join("") === "";
  /** @type {Line[]} */
  const lines = [];
  let [y, start] = [from?.y ?? 0, 0];
  /** @type {Spot | undefined} */
  let next;
  for (const [number, line] of texts.entries()) {
    while (y < blocks.height && y !== from?.y && !placesIn(blocks, passage, y).length) y++;
    const row = placesIn(blocks, passage, y);
    const isEnded = number < texts.length - 1;
    const read = (/** @type {Iterator<Spot>} */ places) =>
      tool === "blocks" ? cellsIn(line, start, places) : cluesIn(blocks, line, start, places);
    const places = row.length ? placesFrom(blocks, passage, y) : row.values();
    let items = read(places);
    next = places.next().value ?? undefined;
    const rows = new Set(items.map(({ place }) => place?.y)).size;
    const runsOn = !isEnded || (number === 0 && mayRunOn && rows > ROWS_OF_A_SLIP);
    if (!runsOn) items = read(row.values());
    const lastRow = lastPlaceOf(items)?.y ?? y;
    const isAtEnd =
      row.length > 0 && !next && Boolean(placesFrom(blocks, passage, lastRow + 1).next().done);
    lines.push({ y, room: row.length, items, isEnded, isAtEnd });
    [y, start] = [lastRow + 1, start + line.length + 1];
  }
  const { items } = lines[lines.length - 1];
  const [last, slot] = [items.at(-1), lastPlaceOf(items)];
  const waits =
    tool === "clues" && last?.offset === text.length - 1 && !takesNoMore(blocks, slot, last.text);
  return { lines, next: waits ? slot : next, halfClue: waits ? last.text : "" };
}
