/**
 * This module draws the board as SVG. Only the cells that have changed are drawn again, which keeps
 * a large board smooth.
 */

/** @import { Cell, Overlay, Puzzle, Spot } from "../core/types.js" */
import { lineNumber } from "../core/coordinates.js";
import { byId, svg } from "../core/dom.js";
import { cellsOf, keyOf, nameOf, gridOf, range, sides } from "../core/puzzle.js";
import { redraw, state } from "../core/state.js";
import { ARROWS } from "./cursor.js";
import { faceOf, HALVES, shapesOf, spoken, UNIT } from "./cell.js";

/** The numbers of the columns and rows, by which hints name a cell, get this much room. */
const RULER = 44;
const EDGE = 6;

const board = byId("board");
const frame = /** @type {HTMLElement} */ (board.parentElement);
const [columnNumbers, rowNumbers] = [svg("g"), svg("g")];
const walls = svg("path", { class: "walls" });
const cursor = svg("path", { class: "cursor" });
/** @type {{node: SVGElement, shows: string}[]} */
let cells = [];
let laidOutAs = "";
/** @type {Spot | null} */
let cursorWasAt = null;

/**
 * Builds an empty board of this size, with the numbers of its columns and rows.
 *
 * @param {number} width @param {number} height
 */
function layOut(width, height) {
  cells = cellsOf(width, height).map(([x, y]) => {
    const place = { id: `cell-${x}-${y}`, transform: `translate(${x * UNIT} ${y * UNIT})` };
    return { node: svg("g", { role: "gridcell", ...place }), shows: "" };
  });
  const nodes = cells.map((cell) => cell.node);
  const rows = range(height).map((y) =>
    svg("g", { role: "row" }, ...nodes.slice(y * width, (y + 1) * width)),
  );
  const middle = (/** @type {number} */ index) => (index + 0.5) * UNIT;
  const [across, down] = [width, height].map((side) => side * UNIT + RULER + EDGE);
  const strip = { x: -RULER, y: -RULER };
  columnNumbers.replaceChildren(
    svg("rect", { ...strip, width: across, height: RULER - EDGE / 2 }),
    ...range(width).map((x) => svg("text", { x: middle(x), y: -RULER / 2 }, `${lineNumber(x)}`)),
  );
  rowNumbers.replaceChildren(
    svg("rect", { ...strip, width: RULER - EDGE / 2, height: down }),
    ...range(height).map((y) =>
      svg("text", { x: -RULER / 2 - 2, y: middle(y) }, `${lineNumber(y)}`),
    ),
  );
  const lines = [
    ...range(width).map((x) => `M${x * UNIT} 0V${height * UNIT}`),
    ...range(height).map((y) => `M0 ${y * UNIT}H${width * UNIT}`),
  ];
  const gridLines = svg("path", { class: "lines", d: lines.join("") });
  const ruler = svg("g", { class: "ruler" }, columnNumbers, rowNumbers);
  board.replaceChildren(
    ...rows,
    svg("g", { "aria-hidden": true }, gridLines, walls, cursor, ruler),
  );
  board.setAttribute("viewBox", `${-RULER} ${-RULER} ${across} ${down}`);
  board.style.setProperty("--columns", `${across / UNIT}`);
  board.style.setProperty("--rows", `${down / UNIT}`);
}

const pixelsPerUnit = () => /** @type {SVGGraphicsElement} */ (walls).getScreenCTM()?.a || 1;

/** Keeps the numbers at the frame's edges while the board scrolls under them. */
function placeRulers() {
  const scale = pixelsPerUnit();
  columnNumbers.setAttribute("transform", `translate(0 ${Math.max(0, frame.scrollTop) / scale})`);
  rowNumbers.setAttribute("transform", `translate(${Math.max(0, frame.scrollLeft) / scale} 0)`);
}
frame.addEventListener("scroll", placeRulers);
new ResizeObserver(() => {
  if (!board.style.getPropertyValue("--fitting-cell")) scrollTo([[state.cursor.x, state.cursor.y]]);
  placeRulers();
}).observe(board);

/**
 * Scrolls the frame, and never the page, as little as will show these cells.
 *
 * @param {Cell[]} cells
 */
function scrollTo(cells) {
  const scale = pixelsPerUnit();
  /** @param {number[]} places @param {number} now @param {number} room */
  const scrolled = (places, now, room) => {
    const first = Math.min(...places) * UNIT * scale;
    const last = ((Math.max(...places) + 1) * UNIT + RULER + EDGE) * scale;
    return Math.min(first, Math.max(now, last - room));
  };
  frame.scrollLeft = scrolled(
    cells.map(([x]) => x),
    frame.scrollLeft,
    frame.clientWidth,
  );
  frame.scrollTop = scrolled(
    cells.map(([, y]) => y),
    frame.scrollTop,
    frame.clientHeight,
  );
}

/** These are the groups of cells that `bringIntoSight` was asked for. @type {Cell[][]} */
let wanted = [];

/**
 * Makes the next drawing show these groups of cells and their clues. If the frame is too small for
 * all, the later groups are preferred.
 *
 * @param {Cell[][]} groups
 */
export function bringIntoSight(...groups) {
  wanted = groups.filter((cells) => cells.length);
  redraw();
}

/**
 * Returns the blocks that hold the clues of these cells. A run counts if two of its cells are among
 * them, or if there is only one cell.
 *
 * @param {Cell[]} cells
 */
