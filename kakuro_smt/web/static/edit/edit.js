/**
 * This is the Edit mode. The board takes blocks, clues and cages, and the panel says how many
 * solutions they have.
 */

/** @import { Kakuro, Mode, PadKey } from "../core/types.js" */
import { byId, inputById, onClick } from "../core/dom.js";
import {
  isReadable,
  keyOf,
  LARGEST_SIDE,
  missingClues,
  gridOf,
  range,
  sides,
} from "../core/puzzle.js";
import { settings } from "../core/server.js";
import { state, update } from "../core/state.js";
import { edit } from "./clues.js";
import { kakuroKey, kakuroStroke } from "./kakuro-keys.js";
import { kenkenKey, kenkenStroke } from "./kenken-keys.js";
import { canChangeLine, changeLine } from "./lines.js";
import { drawPicture, drawSizeAdvice } from "./picture.js";
import { resize } from "./resizing.js";
import { shiftClues } from "./shifting.js";
import { toFirstEmptyClue } from "./typing.js";
import { drawVerdict } from "./verdict.js";

/** @type {PadKey[]} */
const DIGITS = [..."1234567890"].map((key) => ({ key }));
const ERASE = { key: "Backspace", label: "⌫", name: "Erase" };
const NEXT = { key: ",", label: "→", name: "Next clue" };
const END_ROW = { key: "Enter", label: "↵", name: "End the row" };
const OPERATOR_KEYS = [..."+−×÷"].map((key) => ({ key }));
/** Each of these buttons inserts (1) or removes (-1) a column (axis 0) or a row (axis 1). */
const LINE_BUTTONS = /** @type {const} */ ([
  ["insert-column", 0, 1],
  ["remove-column", 0, -1],
  ["insert-row", 1, 1],
  ["remove-row", 1, -1],
]);

const [title, width, height] = ["title", "width", "height"].map(inputById);

/** @type {Mode} */
export const editing = {
  key(key, shift) {
    const { puzzle } = state.sheet;
    return puzzle.kind === "kakuro" ? kakuroKey(puzzle, key, shift) : kenkenKey(puzzle, key, shift);
  },

  stroke(path) {
    const { puzzle } = state.sheet;
    if (puzzle.kind === "kakuro") kakuroStroke(puzzle, path);
    else kenkenStroke(puzzle, path);
  },

  pad() {
    if (state.sheet.puzzle.kind === "kenken") return [...DIGITS, ...OPERATOR_KEYS, ERASE, NEXT];
    const blocks = {
      key: "b",
      label: "Blocks",
      name: "Edit the blocks",
      pressed: state.tool === "blocks",
    };
    return [...DIGITS, ERASE, NEXT, END_ROW, blocks];
  },

  draw(overlay) {
    const { sheet, cursor, stroke, tool } = state;
    const grid = gridOf(sheet.puzzle);
    if (tool === "clues") {
      const [dx, dy] = cursor.side === "h" ? [1, 0] : [0, 1];
      for (const step of range(grid.lengthAfter(cursor.x, cursor.y, cursor.side))) {
        overlay.tints[keyOf([cursor.x + dx * (step + 1), cursor.y + dy * (step + 1)])] = "run";
      }
    }
    for (const cell of grid.cages.get(keyOf([cursor.x, cursor.y]))?.cells ?? [])
      overlay.tints[keyOf(cell)] = "run";
    drawPicture(overlay);
    drawSizeAdvice(drawVerdict(overlay));
    if (stroke.length > 1) for (const { x, y } of stroke) overlay.tints[keyOf([x, y])] = "step";
    drawForm();
  },
};

function drawForm() {
  const { puzzle } = state.sheet;
  const values = [puzzle.title, ...sides(puzzle)];
  [title, width, height].forEach((input, index) => {
    if (input !== document.activeElement) input.value = String(values[index]);
  });
  width.max = String(puzzle.kind === "kakuro" ? LARGEST_SIDE : settings.largestKenken);
  height.max = String(LARGEST_SIDE);
  for (const tool of ["blocks", "clues"]) {
    byId(`tool-${tool}`).ariaPressed = String(state.tool === tool);
    byId(`help-${tool}`).hidden = state.tool !== tool;
  }
  if (puzzle.kind === "kenken") return;
  const { x, y, side } = state.cursor;
  const isOnClue = state.tool === "clues" && gridOf(puzzle).lengthAfter(x, y, side) > 0;
  inputById("shift-back").disabled = inputById("shift-on").disabled = !isOnClue;
  for (const [id, axis, more] of LINE_BUTTONS)
    inputById(id).disabled = !canChangeLine(puzzle, axis, more);
}

function takeSize() {
  const isKenken = state.sheet.puzzle.kind === "kenken";
  if (width.reportValidity() && (isKenken || height.reportValidity()))
    resize(width.valueAsNumber, height.valueAsNumber);
}

/**
 * Gives a button an action that applies only to a Kakuro.
 *
 * @param {string} id @param {(puzzle: Kakuro) => void} action
 */
const onKakuro = (id, action) =>
  onClick(id, () => state.sheet.puzzle.kind === "kakuro" && action(state.sheet.puzzle));

for (const [id, axis, more] of LINE_BUTTONS)
  onKakuro(id, (puzzle) => changeLine(puzzle, axis, more));
onKakuro("shift-back", (puzzle) => shiftClues(puzzle, -1));
onKakuro("shift-on", (puzzle) => shiftClues(puzzle, 1));
// Edit starts at a missing clue. In the cell that was being played, a digit would become a given.
onKakuro("mode-edit", (puzzle) => {
  const [missing] = isReadable(puzzle) ? missingClues(puzzle) : [];
  if (missing && gridOf(puzzle).isOpen(state.cursor.x, state.cursor.y))
    update({ tool: "clues", cursor: missing });
});
for (const input of [title, width, height]) {
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing && input.reportValidity())
      byId("board").focus({ preventScroll: true });
  });
}
title.addEventListener("input", () => edit({ ...state.sheet.puzzle, title: title.value.trim() }));
width.addEventListener("change", takeSize);
height.addEventListener("change", takeSize);
onClick("tool-blocks", () => {
  update({ tool: "blocks" });
  byId("board").focus({ preventScroll: true });
});
onClick("tool-clues", () => {
  if (state.sheet.puzzle.kind === "kakuro") toFirstEmptyClue(state.sheet.puzzle);
  byId("board").focus({ preventScroll: true });
});
