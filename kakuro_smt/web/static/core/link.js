/**
 * This module writes a game into a link, and reads it back. After the "#" come a version, a dot,
 * and JSON that is deflated and in base 64. Version 1 holds a puzzle. Version 2 holds a Game, which
 * also has a player's digits and marks.
 */

/** @import { Game, Puzzle } from "./types.js" */
import { bytesOf } from "./dom.js";
import { LARGEST_SIDE, sides } from "./puzzle.js";

/** @param {BlobPart} content @param {CompressionStream | DecompressionStream} stream */
const piped = (content, stream) => new Response(new Blob([content]).stream().pipeThrough(stream));

/** @param {Puzzle} puzzle */
export const linkTo = (puzzle) => linkOf(1, puzzle);

/** @param {Game} game */
export const linkToGame = ({ puzzle, digits, marks }) => linkOf(2, { puzzle, digits, marks });

/** @param {number} version @param {object} content */
async function linkOf(version, content) {
  const packed = piped(JSON.stringify(content), new CompressionStream("deflate"));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const hash = `#${version}.` + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(hash, location.href).href;
}

/**
 * Reads the game in a link, or gives null if the link is damaged.
 *
 * @param {string} hash @returns {Promise<Game | null>}
 */
export async function gameIn(hash) {
  const [, version, packed] = /^#([12])\.(.*)/.exec(hash) ?? [];
  if (!version) return null;
  try {
    const bytes = bytesOf(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const content = await piped(bytes, new DecompressionStream("deflate")).json();
    const { puzzle, digits = {}, marks = {} } = version === "1" ? { puzzle: content } : content;
    const game = { puzzle, digits, marks };
    return canBeDrawn(puzzle) && hasOnlyDigits(game) ? game : null;
  } catch {
    return null;
  }
}

/**
 * Returns whether a puzzle is sound enough to draw, and throws if a part is missing. The server
 * cannot check this, since a link may hold a half-typed puzzle.
 *
 * @param {Puzzle} puzzle
 */
function canBeDrawn(puzzle) {
  const isSide = (/** @type {number} */ n) => Number.isInteger(n) && n > 0 && n <= LARGEST_SIDE;
  const areWhole = (/** @type {number[]} */ numbers) => numbers.every(Number.isInteger);
  if (typeof puzzle.title !== "string" || !sides(puzzle).every(isSide)) return false;
  if (puzzle.kind === "kakuro") {
    const clues = puzzle.clues.map(({ x, y, value }) => [x, y, value]);
    return [...puzzle.filled, ...puzzle.givens, ...clues].every(areWhole);
  }
  const hasCells = puzzle.cages.every(({ cells }) => cells.length && cells.every(areWhole));
  return puzzle.kind === "kenken" && hasCells;
}

/**
 * Returns whether the digits and marks are numbers in range, and throws if they are not in lists.
 *
 * @param {Required<Game>} game
 */
function hasOnlyDigits({ digits, marks }) {
  const isDigit = (/** @type {number} */ n) => Number.isInteger(n) && n > 0 && n <= LARGEST_SIDE;
  return [Object.values(digits), ...Object.values(marks)].every((some) => some.every(isDigit));
}
