/** As the user types: one solution and its level, several and where they differ, or none. */

/** @import { Cell, Entry, Kakuro, KenKen, Look, Puzzle, Spot } from "../core/types.js" */
/** @import { Post } from "../core/question.js" */
import { cellName } from "../core/coordinates.js";
import { Choice } from "../core/choice.js";
import { button, byId, counted, fill, html, onClick } from "../core/dom.js";
import { byCell, hasClue, isMisfit, isReadable, keyOf, labelOf } from "../core/puzzle.js";
import { missingClues, planOf, slotsOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { state, update } from "../core/state.js";
import { edit, mark } from "./clues.js";
import { withGiven } from "./kakuro.js";
import { drawLongRows } from "./long-rows.js";
import { drawShiftOffer } from "./shifting.js";
import { drawSuspects } from "./suspects.js";

/** @typedef {{status: string, differing: Cell[], cells: Entry[]}} Check */

/** Half a number would only be found wrong, so the check waits this long for the other half. */
const TYPING_MS = 900;
/**
 * With more of the clues missing, nearly any cell is open, and marking them would only distract.
 * `count` holds while clues are being typed, and `share` otherwise.
 */
const FEW_MISSING = { count: 4, share: 0.5 };

const about = () => [state.sheet.puzzle];
/** @type {Question<Check>} */
const check = new Question("verdict-notices", () => [state.sheet.puzzle, state.typing]);
/** @type {Question<{level: string, score: number}>} */
const grade = new Question("verdict-notices", about);
/** @type {Question<void>} */
const suggestion = new Question("verdict-notices", about);
const showsSolution = new Choice("board", "solution", false);

/** @param {Look} look @returns {boolean} whether it is known not to be a whole puzzle with one solution */
export function drawVerdict(look) {
  const { puzzle } = state.sheet;
  const checked = isReadable(puzzle) ? check.follow((post) => checkSoon(post, puzzle)) : null;
  const status = checked?.status;
  const graded = status === "unique" ? grade.follow((post) => post("api/grade", { puzzle })) : null;
  const missing = missingClues(puzzle);
  const share = state.movedOn ? 0 : FEW_MISSING.share;
  const isEarly = missing.length > Math.max(FEW_MISSING.count, share * slotsOf(puzzle).length);
  if (checked && status === "multiple" && !isEarly) markAmbiguity(look, checked, missing);
  if (puzzle.kind === "kenken") markFaultyCages(look, puzzle);
  drawSolution(look, checked);
  fill("verdict", [puzzle, checked, graded, check.failed, isEarly], () => {
    if (!isReadable(puzzle)) return whatIsLeft(puzzle);
    if (!checked) return said("", check.failed ? "Not checked" : "Checking…");
    if (status === "none") return said("bad", "No solution");
    if (status === "unique") {
      const level = graded && `Level: ${graded.level} (score ${graded.score.toFixed(2)})`;
      const left = missing.length ? ` It lacks ${counted(missing.length, "clue")}.` : "";
      return said("good", "One solution", level ? `${level}${left && "."}${left}` : "Level: …");
    }
    const toGo = `${counted(missing.length, "clue")} to go`;
    if (isEarly) return said("", toGo, "Those so far leave several solutions.");
    const differ = `Two solutions differ in the ${counted(checked.differing.length, "marked cell")}.`;
    const mend =
      puzzle.kind === "kakuro" && button("Add givens that make it unique", () => addGivens(puzzle));
    return [
      ...said("unsure", "Several solutions", missing.length ? `${toGo}. ${differ}` : differ),
      mend,
    ];
  });
  drawLongRows(look, status === "unique");
  const isShifted = drawShiftOffer(look, status === "none");
  drawSuspects(look, status === "none" && !isShifted);
  return !isReadable(puzzle) || missing.length > 0 || (checked !== null && status !== "unique");
}

/** @param {Post} post @param {Puzzle} puzzle */
async function checkSoon(post, puzzle) {
  if (state.typing && puzzle.kind === "kakuro")
    await new Promise((done) => setTimeout(done, TYPING_MS));
  return post("api/check", { puzzle, presolve: true });
}

/** @param {Look} look @param {Check} checked @param {Spot[]} missing */
function markAmbiguity(look, checked, missing) {
  for (const cell of checked.differing) look.tints[keyOf(cell)] = "doubt";
  for (const { x, y, side } of missing) mark(look, { x, y, direction: side }, "doubt");
}

/** @param {Look} look @param {Check | null} checked */
function drawSolution(look, checked) {
  const cells = checked?.status === "none" ? [] : (checked?.cells ?? []);
  const toggle = byId("show-solution");
  byId("solvable").hidden = !cells.length;
  toggle.textContent = checked?.status === "unique" ? "Show the solution" : "Show a solution";
  toggle.ariaPressed = String(showsSolution.value);
  if (showsSolution.value) look.digits = byCell(cells);
}

/** @param {string} tone @param {string} heading @param {string} [detail] */
const said = (tone, heading, detail) => [
  html("h2", { class: `verdict ${tone}` }, heading),
  detail && html("p", {}, detail),
];

/** @param {KenKen} puzzle */
const looseCells = (puzzle) => puzzle.size ** 2 - planOf(puzzle).cages.size;

/** @param {Look} look @param {KenKen} puzzle */
function markFaultyCages(look, puzzle) {
  for (const cage of puzzle.cages) {
    const [[x, y]] = cage.cells;
    if (isMisfit(cage)) mark(look, { x, y, direction: "cage" }, "wrong");
    else if (!hasClue(cage) && !looseCells(puzzle))
      mark(look, { x, y, direction: "cage" }, "doubt");
  }
}

/** @param {Puzzle} puzzle */
function whatIsLeft(puzzle) {
  if (puzzle.kind === "kakuro")
    return said("", "No clues yet", "Mark the blocks, then type the clues.");
  const misfit = puzzle.cages.find(isMisfit);
  if (misfit) {
    const name = `The cage ${labelOf(misfit)} at ${cellName(...misfit.cells[0])}`;
    return said("bad", "A cage is wrong", `${name} needs two cells, not ${misfit.cells.length}.`);
  }
  if (looseCells(puzzle)) {
    const advice = "Drag over the cells of a cage, then type its clue.";
    return said("", `${counted(looseCells(puzzle), "cell")} to go`, advice);
  }
  const bare = puzzle.cages.filter((cage) => !hasClue(cage));
  const lacking = bare[0].target === null ? "its clue" : "an operator";
  const detail = `The cage at ${cellName(...bare[0].cells[0])} needs ${lacking}.`;
  return said("", `${counted(bare.length, "clue")} to go`, detail);
}

/** @param {Kakuro} puzzle */
function addGivens(puzzle) {
  suggestion.ask(async (post) => {
    /** @type {{givens: Entry[]}} */
    const { givens } = await post("api/check", { puzzle, suggest: true, presolve: true });
    edit(givens.reduce(withGiven, puzzle));
  });
}

onClick("show-solution", () => (showsSolution.value = !showsSolution.value));
onClick("play-it", () => update({ mode: "play" }));
