/**
 * These functions say where cells, clues and cages are. Only the server knows the puzzles' rules.
 */

/** @import { Cage, Cell, Game, Kakuro, KenKen, Puzzle, Sheet, Spot } from "./types.js" */

/** The page draws every cell, and a browser is slow with more. */
export const LARGEST_SIDE = 200;

/** The board shows these signs for a cage's operator. @type {Record<string, string>} */
const SIGNS = { "-": "−", "*": "×", "/": "÷" };

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** Returns the key "x,y" of a cell or of an entry. @param {[number, number, ...unknown[]]} cell */
export const keyOf = ([x, y]) => `${x},${y}`;

/** @param {{x: number, y: number, direction: string}} clue */
export const clueKey = ({ x, y, direction }) => `${x},${y},${direction}`;

/** Returns the width and the height. @param {Puzzle} puzzle @returns {[number, number]} */
export const sides = (puzzle) =>
  puzzle.kind === "kakuro" ? [puzzle.width, puzzle.height] : [puzzle.size, puzzle.size];

/** @param {Puzzle} puzzle */
export const largestDigit = (puzzle) => (puzzle.kind === "kakuro" ? 9 : puzzle.size);

/**
 * Lists a board's cells row by row.
 *
 * @param {number} width @param {number} height @returns {Cell[]}
 */
export const cellsOf = (width, height) =>
  range(width * height).map((index) => [index % width, Math.floor(index / width)]);

/** @param {Puzzle} puzzle */
export function nameOf(puzzle) {
  const kind = puzzle.kind === "kakuro" ? "Kakuro" : "KenKen";
  return puzzle.title || `${kind} ${sides(puzzle).join("×")}`;
}

/**
 * Returns a cage's clue as the board shows it, such as "12×".
 *
 * @param {{target: number | null, op?: string}} cage
 */
export const labelOf = ({ target, op = "" }) =>
  `${target ?? ""}${op === "g" ? "" : (SIGNS[op] ?? op)}`;

/** @param {number} width @param {number} height @returns {Kakuro} */
export function blankKakuro(width, height) {
  const filled = cellsOf(width, height).filter((cell) => cell.includes(0));
  return { version: 1, kind: "kakuro", title: "", width, height, filled, clues: [], givens: [] };
}

/** @param {number} size @returns {KenKen} */
export const blankKenken = (size) => ({ version: 1, kind: "kenken", title: "", size, cages: [] });

/** A grid finds a puzzle's blocks, clues, givens and cages by their places. */
class Grid {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { filled = [], clues = [], givens = [] } = puzzle.kind === "kakuro" ? puzzle : {};
    /** @type {Cage[]} */
    const cages = puzzle.kind === "kenken" ? puzzle.cages : [];
    const [width, height] = sides(puzzle);
    this.width = width;
    this.height = height;
    this.filled = new Set(filled.map(keyOf));
    this.clues = new Map(clues.map((clue) => [clueKey(clue), clue.value]));
    this.givens = new Map(givens.map((given) => [keyOf(given), given[2]]));
    this.cages = new Map(cages.flatMap((cage) => cage.cells.map((cell) => [keyOf(cell), cage])));
  }

  /** @param {number} x @param {number} y */
  has(x, y) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  /** @param {number} x @param {number} y */
  isOpen(x, y) {
    return this.has(x, y) && !this.filled.has(`${x},${y}`);
  }

  /** Returns whether a player may write in a cell. @param {number} x @param {number} y */
  isFree(x, y) {
    return this.isOpen(x, y) && !this.givens.has(`${x},${y}`);
  }

  /**
   * Counts the open cells that follow a block, across or down.
   *
   * @param {number} x @param {number} y @param {string} side
   */
  lengthAfter(x, y, side) {
    if (!this.filled.has(`${x},${y}`)) return 0;
    const [dx, dy] = side === "h" ? [1, 0] : [0, 1];
    let length = 0;
    while (this.isOpen(x + dx * (length + 1), y + dy * (length + 1))) length++;
    return length;
  }
}

/** @type {WeakMap<Puzzle, Grid>} */
const grids = new WeakMap();

