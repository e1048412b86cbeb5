/** A puzzle as the end of an address: #1. and its JSON, deflated, in base 64. 1 is the version. */

/** @import { Puzzle } from "./types.js" */
import { LARGEST_SIDE, sides } from "./puzzle.js";

const PREFIX = "#1.";

/** @param {BlobPart} content @param {CompressionStream | DecompressionStream} stream */
const through = (content, stream) => new Response(new Blob([content]).stream().pipeThrough(stream));

/** @param {Puzzle} puzzle */
export async function linkTo(puzzle) {
  const packed = through(JSON.stringify(puzzle), new CompressionStream("deflate"));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const hash = PREFIX + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(hash, location.href).href;
}

/** Null if the link is damaged. @param {string} hash @returns {Promise<Puzzle | null>} */
export async function puzzleIn(hash) {
  if (!hash.startsWith(PREFIX)) return null;
  try {
    const text = atob(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    const puzzle = await through(bytes, new DecompressionStream("deflate")).json();
    return canBeDrawn(puzzle) ? puzzle : null;
  } catch {
    return null;
  }
}

/** It may be half typed, so the server cannot judge it. May throw. @param {Puzzle} puzzle */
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
