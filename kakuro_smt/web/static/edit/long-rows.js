/** This module says which typed row is too long for the board, and offers ways to mend that. */

/** @import { Overlay } from "../core/types.js" */
/** @import { Entries, TypedLine } from "./transcript.js" */
import { lineNumber } from "../core/coordinates.js";
import { button, counted, fill, html } from "../core/dom.js";
import { keyOf, LARGEST_SIDE } from "../core/puzzle.js";
import { state } from "../core/state.js";
import { lastPlaceOf } from "./passage.js";
import { resize } from "./resizing.js";
import { Layout, leftOver, rewritten, splicing } from "./transcript.js";
import { currentLayout, openPassage, retype } from "./typing.js";

const NOUNS = { blocks: "cell", clues: "clue" };
const QUOTED_ITEMS = 8;

/** @param {Overlay} overlay @param {boolean} isUnique whether the puzzle has one solution as it stands */
export function drawLongRows(overlay, isUnique) {
  const { sheet } = state;
  const layout = sheet.transcript && currentLayout();
  const all = layout ? layout.longLines.filter((line) => !(isUnique && line.typesOver)) : [];
  // While the blocks do not fit, the clues cannot either.
  const ofBlocks = all.filter(({ tool }) => tool === "blocks");
  const lines = ofBlocks.length ? ofBlocks : all;
  for (const place of lines.map(({ items }) => lastPlaceOf(items))) {
    if (place) overlay.tints[keyOf([place.x, place.y])] = "wrong";
  }
  const running = layout && openPassage() ? runningOn(layout) : "";
  fill("long-rows", [lines.length > 0 && layout, lines.length, running], () => {
    if (!layout || !lines.length) return [running && html("p", { class: "quiet" }, running)];
    const others = lines.length > 1 ? ` ${counted(lines.length - 1, "more row")} did not fit.` : "";
    return [
      html("p", { class: "failure" }, described(lines[0], layout) + others),
      html("div", { class: "row" }, ...remedies(lines, layout)),
    ];
  });
}

/** Counts the rows of the board that a typed line has filled. @param {TypedLine} line */
const rowsOf = ({ items }) => new Set(items.flatMap(({ place }) => place?.y ?? [])).size;

/**
 * Returns a warning while the line that is being typed is in its second row, or else "".
 *
 * @param {Layout} layout
 */
function runningOn({ lines }) {
  const line = lines[lines.length - 1];
  if (rowsOf(line) !== 2) return "";
  const room = counted(line.room, NOUNS[line.tool]);
  return `This is too long for row ${lineNumber(line.y)}, which has room for ${room}, so it runs on below. Press Enter if it is all one row.`;
}

/**
 * Returns all the lines of the passage that a line belongs to.
 *
 * @param {Layout} layout @param {TypedLine} line
 */
const passageOf = ({ lines }, line) => lines.filter(({ entry }) => entry === line.entry);

/** @param {TypedLine} line @param {Layout} layout */
function described(line, layout) {
  const { tool, y, room, items } = line;
  const left = leftOver(line).map(({ text }) => text);
  const quoted = left.slice(0, QUOTED_ITEMS).join(" ") + (left.length > QUOTED_ITEMS ? " …" : "");
  if (line.typesOver) {
    const typed = passageOf(layout, line).flatMap((each) => each.items);
    const first = typed.findLast(({ place }) => place)?.text;
    return `The board has no place after its last clue, so ${quoted} was typed over ${first}.`;
  }
  if (!room || rowsOf(line) > 1) return `The board has no place for “${quoted}”.`;
  const typed = counted(items.length, NOUNS[tool]);
  const border = tool === "blocks" ? " after the left column" : "";
  return `Row ${lineNumber(y)} is too long: it has ${typed}, and the board has room for ${room}${border}.`;
}

/**
 * Returns a button for each repair that suits these long lines.
 *
 * @param {TypedLine[]} lines @param {Layout} layout
 */
function remedies(lines, layout) {
  const [first] = lines;
  const [width, height] = sizeFor(lines, layout);
  const grows = width > layout.width || height > layout.height;
  const mending = (/** @type {string} */ label, /** @type {() => Entries} */ mended) =>
    button(label, () => retype(mended()));
  const own = passageOf(layout, first);
  const hasClueOnEachLine =
    first.tool === "clues" &&
    first.y >= layout.height &&
    own.length > 2 &&
    own.every(({ items }) => items.length <= 1);
  const closedUp = withoutEmptyRows(layout, first);
  return [
    closedUp && button("Take out the extra Enter", () => retype(closedUp), { class: "primary" }),
    grows &&
      button(`Make the board ${width}×${height}`, () => resize(width, height), {
        class: "primary",
      }),
    hasClueOnEachLine &&
      mending("Take each Enter as a space", () =>
        rewritten(layout.entries, first.entry, (text) => text.replaceAll("\n", " ")),
      ),
    first.room > 0 &&
      !first.isAtEnd &&
      mending("Go on in the next row", () => broken(layout, first)),
    mending(first.typesOver ? "Keep the first" : "Drop what is left over", () =>
      lines.reduceRight(withoutLeftOver, layout.entries),
    ),
  ];
}

/**
 * An Enter too many among the clues skips a row, and all later ones land a row too low. Returns the
 * entries without such empty rows, if everything then fits.
 *
 * @param {Layout} layout @param {TypedLine} line
 */
function withoutEmptyRows(layout, { entry, tool }) {
  if (tool !== "clues") return null;
  const entries = rewritten(layout.entries, entry, (text) => text.replaceAll(/\n+/g, "\n"));
  return new Layout(entries, layout.width, layout.height).longLines.length ? null : entries;
}

/**
 * Returns the size that has room for these rows of blocks.
 *
 * @param {TypedLine[]} lines @param {Layout} layout
 */
function sizeFor(lines, { width, height }) {
  for (const line of lines.filter((line) => line.tool === "blocks" && rowsOf(line) <= 1)) {
    width = Math.max(width, (line.items[0].place?.x ?? 1) + line.items.length);
    height = Math.max(height, line.y + 1);
  }
  return [width, height].map((side) => Math.min(side, LARGEST_SIDE));
}

/**
 * Puts an Enter wherever a long line reaches the end of a row.
 *
 * @param {Layout} layout @param {TypedLine} line @returns {Entries}
 */
function broken(layout, line) {
  const [{ offset }] = leftOver(line);
  const entries = rewritten(layout.entries, line.entry, splicing(offset, 0, "\n"));
  const after = new Layout(entries, layout.width, layout.height);
  const rest = after.longLines.find(
    ({ entry, items }) => entry === line.entry && items[0].offset === offset + 1,
  );
  return rest?.room && !rest.isAtEnd ? broken(after, rest) : entries;
}

/**
 * Returns the entries without the part of a line that has no place.
 *
 * @param {Entries} entries @param {TypedLine} line
 */
function withoutLeftOver(entries, line) {
  const left = leftOver(line);
  const [first, last] = [left[0], left[left.length - 1]];
  const length = last.offset + last.text.length - first.offset;
  return rewritten(entries, line.entry, splicing(first.offset, length));
}
