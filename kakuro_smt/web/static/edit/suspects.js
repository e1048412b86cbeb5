/**
 * For a puzzle with no solution, this module shows which clues to compare with the paper, and what
 * they could be instead.
 */

/** @import { Overlay, Repair, Suspect } from "../core/types.js" */
/** @import { Post } from "../core/question.js" */
import { coordinates } from "../core/coordinates.js";
import { button, byId, fill, html, sentence } from "../core/dom.js";
import { clueKey, labelOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { change, state } from "../core/state.js";
import { clueText, confirm, edit, goTo, hasRoom, isClue, tintClue } from "./clues.js";
import { nameOfClue, placeOf, setClue } from "./clues.js";
import { withBlocks } from "./kakuro.js";

/** @typedef {Suspect & {cause?: string}} ListedSuspect it has a cause if no digits can make it */
/**
 * @typedef {{listed: ListedSuspect[], unlisted: number, repairs: Repair[], trust: string[], message?: string}} Explanation
 */

const LISTED_SUSPECTS = 3;

const about = () => [state.sheet.puzzle, state.sheet.confirmed, coordinates()];
/** @type {Question<Explanation>} */
const explanation = new Question("verdict-notices", about);
/**
 * Finding all repairs may take long, so it is asked for after the suspects are shown.
 *
 * @type {Question<{repairs: Repair[]}>}
 */
const repairing = new Question("verdict-notices", about);

/**
 * Asks for the suspects. A clue that no digits can meet must be wrong, so it comes first even if it
 * was confirmed.
 *
 * @param {Post} post @returns {Promise<Explanation>}
 */
async function explain(post) {
  const { puzzle, confirmed } = state.sheet;
  const asked = { puzzle, coordinates: coordinates() };
  /** @type {{clues: ListedSuspect[]}} */
  const { clues: impossible } = await post("page/impossible", asked);
  const first = impossible.map(clueKey);
  const trust = confirmed.filter(
    (key) => !first.includes(key) && isClue(placeOf(key)) && clueText(puzzle, placeOf(key)),
  );
  /** @type {{suspects: Suspect[], repairs: Repair[], message?: string}} */
  const { suspects, repairs, message } = await post("api/explain", {
    ...asked,
    trust,
    quick: true,
  });
  const others = suspects.filter((clue) => !confirmed.includes(clueKey(clue)));
  const ranked = first.length ? impossible : others;
  const listed = ranked.slice(0, LISTED_SUSPECTS);
  const unlisted = ranked.length - listed.length;
  return { listed, unlisted, repairs, trust, message: first.length ? undefined : message };
}

/** @param {Overlay} overlay @param {boolean} unsolvable */
export function drawSuspects(overlay, unsolvable) {
  const { puzzle } = state.sheet;
  const found = unsolvable ? explanation.follow(explain) : null;
  const all =
    found && found.listed.length > 1
      ? repairing.follow((post) => post("api/explain", { puzzle, trust: found.trust }))
      : null;
  found?.listed.forEach((clue, rank) =>
    tintClue(overlay, clue, rank && !clue.cause ? "doubt" : "wrong"),
  );
  fill("suspects", [found, all], () => {
    if (!found) return [];
    const { listed, unlisted, message } = found;
    const reason = message && html("p", {}, sentence(message));
    const repairs = [...(all?.repairs ?? []), ...found.repairs];
    if (listed.length) {
      const advice = adviceOn(listed);
      const more = `These are ${listed.length} of ${listed.length + unlisted} suspects. Settling one brings the next.`;
      return [
        reason,
        html("p", {}, unlisted ? `${advice} ${more}` : advice),
        ...listed.map((clue) => card(clue, repairs)),
      ];
    }
    const advice =
      "Every suspect clue is confirmed, so compare the blocks or the cages with the paper.";
    return [
      reason,
      html("p", {}, advice),
      button("Forget what I confirmed", () => change({ confirmed: [] })),
    ];
  });
}

/**
 * Returns what the user should do. Several impossible clues more often mean a wrong grid than so
 * many typos.
 *
 * @param {ListedSuspect[]} listed
 */
function adviceOn(listed) {
  const { puzzle } = state.sheet;
  if (listed.length === 1) return "Compare this with your paper.";
  if (puzzle.kind === "kakuro" && listed.every(({ cause }) => cause))
    return `Compare these with your paper. If they are right, check the blocks and the size, which is ${puzzle.width}×${puzzle.height}.`;
  return "Compare these with your paper. A change to the wrong one gives another puzzle.";
}

/** @param {ListedSuspect} clue @param {Repair[]} repairs */
function card(clue, repairs) {
  const repair = repairs.find((each) => clueKey(each) === clueKey(clue));
  const now = labelOf({ target: clue.value, op: clue.op });
  const then = repair ? labelOf({ target: repair.new_value, op: repair.new_op }) : "";
  const words = [`The ${nameOfClue(clue)} is ${clue.value === null ? "missing" : now}.`];
  if (clue.cause) words[0] = sentence(clue.cause);
  if (repair)
    words.push(
      `With ${then} there ${repair.unique ? "is one solution" : "are several solutions"}.`,
    );
  return html(
    "div",
    { class: "offer", role: "group", "aria-label": `The ${nameOfClue(clue)}` },
    html("p", {}, words.join(" ")),
    html(
      "div",
      { class: "row" },
      !clue.cause && button(now ? `It says ${now}` : "There is none", () => confirm(clue)),
      button("Let me type it", () => retype(clue)),
      repair && button(`It says ${then}`, () => setClue(repair, repair.new_value, repair.new_op)),
    ),
  );
}

/** Puts the cursor on a suspect, so that the user can type it again. @param {Suspect} clue */
function retype(clue) {
  const { puzzle } = state.sheet;
  if (puzzle.kind === "kakuro" && clue.value === null && !hasRoom(clue)) {
    edit(withBlocks(puzzle, [[clue.x, clue.y]], true)); // its block was left out too
  }
  goTo(clue);
  byId("board").focus();
}
