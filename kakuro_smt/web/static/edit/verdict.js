/** As the user types: one solution and its level, several and where they differ, or none. */

/** @import { Cell, Entry, Kakuro, Look, Puzzle } from "../core/types.js" */
import { button, counted, fill, html } from "../core/dom.js";
import { hasClue, isReadable, keyOf, missingClues, planOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { state, update } from "../core/state.js";
import { edit } from "./clues.js";
import { withGiven } from "./kakuro.js";
import { drawSuspects } from "./suspects.js";

/** Half a number would only be found wrong, so the check waits this long for the other half. */
const TYPING_MS = 900;

const about = () => [state.sheet.puzzle];
/** @type {Question<{status: string, differing: Cell[]}>} */
const check = new Question("verdict-notices", () => [state.sheet.puzzle, state.typing]);
/** @type {Question<{level: string, score: number}>} */
const grade = new Question("verdict-notices", about);
/** @type {Question<void>} */
const suggestion = new Question("verdict-notices", about);

/** @param {Look} look */
export function drawVerdict(look) {
  const { puzzle } = state.sheet;
  const checked = isReadable(puzzle) ? check.follow((post) => checkSoon(post, puzzle)) : null;
  const status = checked?.status;
  const graded = status === "unique" ? grade.follow((post) => post("api/grade", { puzzle })) : null;
  const missing = missingClues(puzzle).length;
  if (checked && !missing) for (const cell of checked.differing) look.tints[keyOf(cell)] = "doubt";
  fill("verdict", [puzzle, checked, graded, check.failed], () => {
    if (!isReadable(puzzle)) return said("", ...whatIsLeft(puzzle));
    if (!checked) return said("", check.failed ? "Not checked" : "Checking…");
    if (status === "none") return said("bad", "No solution");
    if (status === "unique") {
      const level = graded && `Level: ${graded.level} (score ${graded.score.toFixed(2)})`;
      return [
        ...said("good", "One solution", level ?? "Level: …"),
        button("Play it", () => update({ mode: "play" })),
      ];
    }
    if (missing) return said("", `${counted(missing, "clue")} to go`, "Those so far can all hold.");
    const differ = `Two of them differ in the ${counted(checked.differing.length, "marked cell")}.`;
    const mend =
      puzzle.kind === "kakuro" && button("Add givens that make it unique", () => addGivens(puzzle));
    return [...said("unsure", "Several solutions", differ), mend];
  });
  drawSuspects(look, status === "none");
}

/** @param {import("../core/question.js").Post} post @param {Puzzle} puzzle */
async function checkSoon(post, puzzle) {
  if (state.typing && puzzle.kind === "kakuro")
    await new Promise((done) => setTimeout(done, TYPING_MS));
  return post("api/check", { puzzle });
}

/** @param {string} tone @param {string} heading @param {string} [detail] */
const said = (tone, heading, detail) => [
  html("h2", { class: `verdict ${tone}` }, heading),
  detail && html("p", {}, detail),
];

/** @param {Puzzle} puzzle @returns {[string, string]} */
function whatIsLeft(puzzle) {
  if (puzzle.kind === "kakuro") return ["No clues yet", "Mark the blocks, then type the clues."];
  const loose = puzzle.size ** 2 - planOf(puzzle).cages.size;
  if (loose)
    return [
      `${counted(loose, "cell")} to go`,
      "Drag over the cells of a cage, then type its clue.",
    ];
  const bare = puzzle.cages.filter((cage) => !hasClue(cage));
  return [
    `${counted(bare.length, "clue")} to go`,
    `The cage at (${bare[0].cells[0]}) needs a target and an operator.`,
  ];
}

/** @param {Kakuro} puzzle */
function addGivens(puzzle) {
  suggestion.ask(async (post) => {
    /** @type {{givens: Entry[]}} */
    const { givens } = await post("api/check", { puzzle, suggest: true });
    edit(givens.reduce(withGiven, puzzle));
  });
}