function cluesOf(cells) {
  const { puzzle } = state.sheet;
  if (puzzle.kind !== "kakuro") return [];
  const grid = gridOf(puzzle);
  return [ARROWS.ArrowLeft, ARROWS.ArrowUp].flatMap(([dx, dy]) => {
    const blocks = cells.map(([x, y]) => {
      while (grid.isOpen(x, y)) [x, y] = [x + dx, y + dy];
      return /** @type {Cell} */ ([x, y]);
    });
    const keys = blocks.map(keyOf);
    const isShared = (/** @type {string} */ key) => keys.indexOf(key) !== keys.lastIndexOf(key);
    return blocks.filter(
      (block) => grid.has(...block) && (cells.length === 1 || isShared(keyOf(block))),
    );
  });
}

/**
 * Shrinks the board, as far as the style sheet allows, until the wanted cells fit, and scrolls to
 * them.
 *
 * @param {Overlay} overlay
 */
function showWanted(overlay) {
  const groups = wanted.flatMap((cells) => [[...cells, ...cluesOf(cells)], cells]);
  const lit = Object.entries(overlay.clues)
    .filter(([, tint]) => tint !== "run")
    .map(([key]) => /** @type {Cell} */ (key.split(",", 2).map(Number)));
  const all = [...lit, ...groups.flat()];
  const span = (/** @type {number[]} */ places) =>
    Math.max(...places) - Math.min(...places) + 1 + (RULER + EDGE) / UNIT;
  const [columns, rows] = [span(all.map(([x]) => x)), span(all.map(([, y]) => y))];
  const side = Math.min(frame.clientWidth / columns, frame.clientHeight / rows);
  board.style.setProperty("--fitting-cell", `${Math.floor(side)}px`);
  for (const cells of [all, ...groups]) scrollTo(cells);
}

/**
 * Returns the SVG path of the board's frame and of each side between two cages.
 *
 * @param {Puzzle} puzzle
 */
export function wallsOf(puzzle) {
  const { width, height, cages } = gridOf(puzzle);
  let path = `M0 0H${width * UNIT}V${height * UNIT}H0Z`;
  for (const [x, y] of cages.size ? cellsOf(width, height) : []) {
    const own = cages.get(keyOf([x, y]));
    const corner = `M${x * UNIT} ${y * UNIT}`;
    if (x && own !== cages.get(keyOf([x - 1, y]))) path += `${corner}v${UNIT}`;
    if (y && own !== cages.get(keyOf([x, y - 1]))) path += `${corner}h${UNIT}`;
  }
  return path;
}

/** @param {Puzzle} puzzle */
function drawCursor(puzzle) {
  const { x, y, side } = state.cursor;
  const onClue =
    state.mode === "edit" && state.tool === "clues" && gridOf(puzzle).lengthAfter(x, y, side);
  cursor.setAttribute("d", onClue ? HALVES[side] : "M3 3H97V97H3Z");
  cursor.setAttribute("transform", `translate(${x * UNIT} ${y * UNIT})`);
  if (state.cursor === cursorWasAt) return;
  board.setAttribute("aria-activedescendant", `cell-${x}-${y}`);
  byId("spoken").textContent = onClue ? `${side === "h" ? "Across" : "Down"} clue` : "";
  scrollTo([[x, y]]);
  cursorWasAt = state.cursor;
}

/** @param {Overlay} overlay */
export function drawBoard(overlay) {
  const { puzzle } = state.sheet;
  const [width, height] = sides(puzzle);
  const layout = `${width}x${height} from ${lineNumber(0)}`;
  if (laidOutAs !== layout) layOut(width, height);
  laidOutAs = layout;
  cellsOf(width, height).forEach(([x, y], index) => {
    const [cell, face] = [cells[index], faceOf(puzzle, overlay, x, y)];
    const shows = JSON.stringify(face);
    if (cell.shows === shows) return;
    cell.shows = shows;
    cell.node.replaceChildren(...shapesOf(face));
    cell.node.setAttribute("aria-label", spoken(face, x, y));
  });
  const path = wallsOf(puzzle);
  if (walls.getAttribute("d") !== path) walls.setAttribute("d", path);
  board.setAttribute("aria-label", nameOf(puzzle));
  // The board keeps its fitted size while a hint is shown, or until the cursor leaves a broken rule.
  const keepsFit =
    Object.values(overlay.tints).some((tint) => tint === "reason" || tint === "step") ||
    overlay.tints[keyOf([state.cursor.x, state.cursor.y])] === "wrong";
  if (!keepsFit) board.style.removeProperty("--fitting-cell");
  drawCursor(puzzle);
  if (wanted.length) showWanted(overlay);
  wanted = [];
}

/**
 * Returns the cell under a pointer, and which half of it.
 *
 * @param {PointerEvent} event @returns {Spot | null}
 */
export function spotUnder({ clientX, clientY }) {
  const toDrawing = /** @type {SVGGraphicsElement} */ (walls).getScreenCTM()?.inverse();
  const point = new DOMPoint(clientX, clientY).matrixTransform(toDrawing);
  const [x, y] = [Math.floor(point.x / UNIT), Math.floor(point.y / UNIT)];
  if (!gridOf(state.sheet.puzzle).has(x, y)) return null;
  return { x, y, side: point.x % UNIT >= point.y % UNIT ? "h" : "v" };
}
