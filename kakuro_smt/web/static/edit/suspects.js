/** For a puzzle with no solution: which clues to compare with the paper, and what they could be. */

/** @import { Look, Repair, Suspect } from "../core/types.js" */
/** @import { Post } from "../core/question.js" */
import { coordinates } from "../core/coordinates.js";
import { button, byId, fill, html, sentence } from "../core/dom.js";
import { clueKey, labelOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { change, state } from "../core/state.js";
import { clueText, confirm, edit, goTo, hasRoom, isClue, mark } from "./clues.js";
import { nameOfClue, placeOf, setClue } from "./clues.js";
import { withBlocks } from "./kakuro.js";

/** @typedef {Suspect & {cause?: string}} Candidate with a cause, it is out of reach */
/** @typedef {{candidates: Candidate[], unlisted: number, repairs: Repair[], trust: string[], message?: string}} Explanation */

const LISTED_CANDIDATES = 3;

const about = () => [state.sheet.puzzle, state.sheet.confirmed, coordinates()];
/** @type {Question<Explanation>} */
const explanation = new Question("verdict-notices", about);
/** Finding all repairs may take long, so it is asked for after the suspects are shown. @type {Question<{repairs: Repair[]}>} */
const repairing = new Question("verdict-notices", about);

/** Asks for the suspects. A clue that no digits can meet must be wrong, so it comes first even if it was confirmed. @param {Post} post @returns {Promise<Explanation>} */
async function explain(post) {
  const { puzzle, confirmed } = state.sheet;
  const asked = { puzzle, coordinates: coordinates() };
  /** @type {{clues: Candidate[]}} */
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
  const candidates = ranked.slice(0, LISTED_CANDIDATES);
  const unlisted = ranked.length - candidates.length;
  return { candidates, unlisted, repairs, trust, message: first.length ? undefined : message };
}

/** @param {Look} look @param {boolean} unsolvable */
export function drawSuspects(look, unsolvable) {
  const { puzzle } = state.sheet;
  const found = unsolvable ? explanation.follow(explain) : null;
  const all =
    found && found.candidates.length > 1
      ? repairing.follow((post) => post("api/explain", { puzzle, trust: found.trust }))
      : null;
  found?.candidates.forEach((clue, rank) =>
    mark(look, clue, rank && !clue.cause ? "doubt" : "wrong"),
  );
  fill("suspects", [found, all], () => {
    if (!found) return [];
    const { candidates, unlisted, message } = found;
    const reason = message && html("p", {}, sentence(message));
    const repairs = [...(all?.repairs ?? []), ...found.repairs];
    if (candidates.length) {
      const advice = adviceOn(candidates);
      const more = `These are ${candidates.length} of ${candidates.length + unlisted} suspects. Settling one brings the next.`;
      return [
        reason,
        html("p", {}, unlisted ? `${advice} ${more}` : advice),
        ...candidates.map((clue) => card(clue, repairs)),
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

/** Several clues that are out of reach more often mean a wrong grid than so many typos. @param {Candidate[]} candidates */
function adviceOn(candidates) {
  const { puzzle } = state.sheet;
  if (candidates.length === 1) return "Compare this with your paper.";
  if (puzzle.kind === "kakuro" && candidates.every(({ cause }) => cause))
    return `Compare these with your paper. If they are right, check the blocks and the size, which is ${puzzle.width}×${puzzle.height}.`;
  return "Compare these with your paper. A change to the wrong one gives another puzzle.";
}

/** @param {Candidate} clue @param {Repair[]} repairs */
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

/** @param {Suspect} clue */
function retype(clue) {
  const { puzzle } = state.sheet;
  if (puzzle.kind === "kakuro" && clue.value === null && !hasRoom(clue)) {
    edit(withBlocks(puzzle, [[clue.x, clue.y]], true)); // its block was left out too
  }
  goTo(clue);
  byId("board").focus();
}