/** Returns a puzzle's grid, which is built only once. @param {Puzzle} puzzle */
export function gridOf(puzzle) {
  const grid = grids.get(puzzle) ?? new Grid(puzzle);
  grids.set(puzzle, grid);
  return grid;
}

/**
 * Lists the slots in reading order. A slot is a half of a block in which a clue can stand.
 *
 * @param {Puzzle} puzzle @returns {Spot[]}
 */
export function slotsOf(puzzle) {
  const grid = gridOf(puzzle);
  return cellsOf(grid.width, grid.height).flatMap(([x, y]) =>
    /** @type {const} */ (["v", "h"])
      .filter((side) => grid.lengthAfter(x, y, side))
      .map((side) => ({ x, y, side })),
  );
}

/** @param {Puzzle} puzzle @param {Spot} slot */
export const clueAt = (puzzle, { x, y, side }) => gridOf(puzzle).clues.get(`${x},${y},${side}`);

/**
 * Lists the runs without a clue. Runs of one cell do not count, since publishers often leave theirs
 * out.
 *
 * @param {Puzzle} puzzle
 */
export function missingClues(puzzle) {
  const empty = slotsOf(puzzle).filter((slot) => clueAt(puzzle, slot) === undefined);
  return empty.filter(({ x, y, side }) => gridOf(puzzle).lengthAfter(x, y, side) > 1);
}

/** Returns whether the puzzle is still the blank board that New makes. @param {Puzzle} puzzle */
export function isBlank(puzzle) {
  const blank = puzzle.kind === "kakuro" ? blankKakuro(...sides(puzzle)) : blankKenken(puzzle.size);
  return !puzzle.title && fingerprint({ puzzle }) === fingerprint({ puzzle: blank });
}

/** Returns whether a player has written any digit or pencil mark. @param {Sheet} sheet */
export const isPlayed = ({ digits, marks }) => Object.keys({ ...digits, ...marks }).length > 0;

/**
 * Returns a hash that is equal for equal games, whatever their titles and the order of their parts.
 *
 * @param {Game} game
 */
export function fingerprint({ puzzle, digits = {}, marks = {} }) {
  const { filled, clues, givens, cages } = gridOf(puzzle);
  const caged = [...cages].map(([key, cage]) => [key, labelOf(cage), cage.cells[0]]);
  const parts = [filled, clues, givens, caged, Object.entries(digits), Object.entries(marks)];
  const text = parts.map((part) => [...part].map(String).sort().join(";")).join("|");
  let hash = 0x811c9dc5; // FNV-1a
  for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return [puzzle.kind, ...sides(puzzle), text.length, hash >>> 0].join("-");
}

/** @param {Cage | undefined} cage */
export const hasClue = (cage) => cage !== undefined && cage.target !== null && cage.op !== "";

/**
 * Returns whether a cage is a difference or a quotient that does not have two cells.
 *
 * @param {Cage} cage
 */
export const hasWrongCellCount = ({ op, cells }) => ["-", "/"].includes(op) && cells.length !== 2;

/**
 * Returns whether the server can read the puzzle. A Kakuro needs one clue for that, and a KenKen
 * all its cages.
 *
 * @param {Puzzle} puzzle
 */
export function isReadable(puzzle) {
  if (puzzle.kind === "kakuro") return puzzle.clues.length > 0;
  const areWhole = puzzle.cages.every((cage) => hasClue(cage) && !hasWrongCellCount(cage));
  return areWhole && gridOf(puzzle).cages.size === puzzle.size ** 2;
}

/**
 * Lists a player's digits or marks as [x, y, value]. Those in cells that an edit has since filled
 * are left out.
 *
 * @template T @param {Puzzle} puzzle @param {Record<string, T>} values
 * @returns {[number, number, T][]}
 */
export function listed(puzzle, values) {
  return Object.entries(values).flatMap(([key, value]) => {
    const [x, y] = key.split(",").map(Number);
    return gridOf(puzzle).isFree(x, y) ? [[x, y, value]] : [];
  });
}

/**
 * Turns a list of [x, y, value] into an object with the keys "x,y".
 *
 * @template T @param {[number, number, T][]} entries
 */
export const byCell = (entries) => Object.fromEntries(entries.map((e) => [keyOf(e), e[2]]));
