/** Play: digits and pencil marks. */

/** @import { Mode } from "../core/types.js" */
import { isErasing, isNumber, moveBy, select } from "../board/cursor.js";
import { Choice } from "../core/choice.js";
import { fromOne } from "../core/coordinates.js";
import { inputById, onClick } from "../core/dom.js";
import { keyOf, largestDigit, listed, planOf, range } from "../core/puzzle.js";
import { changeByKey, state, update } from "../core/state.js";
import { closeHint, drawHint, nextHint } from "./hints.js";
import { drawStanding, showsConflicts } from "./standing.js";
import { drawWalkthrough, isWalking, walkthroughKey } from "./walkthrough.js";
import { fillsSingles, writtenDigits } from "./work.js";

/** For a KenKen larger than 9. @type {Record<string, number>} */
const LETTERS = { a: 10, b: 11, c: 12, d: 13, e: 14, f: 15, g: 16 };

const countsDigits = new Choice("user", "count-digits", false);
/** The choices, by the ids of their boxes. */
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

  draw(look) {
    for (const [id, choice] of CHOICES) inputById(id).checked = choice.value;
    if (drawWalkthrough(look)) return;
    Object.assign(look.digits, writtenDigits());
    Object.assign(look.marks, state.sheet.marks);
    drawStanding(look);
    drawHint(look);
  },
};

for (const [id, choice] of CHOICES) onClick(id, () => (choice.value = !choice.value));

/** On a KenKen, each key can say how often its digit is on the board. */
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

/** A pad's key has two digits, such as "01", so that it is never taken for the start of 10 or more. @param {number} digit */
const padKeyOf = (digit) => String(digit).padStart(2, "0");

/** The player's work before a 1 that may go on to be 10 or more. */
let before = { digits: state.sheet.digits, marks: state.sheet.marks };

/** @param {string} key */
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

/** 0 erases: first the digit, then the marks under it. @param {number} digit @param {typeof before} work */
function write(digit, work = state.sheet) {
  const { puzzle } = state.sheet;
  const { x, y } = state.cursor;
  if (!planOf(puzzle).isFree(x, y) || digit > largestDigit(puzzle)) return;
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
