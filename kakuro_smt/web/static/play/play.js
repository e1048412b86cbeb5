/** This is the Play mode, in which the user writes digits and pencil marks. */

/** @import { Mode } from "../core/types.js" */
import { isErasing, isNumber, moveBy, select } from "../board/cursor.js";
import { Choice } from "../core/choice.js";
import { fromOne } from "../core/coordinates.js";
import { inputById, onClick } from "../core/dom.js";
import { keyOf, largestDigit, listed, gridOf, range } from "../core/puzzle.js";
import { changeByKey, state, update } from "../core/state.js";
import { closeHint, drawHint, nextHint } from "./hints.js";
import { drawStanding, showsConflicts } from "./standing.js";
import { drawWalkthrough, isWalking, walkthroughKey } from "./walkthrough.js";
import { fillsSingles, writtenDigits } from "./work.js";

/** These letters type the numbers above 9 of a large KenKen. @type {Record<string, number>} */
const LETTERS = { a: 10, b: 11, c: 12, d: 13, e: 14, f: 15, g: 16 };

const countsDigits = new Choice("user", "count-digits", false);
/** These are the player's choices, by the ids of their tick boxes. */
const CHOICES = Object.entries({
  "from-one": fromOne,
  "show-conflicts": showsConflicts,
  "fill-singles": fillsSingles,
  "count-digits": countsDigits,
});

/** @type {Mode} */
export const playing = {
  key(key) {
    if (isWalking()) return walkthroughKey(key);
    if (isNumber(key)) typeNumber(key);
    else if (key in LETTERS) typeNumber(padKeyOf(LETTERS[key]));
    else if (isErasing(key)) typeNumber(padKeyOf(0));
    else if ([" ", "p", "P"].includes(key)) update({ pencil: !state.pencil });
    else if (["h", "H"].includes(key)) nextHint();
    else if (key === "Escape") closeHint();
    else return moveBy(key);
    return true;
  },

  hidesWork: isWalking,

  stroke: (path) => select(path[0]),

  pad: () =>
    isWalking()
      ? []
      : [
          ...digitKeys(),
          { key: "Backspace", label: "⌫", name: "Erase" },
          { key: "p", label: "Pencil", name: "Pencil marks", pressed: state.pencil },
        ],

  draw(overlay) {
    for (const [id, choice] of CHOICES) inputById(id).checked = choice.value;
    if (drawWalkthrough(overlay)) return;
    Object.assign(overlay.digits, writtenDigits());
    Object.assign(overlay.marks, state.sheet.marks);
    drawStanding(overlay);
    drawHint(overlay);
  },
};

for (const [id, choice] of CHOICES) onClick(id, () => (choice.value = !choice.value));

/** Returns the pad's digit keys. On a KenKen, each can say how often its digit is on the board. */
function digitKeys() {
  const { puzzle } = state.sheet;
  const isCounted = puzzle.kind === "kenken" && countsDigits.value;
  const written = isCounted ? listed(puzzle, writtenDigits()) : [];
  return range(largestDigit(puzzle)).map((index) => {
    const digit = index + 1;
    const key = { key: padKeyOf(digit), label: `${digit}` };
    if (!isCounted) return key;
    const count = written.filter((entry) => entry[2] === digit).length;
    return {
      ...key,
      count: `${count}/${puzzle.size}`,
      name: `${digit}, written ${count} of ${puzzle.size} times`,
    };
  });
}

/**
 * Returns the pad's key for a digit. It has two characters, such as "01", so that it is never taken
 * for the start of 10 or more.
 *
 * @param {number} digit
 */
const padKeyOf = (digit) => String(digit).padStart(2, "0");

/** These are the digits and marks from before a 1 was typed, in case it becomes 10 or more. */
let before = { digits: state.sheet.digits, marks: state.sheet.marks };

/**
 * Writes a number. In a large KenKen, a digit that follows a 1 makes one number with it.
 *
 * @param {string} key
 */
function typeNumber(key) {
  const { puzzle, digits, marks } = state.sheet;
  const longer = Number(state.typing + key);
  if (state.typing && key.length === 1 && longer <= largestDigit(puzzle))
    return write(longer, before);
  update({});
  write(Number(key));
  if (key !== "1" || largestDigit(puzzle) < 10) return;
  before = { digits, marks };
  update({ typing: key });
}

/**
 * Writes a digit or a pencil mark at the cursor. A 0 erases the digit or, if there is none, the
 * marks.
 *
 * @param {number} digit @param {typeof before} work
 */
function write(digit, work = state.sheet) {
  const { puzzle } = state.sheet;
  const { x, y } = state.cursor;
  if (!gridOf(puzzle).isFree(x, y) || digit > largestDigit(puzzle)) return;
  const key = keyOf([x, y]);
  const { [key]: written, ...digits } = work.digits;
  const { [key]: pencilled = [], ...marks } = work.marks;
  if (digit && state.pencil) {
    const toggled = pencilled.includes(digit)
      ? pencilled.filter((d) => d !== digit)
      : [...pencilled, digit];
    toggled.sort((a, b) => a - b);
    if (!written) changeByKey({ marks: toggled.length ? { ...marks, [key]: toggled } : marks });
  } else if (digit) {
    changeByKey({ digits: { ...work.digits, [key]: digit } });
  } else if (written) changeByKey({ digits });
  else if (pencilled.length) changeByKey({ marks });
}
