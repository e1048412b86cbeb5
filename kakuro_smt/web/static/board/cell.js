/** This module decides what one cell shows, draws it, and words it for a screen reader. */

/** @import { Overlay, Puzzle } from "../core/types.js" */
import { lineNumber } from "../core/coordinates.js";
import { svg } from "../core/dom.js";
import { keyOf, labelOf, largestDigit, gridOf } from "../core/puzzle.js";

/** A cell's side has this length, in the units of the drawing. */
export const UNIT = 100;
export const HALVES = { h: "M0 0H100V100Z", v: "M0 0V100H100Z" };
const CLUE_CENTRES = { h: [70, 31], v: [30, 72] };
const SIDES = /** @type {const} */ (["v", "h"]);
/** @type {Record<string, string>} */
const SPOKEN = { h: "across", v: "down", step: "in the hint", doubt: "in doubt", wrong: "wrong" };

/** @typedef {ReturnType<typeof blockFace> | ReturnType<typeof openFace>} Face */

/**
 * Returns a cell's face: all the data that its drawing depends on.
 *
 * @param {Puzzle} puzzle @param {Overlay} overlay @param {number} x @param {number} y
 */
export const faceOf = (puzzle, overlay, x, y) =>
  gridOf(puzzle).isOpen(x, y)
    ? openFace(puzzle, overlay, `${x},${y}`)
    : blockFace(puzzle, overlay, x, y);

/** @param {Puzzle} puzzle @param {Overlay} overlay @param {number} x @param {number} y */
function blockFace(puzzle, overlay, x, y) {
  const grid = gridOf(puzzle);
  const clues = SIDES.filter((side) => grid.lengthAfter(x, y, side)).map((side) => {
    const key = `${x},${y},${side}`;
    return { side, value: grid.clues.get(key), tint: overlay.clues[key] };
  });
  return { clues, tint: overlay.tints[`${x},${y}`] };
}

/** @param {Puzzle} puzzle @param {Overlay} overlay @param {string} key */
function openFace(puzzle, overlay, key) {
  const grid = gridOf(puzzle);
  const cage = grid.cages.get(key);
  return {
    digit: grid.givens.get(key) ?? overlay.digits[key],
    given: grid.givens.has(key),
    marks: overlay.marks[key] ?? [],
    struck: overlay.struck[key] ?? [],
    whatIf: overlay.whatIf?.[key],
    tint: overlay.tints[key],
    // A what-if's contradiction is no fault of the real digits.
    ink: overlay.whatIf ? undefined : overlay.tints[key],
    cage: cage && labelOf(cage),
    labelled: cage && keyOf(cage.cells[0]) === key,
    kenken: puzzle.kind === "kenken",
    perRow: largestDigit(puzzle) > 9 ? 4 : 3,
  };
}

/** @param {number[]} centre @param {string} kind @param {string | number} text */
const written = ([x, y], kind, text) => svg("text", { x, y, class: kind }, String(text));

/** @param {string} kind */
const square = (kind) => svg("rect", { width: UNIT, height: UNIT, class: kind });

/** Returns the SVG elements that draw a cell. @param {Face} face */
export function shapesOf(face) {
  if ("clues" in face) {
    const shapes = [square(`block ${face.tint ?? ""}`)];
    for (const { side, value, tint } of face.clues) {
      if (tint) shapes.push(svg("path", { d: HALVES[side], class: `half ${tint}` }));
      shapes.push(
        written(CLUE_CENTRES[side], value === undefined ? "clue absent" : "clue", value ?? "·"),
      );
    }
    if (face.clues.length) shapes.push(svg("path", { d: "M0 0L100 100", class: "diagonal" }));
    return shapes;
  }
  const loose = face.kenken && face.cage === undefined;
  const shapes = [square(`open ${face.tint ?? (loose ? "loose" : "")}`)];
  if (face.labelled) shapes.push(label(face.cage || "…"));
  if (face.whatIf) shapes.push(...badge(face.whatIf.links));
  if (face.whatIf?.digit) return [...shapes, ...supposed(face.whatIf.digit)];
  if (face.digit === undefined) return [...shapes, ...pencilled(face)];
  const ink = face.given ? "given" : (face.ink ?? "");
  return [...shapes, written([50, face.kenken ? 57 : 52], `digit ${ink}`, face.digit)];
}

/**
 * Draws a supposed digit in a dashed ring, so that it does not pass for a real one.
 *
 * @param {number} digit
 */
const supposed = (digit) => [
  svg("circle", { cx: 50, cy: 61, r: 29, class: "ring" }),
  written([50, 62], "supposed", digit),
];

/** Draws the numbers of a what-if's links, in the cell's top right corner. @param {string} links */
function badge(links) {
  const width = 14 + 13 * links.length;
  return [
    svg("rect", { x: UNIT - 3 - width, y: 3, width, height: 27, rx: 6, class: "badge" }),
    written([UNIT - 3 - width / 2, 17], "link", links),
  ];
}

/** Draws a cage's clue. A long one is squeezed into its cell. @param {string} text */
function label(text) {
  const squeezed = text.length > 5 ? { textLength: 86, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x: 8, y: 17, class: "label", ...squeezed }, text);
}

/**
 * Draws the pencil marks. Each digit has its own place, below any label or badge.
 *
 * @param {ReturnType<typeof openFace>} face
 */
function pencilled({ marks, struck, kenken, perRow, whatIf }) {
  const isLow = kenken || whatIf;
  const [left, top, bottom] = [8, isLow ? 28 : 7, 96];
  const [width, height] = [(UNIT - 2 * left) / perRow, (bottom - top) / perRow];
  const size = isLow ? `mark of-${perRow}` : "mark";
  return [...new Set([...marks, ...struck])].flatMap((digit) => {
    const x = left + width * (((digit - 1) % perRow) + 0.5);
    const y = top + height * (Math.floor((digit - 1) / perRow) + 0.5);
    if (!struck.includes(digit)) return [written([x, y], size, digit)];
    const stroke = svg("path", { d: `M${x - 10} ${y + 9}l20 -18`, class: "strike" });
    return [written([x, y], `${size} struck`, digit), stroke];
  });
}

/**
 * Returns what a screen reader says about a cell.
 *
 * @param {Face} face @param {number} x @param {number} y
 */
export function spoken(face, x, y) {
  const parts = [];
  if ("clues" in face) {
    parts.push("block");
    for (const { side, value, tint = "" } of face.clues) {
      parts.push(`${SPOKEN[side]} clue ${value ?? "missing"}`, SPOKEN[tint]);
    }
  } else {
    const isEmpty = face.digit === undefined; // a wrong model may hold 0
    parts.push(isEmpty ? "empty" : `${face.given ? "given " : ""}${face.digit}`);
    if (isEmpty && face.marks.length) parts.push(`candidates ${face.marks.join(" ")}`);
    if (face.whatIf?.digit) parts.push(`supposed ${face.whatIf.digit}`);
    if (face.kenken)
      parts.push(face.cage === undefined ? "in no cage" : `cage ${face.cage || "without a clue"}`);
  }
  return [...parts, SPOKEN[face.tint], `column ${lineNumber(x)}, row ${lineNumber(y)}`]
    .filter(Boolean)
    .join(", ");
}
