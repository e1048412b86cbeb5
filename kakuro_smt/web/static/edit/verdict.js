/**
 * As the user types, this module shows the verdict: one solution and its level, several and where
 * they differ, or none.
 */

/** @import { Cell, Entry, Kakuro, KenKen, Overlay, Puzzle, Spot } from "../core/types.js" */
/** @import { Post } from "../core/question.js" */
import { cellName } from "../core/coordinates.js";
import { Choice } from "../core/choice.js";
import { button, byId, counted, fill, html, onClick } from "../core/dom.js";
import { byCell, hasClue, hasWrongCellCount, isReadable, keyOf, labelOf } from "../core/puzzle.js";
import { missingClues, gridOf, slotsOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { state, update } from "../core/state.js";
import { edit, tintClue } from "./clues.js";
import { withGiven } from "./kakuro.js";
import { drawLongRows } from "./long-rows.js";
import { drawShiftOffer } from "./shifting.js";
import { drawSuspects } from "./suspects.js";

/** @typedef {{status: string, differing: Cell[], cells: Entry[]}} Check */

/**
 * After a digit that a second may follow, the check waits this long, since half a clue would only
 * be found wrong.
 */
const TYPING_MS = 900;
/**
 * If more clues than this are missing, nearly every cell is ambiguous, and marking them would only
 * distract. `count` applies while clues are being typed, and `share` otherwise.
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

/**
 * @param {Overlay} overlay
 * @returns {boolean} whether it is known not to be a whole puzzle with one solution
 */
export function drawVerdict(overlay) {
  const { puzzle } = state.sheet;
  const checked = isReadable(puzzle) ? check.follow((post) => checkSoon(post, puzzle)) : null;
  const status = checked?.status;
  const graded = status === "unique" ? grade.follow((post) => post("api/grade", { puzzle })) : null;
  const missing = missingClues(puzzle);
  const share = state.movedOn ? 0 : FEW_MISSING.share;
  const isEarly = missing.length > Math.max(FEW_MISSING.count, share * slotsOf(puzzle).length);
  if (checked && status === "multiple" && !isEarly) markAmbiguity(overlay, checked, missing);
  if (puzzle.kind === "kenken") markFaultyCages(overlay, puzzle);
  drawSolution(overlay, checked);
  fill("verdict", [puzzle, checked, graded, check.failed, isEarly], () => {
    if (!isReadable(puzzle)) return whatIsLeft(puzzle);
    if (!checked) return verdictParts("", check.failed ? "Not checked" : "Checking…");
    if (status === "none") return verdictParts("bad", "No solution");
    if (status === "unique") {
      const level = graded && `Level: ${graded.level} (score ${graded.score.toFixed(2)})`;
      const left = missing.length ? ` It lacks ${counted(missing.length, "clue")}.` : "";
      return verdictParts(
        "good",
        "One solution",
        level ? `${level}${left && "."}${left}` : "Level: …",
      );
    }
    const toGo = `${counted(missing.length, "clue")} to go`;
    if (isEarly) return verdictParts("", toGo, "Those so far leave several solutions.");
    const differ = `Two solutions differ in the ${counted(checked.differing.length, "marked cell")}.`;
    const mend =
      puzzle.kind === "kakuro" && button("Add givens that make it unique", () => addGivens(puzzle));
    return [
      ...verdictParts(
        "unsure",
        "Several solutions",
        missing.length ? `${toGo}. ${differ}` : differ,
      ),
      mend,
    ];
  });
  drawLongRows(overlay, status === "unique");
  const isShifted = drawShiftOffer(overlay, status === "none");
  drawSuspects(overlay, status === "none" && !isShifted);
  return !isReadable(puzzle) || missing.length > 0 || (checked !== null && status !== "unique");
}

/** @param {Post} post @param {Puzzle} puzzle */
async function checkSoon(post, puzzle) {
  if (state.typing && puzzle.kind === "kakuro")
    await new Promise((done) => setTimeout(done, TYPING_MS));
  return post("api/check", { puzzle, presolve: true });
}

/** @param {Overlay} overlay @param {Check} checked @param {Spot[]} missing */
function markAmbiguity(overlay, checked, missing) {
  for (const cell of checked.differing) overlay.tints[keyOf(cell)] = "doubt";
  for (const { x, y, side } of missing) tintClue(overlay, { x, y, direction: side }, "doubt");
}

/** @param {Overlay} overlay @param {Check | null} checked */
function drawSolution(overlay, checked) {
  const cells = checked?.status === "none" ? [] : (checked?.cells ?? []);
  const toggle = byId("show-solution");
  byId("solvable").hidden = !cells.length;
  toggle.textContent = checked?.status === "unique" ? "Show the solution" : "Show a solution";
  toggle.ariaPressed = String(showsSolution.value);
  if (showsSolution.value) overlay.digits = byCell(cells);
}

/** @param {string} tone @param {string} heading @param {string} [detail] */
const verdictParts = (tone, heading, detail) => [
  html("h2", { class: `verdict ${tone}` }, heading),
  detail && html("p", {}, detail),
];

/** Counts the cells that are in no cage. @param {KenKen} puzzle */
const uncagedCells = (puzzle) => puzzle.size ** 2 - gridOf(puzzle).cages.size;

/** @param {Overlay} overlay @param {KenKen} puzzle */
function markFaultyCages(overlay, puzzle) {
  for (const cage of puzzle.cages) {
    const [[x, y]] = cage.cells;
    if (hasWrongCellCount(cage)) tintClue(overlay, { x, y, direction: "cage" }, "wrong");
    else if (!hasClue(cage) && !uncagedCells(puzzle))
      tintClue(overlay, { x, y, direction: "cage" }, "doubt");
  }
}

/** Says what a puzzle still needs before the server can check it. @param {Puzzle} puzzle */
function whatIsLeft(puzzle) {
  if (puzzle.kind === "kakuro")
    return verdictParts("", "No clues yet", "Mark the blocks, then type the clues.");
  const faulty = puzzle.cages.find(hasWrongCellCount);
  if (faulty) {
    const name = `The cage ${labelOf(faulty)} at ${cellName(...faulty.cells[0])}`;
    return verdictParts(
      "bad",
      "A cage is wrong",
      `${name} needs two cells, not ${faulty.cells.length}.`,
    );
  }
  if (uncagedCells(puzzle)) {
    const advice = "Drag over the cells of a cage, then type its clue.";
    return verdictParts("", `${counted(uncagedCells(puzzle), "cell")} to go`, advice);
  }
  const bare = puzzle.cages.filter((cage) => !hasClue(cage));
  const lacking = bare[0].target === null ? "its clue" : "an operator";
  const detail = `The cage at ${cellName(...bare[0].cells[0])} needs ${lacking}.`;
  return verdictParts("", `${counted(bare.length, "clue")} to go`, detail);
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
