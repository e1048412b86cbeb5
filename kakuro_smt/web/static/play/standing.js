/**
 * This module shows how the game stands: what the selected runs or cage still need, which
 * combinations are open, and which rules are broken.
 */

/** @import { Cell, Group, Overlay } from "../core/types.js" */
import { bringIntoSight } from "../board/board.js";
import { Choice } from "../core/choice.js";
import { coordinates } from "../core/coordinates.js";
import { byId, counted, fill, html, revealInPanel, sentence } from "../core/dom.js";
import { highlight, selectedGroups } from "../core/groups.js";
import { cellsOf, keyOf, listed, gridOf, sides } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { state } from "../core/state.js";
import { fillsSingles, writtenDigits } from "./work.js";

/**
 * @typedef {{clue: string, left: number | null, open?: number[][], closed?: number[][]}} Standing
 */

const LISTED_COMBINATIONS = 24;

export const showsConflicts = new Choice("user", "show-conflicts", true);

/** @typedef {{text: string, cells: Cell[]}} BrokenRule */

/** @type {Question<{groups: (Standing | null)[], broken: BrokenRule[], solved: boolean}>} */
const standing = new Question("play-notices", () => [
  state.sheet.puzzle,
  state.sheet.digits,
  fillsSingles.value,
  coordinates(),
]);
/** These are the cells of the broken rule that the board was last scrolled to. */
let revealed = "";

/** @param {Overlay} overlay */
export function drawStanding(overlay) {
  const { puzzle } = state.sheet;
  const now = standing.follow((post) =>
    post("page/standing", {
      puzzle,
      state: listed(puzzle, writtenDigits()),
      coordinates: coordinates(),
    }),
  );
  const groups = selectedGroups().filter((group) => group.kind !== "other");
  for (const group of groups) highlight(overlay, group);
  const isNewlySolved = now?.solved && !byId("playing").classList.contains("solved");
  if (now) byId("playing").classList.toggle("solved", now.solved);
  fill("standing", [now, ...groups.map((group) => group.cells)], () => {
    if (now?.solved)
      return [
        html("h2", { class: "verdict good" }, "Solved"),
        html("p", {}, "Every rule holds. Well done."),
      ];
    if (!groups.length)
      return [now && html("p", { class: "quiet" }, "Select a cell to see its combinations.")];
    return groups.flatMap((group) => described(group, now?.groups[group.index]));
  });
  if (isNewlySolved) byId("standing").scrollIntoView({ block: "nearest" });
  if (showsConflicts.value) drawBroken(overlay, now?.broken);
  else {
    const isFaulty = now !== null && !now.solved && isFull();
    fill("broken", [isFaulty], () => [
      isFaulty && html("p", {}, "The board is full, but not right yet."),
    ]);
  }
}

function isFull() {
  const [{ puzzle }, digits] = [state.sheet, writtenDigits()];
  return cellsOf(...sides(puzzle)).every(
    (cell) => !gridOf(puzzle).isFree(...cell) || digits[keyOf(cell)],
  );
}

/**
 * Marks all broken rules, and names one: that of the selected cell, if it has one.
 *
 * @param {Overlay} overlay @param {BrokenRule[] | undefined} broken undefined until it is known
 */
function drawBroken(overlay, broken) {
  for (const cell of broken?.flatMap((rule) => rule.cells) ?? [])
    overlay.tints[keyOf(cell)] = "wrong";
  const { x, y } = state.cursor;
  const own = broken?.find(({ cells }) => cells.map(keyOf).includes(keyOf([x, y])));
  const rule = own ?? broken?.[0];
  fill("broken", [rule], () => [rule && html("p", { class: "failure" }, sentence(rule.text))]);
  if (!broken || revealed === `${own?.cells}`) return;
  revealed = `${own?.cells}`;
  if (!own) return;
  bringIntoSight(own.cells, [[x, y]]);
  if (!byId("hint").hasChildNodes()) revealInPanel("broken");
}

/**
 * @param {Group} group @param {Standing | null | undefined} standing undefined until it is known
 */
function described({ kind, cells }, standing) {
  const clue = standing?.clue ?? "";
  const left = standing?.left ?? null;
  const rest = left === null ? "" : `, ${Math.abs(left)} ${left < 0 ? "too much" : "to go"}`;
  const name = `${kind[0].toUpperCase()}${kind.slice(1)} ${clue}`;
  const heading = html("h3", {}, name, html("small", {}, counted(cells.length, "cell") + rest));
  if (!standing)
    return [heading, html("p", { class: "quiet" }, standing === null && "It has no clue.")];
  const { open, closed = [] } = standing;
  if (!open)
    return [heading, html("p", { class: "quiet" }, "It has too many combinations to list.")];
  const items = [
    ...open.map((digits) => html("li", {}, digits.join(" "))),
    ...closed.map((digits) =>
      html("li", { class: "closed", "aria-hidden": true }, digits.join(" ")),
    ),
  ].slice(0, LISTED_COMBINATIONS);
  const more = open.length > items.length && html("li", {}, `${open.length - items.length} more`);
  return [
    heading,
    html("ul", { class: "combinations", "aria-label": "Open combinations" }, ...items, more),
  ];
}
