/** Help in three sizes: whether all is right so far, where to look, and the step itself. */

/** @import { Cell, Look, Step } from "../core/types.js" */
import { bringIntoSight } from "../board/board.js";
import { Choice } from "../core/choice.js";
import { button, fill, html, inputById, onClick, sentence } from "../core/dom.js";
import { byCell, keyOf, listed, planOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { change, state } from "../core/state.js";
import { withSigns } from "../core/words.js";
import { drawStep, lookAt, worded } from "./steps.js";

/**
 * @typedef {object} Hint
 * @property {string} reveal
 * @property {string} status
 * @property {Step[]} steps
 * @property {Step[]} premises
 * @property {number} shown how many of the premises to show now
 * @property {[number, number, number[]][]} marks the candidates that those leave
 * @property {{cells: Cell[], clue: [number, number, string] | null}[]} where
 * @property {string} [message]
 */

const REVEALS = ["check", "where", "step"];
const withMarks = new Choice("board", "with-marks", true);

/** @type {Question<Hint>} */
const hint = new Question("hint-notices", () => [state.sheet, state.mode, withMarks.value]);

/** @param {string} reveal */
function ask(reveal) {
  const { puzzle, digits, marks } = state.sheet;
  const pencilled = listed(puzzle, withMarks.value ? marks : {}).filter(
    (entry) => !digits[keyOf(entry)],
  );
  const mine = { cells: listed(puzzle, digits), marks: pencilled };
  hint.ask(async (post) => {
    /** @type {Hint} */
    const given = { ...(await post("api/hint", { puzzle, state: mine, reveal })), reveal };
    const { premises, step = premises.at(-1) } = visible(given);
    if (step) lookAt(step);
    else bringIntoSight(given.where.flatMap(({ cells }) => cells));
    return given;
  });
}

/** Each call gives away a little more, and the last takes the step. */
export function nextHint() {
  const given = hint.answer;
  if (given?.reveal === "step") take(given);
  else ask(REVEALS[REVEALS.indexOf(given?.reveal ?? "") + 1]);
}

/** Of a long chain, only the first premises are shown, and not yet the step. @param {Hint} given */
function visible({ premises, shown, steps }) {
  return {
    premises: premises.slice(0, shown),
    step: shown < premises.length ? undefined : steps.at(-1),
  };
}

/** @param {Look} look */
export function drawHint(look) {
  const given = hint.answer;
  inputById("with-marks").checked = withMarks.value;
  fill("hint", [given], () => (given ? described(given) : []));
  if (!given || given.reveal === "check") return;
  for (const [key, tint] of Object.entries(look.tints)) if (tint === "run") delete look.tints[key];
  look.clues = {};
  for (const { cells, clue } of given.where) {
    for (const cell of cells) look.tints[keyOf(cell)] = "reason";
    if (clue) look.clues[clue.join()] = "doubt";
  }
  const { premises, step } = visible(given);
  Object.assign(look.marks, byCell(given.marks));
  for (const premise of premises) drawStep(look, premise);
  if (step && given.status === "wrong") look.tints[keyOf(step.cells[0])] = "wrong";
  else if (step) drawStep(look, step);
}

/** @param {Hint} given */
function described(given) {
  if (given.status === "none") {
    return [
      html(
        "p",
        { class: "failure" },
        "The puzzle has no solution. Edit shows which clue to re-check.",
      ),
    ];
  }
  const { premises, step } = visible(given);
  const isWrong = given.status === "wrong";
  const remark =
    given.message &&
    html("p", { class: isWrong ? "failure" : undefined }, withSigns(sentence(given.message)));
  if (!step && !premises.length) return [remark];
  const isGiven = isWrong && step && !planOf(state.sheet.puzzle).isFree(...step.cells[0]);
  const label = isWrong ? "Erase it" : step ? "Write it in" : "Pencil these in, and go on";
  return [
    // Above the words, whose length would move it from one hint to the next.
    !isGiven && button(label, () => take(given), { class: "primary" }),
    premises.length > 0 &&
      html("ol", { class: "premises" }, ...premises.map((each) => html("li", {}, ...worded(each)))),
    step ? html("p", {}, ...worded(step)) : remark,
  ];
}

/** @param {Hint} given */
function take(given) {
  const { premises, step } = visible(given);
  const digits = { ...state.sheet.digits };
  const marks = { ...state.sheet.marks, ...byCell(given.marks) };
  if (!step && !premises.length) return;
  if (step && given.status === "wrong") {
    delete (step.rule === "wrong marks" ? marks : digits)[keyOf(step.cells[0])];
  }
  change({ digits: { ...digits, ...byCell(step?.placed ?? []) }, marks });
  if (!step) {
    withMarks.value = true;
    ask("step");
  }
}

for (const reveal of REVEALS) onClick(`hint-${reveal}`, () => ask(reveal));
onClick("with-marks", () => (withMarks.value = !withMarks.value));
