/** For a puzzle with no solution: which clue to compare with the paper, and what it could be. */

/** @import { Look, Repair, Suspect } from "../core/types.js" */
import { button, byId, fill, html, sentence } from "../core/dom.js";
import { clueKey, labelOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { change, state } from "../core/state.js";
import {
  clueText,
  confirm,
  edit,
  goTo,
  hasRoom,
  isClue,
  nameOfClue,
  placeOf,
  setClue,
} from "./clues.js";
import { withBlocks } from "./kakuro.js";

/** @typedef {{conflict: Suspect[], repairs: Repair[], suspects: Suspect[], message?: string}} Explanation */

const LISTED_REPAIRS = 3;

/** @type {Question<Explanation>} */
const explanation = new Question("verdict-notices", () => [
  state.sheet.puzzle,
  state.sheet.confirmed,
]);

/** @param {Look} look @param {boolean} unsolvable */
export function drawSuspects(look, unsolvable) {
  const { puzzle, confirmed } = state.sheet;
  const trust = confirmed.filter((key) => isClue(placeOf(key)) && clueText(puzzle, placeOf(key)));
  const found = unsolvable
    ? explanation.follow((post) => post("api/explain", { puzzle, trust, quick: true }))
    : null;
  const suspect = found?.suspects.find((each) => !confirmed.includes(clueKey(each)));
  if (suspect) mark(look, suspect, "wrong");
  fill("suspects", [found], () => {
    if (!found) return [];
    const reason = found.message && html("p", {}, sentence(found.message));
    if (suspect)
      return [reason, ...question(suspect), ...found.repairs.slice(0, LISTED_REPAIRS).map(offer)];
    const advice =
      "Every suspect clue is confirmed, so compare the blocks or the cages with the paper.";
    return [
      reason,
      html("p", {}, advice),
      button("Forget what I confirmed", () => change({ confirmed: [] })),
    ];
  });
}

/** @param {Look} look @param {import("./clues.js").Place} place @param {"doubt" | "wrong"} tint */
export function mark(look, place, tint) {
  look.clues[clueKey(place)] = tint;
  if (place.direction === "cage" || !hasRoom(place)) look.tints[`${place.x},${place.y}`] = tint;
}

/** @param {Suspect} suspect */
function question(suspect) {
  const value = html("strong", {}, labelOf({ target: suspect.value, op: suspect.op }));
  const asked =
    suspect.value === null
      ? [`Is there a clue on your paper that is missing here, the ${nameOfClue(suspect)}?`]
      : [`Re-check the ${nameOfClue(suspect)}. Does your paper say `, value, "?"];
  const retype = () => {
    const { puzzle } = state.sheet;
    if (puzzle.kind === "kakuro" && suspect.value === null && !hasRoom(suspect)) {
      edit(withBlocks(puzzle, [[suspect.x, suspect.y]], true)); // its block was left out too
    }
    goTo(suspect);
    byId("board").focus();
  };
  const answers = [
    button(suspect.value === null ? "There is none" : "Yes, it does", () => confirm(suspect)),
    button("Let me type it", retype),
  ];
  return [html("p", {}, ...asked), html("div", { class: "row" }, ...answers)];
}

/** @param {Repair} repair */
function offer(repair) {
  const [now, then] = [
    labelOf({ target: repair.value, op: repair.op }),
    labelOf({ target: repair.new_value, op: repair.new_op }),
  ];
  const gives = repair.unique ? "one solution" : "several solutions";
  const mend = () => setClue(repair, repair.new_value, repair.new_op);
  return html(
    "div",
    { class: "offer" },
    html("p", {}, `The ${nameOfClue(repair)} could be ${then}, which gives ${gives}.`),
    button(`Change ${now} to ${then}`, mend, { class: "primary" }),
  );
}
