/** Play: digits and pencil marks. */

/** @import { Mode } from "../core/types.js" */
import { isErasing, isNumber, moveBy, select } from "../board/cursor.js";
import { keyOf, largestDigit, planOf, range } from "../core/puzzle.js";
import { change, state, update } from "../core/state.js";
import { drawHint, nextHint } from "./hints.js";
import { drawStanding } from "./standing.js";
import { drawWalkthrough } from "./walkthrough.js";

/** For a KenKen larger than 9. @type {Record<string, number>} */
const LETTERS = { a: 10, b: 11, c: 12, d: 13, e: 14, f: 15, g: 16 };

/** @type {Mode} */
export const playing = {
  key(key) {
    if (isNumber(key)) write(Number(key));
    else if (key in LETTERS) write(LETTERS[key]);
    else if (isErasing(key)) write(0);
    else if ([" ", "p", "P"].includes(key)) update({ pencil: !state.pencil });
    else if (["h", "H"].includes(key)) nextHint();
    else return moveBy(key);
    return true;
  },

  stroke: (path) => select(path[0]),

  pad: () => [
    ...range(largestDigit(state.sheet.puzzle)).map((index) => ({ key: `${index + 1}` })),
    { key: "Backspace", label: "⌫", name: "Erase" },
    { key: "p", label: "Pencil", name: "Pencil marks", pressed: state.pencil },
  ],

  draw(look) {
    if (drawWalkthrough(look)) return;
    Object.assign(look.digits, state.sheet.digits);
    Object.assign(look.marks, state.sheet.marks);
    drawStanding(look);
    drawHint(look);
  },
};

/** 0 erases: first the digit, then the marks under it. @param {number} digit */
function write(digit) {
  const { puzzle } = state.sheet;
  const { x, y } = state.cursor;
  if (!planOf(puzzle).isFree(x, y) || digit > largestDigit(puzzle)) return;
  const key = keyOf([x, y]);
  const { [key]: written, ...digits } = state.sheet.digits;
  const { [key]: pencilled = [], ...marks } = state.sheet.marks;
  if (digit && state.pencil) {
    const toggled = pencilled.includes(digit)
      ? pencilled.filter((d) => d !== digit)
      : [...pencilled, digit];
    toggled.sort((a, b) => a - b);
    change({ digits, marks: toggled.length ? { ...marks, [key]: toggled } : marks });
  } else if (digit) {
    if (digit !== written) change({ digits: { ...digits, [key]: digit } });
  } else if (written) change({ digits });
  else if (pencilled.length) change({ marks });
}
