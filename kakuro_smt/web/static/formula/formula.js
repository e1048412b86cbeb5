/** The Formula mode shows the SMT-LIB of a run or cage, and the candidates that presolve leaves. */

/** @import { Overlay, Mode } from "../core/types.js" */
import { moveBy, select } from "../board/cursor.js";
import { Choice } from "../core/choice.js";
import { button, byId, download, fill, html, inputById, onClick } from "../core/dom.js";
import { highlight, selectedGroups } from "../core/groups.js";
import { keyOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { settings } from "../core/server.js";
import { redraw, state } from "../core/state.js";
import { OURS, Race } from "./race.js";

/**
 * At most this much is shown, since a large cage's table is megabytes long. The download has all.
 */
const SHOWN_CHARACTERS = 40_000;
/** This matches what is coloured: a comment, a keyword, or a cell's variable. */
const TOKEN = /(;.*|\b(?:assert|declare-const)\b|\bc_\w+)/;

const [encoding, presolve] = ["encoding", "presolve"].map(inputById);
/** The candidates are hidden at first, since they are often the whole answer. */
const showsCandidates = new Choice("board", "candidates", false);
/** This says which of the selected cell's groups is shown. */
let groupNumber = 0;

function chosenGroup() {
  const groups = selectedGroups();
  return groups[groupNumber % groups.length];
}

/** @type {Question<{candidates: [number, number, number[]][] | null}>} */
const presolved = new Question("formula-notices", () => [state.sheet.puzzle]);
/** @type {Question<{text: string}>} */
const text = new Question("formula-notices", () => [
  state.sheet.puzzle,
  chosenGroup()?.index,
  encoding.value,
  presolve.checked,
]);
/** @type {Question<void>} */
const whole = new Question("formula-notices", () => [state.sheet.puzzle]);
const race = new Race("lanes", "race-notices");

/** @param {number} index */
function choose(index) {
  groupNumber = index;
  redraw();
}

/** @type {Mode} */
export const inspecting = {
  key(key) {
    if (key !== " " && key !== "Enter") return moveBy(key);
    choose(groupNumber + 1);
    return true;
  },

  stroke([spot]) {
    if (spot.x === state.cursor.x && spot.y === state.cursor.y) choose(groupNumber + 1);
    select(spot);
  },

  pad: () => [],

  draw(overlay) {
    const { puzzle } = state.sheet;
    const [groups, group] = [selectedGroups(), chosenGroup()];
    const options = {
      puzzle,
      group: group?.index,
      encoding: encoding.value,
      presolve: presolve.checked,
    };
    const formula = group && text.follow((post) => post("page/formula", options));
    if (group) highlight(overlay, group);
    fill("groups", [group?.cells, ...groups.map(({ cells }) => cells)], () =>
      groups.map(({ label, index }, place) =>
        button(label, () => choose(place), { "aria-pressed": index === group.index }),
      ),
    );
    fill("smt", [formula, !group], () =>
      group ? coloured(formula?.text ?? "") : ["; Select a cell."],
    );
    drawCandidates(overlay);
    race.draw();
  },
};

/** @param {Overlay} overlay */
function drawCandidates(overlay) {
  const found = presolved.follow((post) => post("page/candidates", { puzzle: state.sheet.puzzle }));
  const cells = found?.candidates ?? [];
  inputById("show-candidates").checked = showsCandidates.value;
  for (const [x, y, candidates] of showsCandidates.value ? cells : []) {
    if (candidates.length === 1) overlay.digits[keyOf([x, y])] = candidates[0];
    else overlay.marks[keyOf([x, y])] = candidates;
  }
  fill("candidates", [found], () => {
    if (!found?.candidates) return [found && "Presolve alone shows that there is no solution."];
    const decided = cells.filter((cell) => cell[2].length === 1).length;
    return [`Presolve decides ${decided} of ${cells.length} cells.`];
  });
}

/** @param {string} smt */
function coloured(smt) {
  const shown =
    smt.length > SHOWN_CHARACTERS ? `${smt.slice(0, SHOWN_CHARACTERS)}\n; and so on` : smt;
  // Splitting keeps each token, at the odd places.
  return shown
    .split(TOKEN)
    .map((piece, index) => (index % 2 ? html("span", { class: kindOf(piece) }, piece) : piece));
}

/** @param {string} token */
function kindOf(token) {
  if (token.startsWith(";")) return "comment";
  return token.startsWith("c_") ? "variable" : "keyword";
}

byId("encoding").append(...settings.encodings.map((name) => html("option", {}, name)));
encoding.addEventListener("change", redraw);
onClick("show-candidates", () => (showsCandidates.value = !showsCandidates.value));
presolve.addEventListener("change", redraw);
onClick("race", () => race.start(OURS));
onClick("whole-formula", () =>
  whole.ask(async (post) => {
    const options = { emit_smt2: true, encoding: encoding.value, presolve: presolve.checked };
    const record = await post("api/solve", { puzzle: state.sheet.puzzle, ...options });
    download(`${state.sheet.puzzle.kind}-${options.encoding}.smt2`, record.text);
  }),
);
