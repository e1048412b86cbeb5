/** This module converts what an earlier release stored into the form that storage.js describes. */

/** @import { Sheet } from "./types.js" */
import { differenceOf } from "./history.js";
import { keepPicture } from "./pictures.js";
import { item, put, readBoard, ROOT, VERSION, writeBoard, writeChoice } from "./storage.js";

const PICTURE_OF_VERSION_1 = "kakuro-smt-picture";

export async function migrate() {
  const stored = item(ROOT);
  if (stored?.version >= VERSION) return;
  // This frees the old item's room, and a tab of an earlier release then writes no more.
  put(ROOT, { version: VERSION });
  if (stored?.version === 1) await fromVersion1(stored);
}

/**
 * Converts the storage of version 1. That had one item for all sheets, the latest first. Its one
 * mode and its one history, which held whole sheets, belonged to the first of them. A second item
 * held one picture.
 *
 * @param {{sheets: Sheet[], past: Sheet[], future: Sheet[], mode: string}} stored
 */
async function fromVersion1({ sheets, past, future, mode }) {
  const picture = item(PICTURE_OF_VERSION_1)?.picture;
  localStorage.removeItem(PICTURE_OF_VERSION_1);
  for (const [age, old] of [...sheets.entries()].reverse()) {
    if (readBoard(old.id)) continue;
    writeBoard({
      sheet: { ...old, picture: old.id === picture?.id ? old.id : "" },
      past: age ? [] : stepsFrom(old, past),
      future: age ? [] : stepsFrom(old, future),
      origin: "",
      revision: 1,
      changed: -age, // no dates were kept, only the order
    });
  }
  if (sheets.length) writeChoice(sheets[0].id, "view", { mode });
  if (picture) await keepPicture(picture, picture.id);
}

/**
 * Turns a history of whole sheets into steps, and stops at the first sheet of another board.
 *
 * @param {Sheet} sheet @param {Sheet[]} others the nearest last
 */
function stepsFrom(sheet, others) {
  const steps = [];
  for (const other of [...others].reverse()) {
    if (other.id !== sheet.id) break;
    const step = differenceOf(sheet, other);
    if (step) steps.unshift(step);
    sheet = other;
  }
  return steps;
}
