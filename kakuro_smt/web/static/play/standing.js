/** The selected runs with their sums and open combinations, and the rules that are broken. */

/** @import { Cell, Group, Look } from "../core/types.js" */
import { respelled } from "../core/coordinates.js";
import { byId, counted, fill, html, sentence } from "../core/dom.js";
import { highlight, selectedGroups } from "../core/groups.js";
import { keyOf, listed } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { state } from "../core/state.js";
import { withSigns } from "../core/words.js";

/** @typedef {{clue: string, left: number | null, open?: number[][], closed?: number[][]}} Standing */

const LISTED_COMBINATIONS = 24;

/** @type {Question<{groups: (Standing | null)[], broken: {text: string, cells: Cell[]}[], solved: boolean}>} */
const standing = new Question("play-notices", () => [state.sheet.puzzle, state.sheet.digits]);

/** @param {Look} look */
export function drawStanding(look) {
  const { puzzle, digits } = state.sheet;
  const now = standing.follow((post) =>
    post("page/standing", { puzzle, state: listed(puzzle, digits) }),
  );
  const groups = selectedGroups().filter((group) => group.kind !== "other");
  for (const group of groups) highlight(look, group);
  for (const cell of now?.broken.flatMap((rule) => rule.cells) ?? [])
    look.tints[keyOf(cell)] = "wrong";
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
  fill("broken", [now], () => [
    now?.broken[0] &&
      html("p", { class: "failure" }, respelled(withSigns(sentence(now.broken[0].text)))),
  ]);
}

/** @param {Group} group @param {Standing | null | undefined} standing undefined until it is known */
function described({ kind, cells }, standing) {
  const clue = withSigns(standing?.clue ?? "");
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
