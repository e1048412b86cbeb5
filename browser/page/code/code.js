/** Code: the visitor's own encoding. It runs only from one of the buttons, and only in a worker. */

/** @import { Puzzle } from "../../../kakuro_smt/web/static/core/types.js" */
/** @import { Fault } from "./faults.js" */
/** @import { Result } from "./result.js" */
import EXAMPLE from "../../../examples/encoding.py";
import { moveBy, select } from "../../../kakuro_smt/web/static/board/cursor.js";
import { Choice } from "../../../kakuro_smt/web/static/core/choice.js";
import { byId, download, fill } from "../../../kakuro_smt/web/static/core/dom.js";
import { button, inputById, onClick } from "../../../kakuro_smt/web/static/core/dom.js";
import { host } from "../../../kakuro_smt/web/static/core/host.js";
import { Question } from "../../../kakuro_smt/web/static/core/question.js";
import { openReading } from "../../../kakuro_smt/web/static/core/session.js";
import { redraw, state } from "../../../kakuro_smt/web/static/core/state.js";
import { OURS, Race } from "../../../kakuro_smt/web/static/formula/race.js";
import { keepSpare } from "../backend.js";
import { linesOf } from "./faults.js";
import { described, drawResult, KINDS } from "./result.js";

const code = new Choice("user", "code", EXAMPLE);
/** The visitor's own code, while the editor shows the example. */
const setAside = new Choice("user", "code-set-aside", "");
const [limit, allRules] = ["code-limit", "code-all-rules"].map(inputById);

/** @type {Question<Result>} */
const solving = new Question("code-notices", () => [state.sheet.puzzle]);
/** Its faults outlast a change of the board, since each trap is one. @type {Question<Result>} */
const auditing = new Question("code-notices", () => []);
const race = new Race("code-lanes", "code-notices");

/** The fault that the board and the editor show. @type {Fault | undefined} */
let shown;
/** @type {import("./editor.js").Editor | undefined} */
let editor;
/** @type {Promise<void> | undefined} */
let started;

async function start() {
  keepSpare(); // a beginner's loop may well be endless
  const { Editor } = await import("./editor.js");
  editor = new Editor(byId("editor"), code.value, (text) => (code.value = text));
}

/** @param {Fault | undefined} fault @param {string} ranCode */
function show(fault, ranCode) {
  shown = fault;
  if (ranCode === code.value) editor?.mark(fault ? linesOf(fault) : []); // or lines have moved
  redraw();
}

/** One result is shown at a time. @returns {boolean} whether the limit is a valid number */
function clear() {
  for (const each of [solving, auditing, race]) each.drop();
  show(undefined, code.value);
  return limit.reportValidity();
}

/** @param {Question<Result>} question @param {string} path @param {object} options */
function run(question, path, options) {
  if (!clear()) return;
  question.ask(async (post) => {
    const asked = { ...options, code: code.value, timeout: limit.valueAsNumber };
    /** @type {Result} */
    const result = { ...(await post(path, asked)), ...asked };
    show(result.faults[0], result.code);
    return result;
  });
}

/** @param {Puzzle["kind"]} kind */
const audit = (kind) => run(auditing, "page/own-audit", { kind, all_rules: allRules.checked });

function startRace() {
  const yours = { name: "yours", path: "page/own-race", options: { code: code.value } };
  if (clear()) race.start([yours, ...OURS], limit.valueAsNumber);
}

/** @param {Result} result */
function resultParts(result) {
  const parts = described(result, async (fault) => {
    if (fault.puzzle) await openReading(fault.puzzle, { mode: state.mode });
    show(fault, result.code);
    byId("board").scrollIntoView({ block: "nearest" });
  });
  if (!result.kind) return parts;
  const other = result.kind === "kakuro" ? "kenken" : "kakuro";
  return [...parts, button(`Audit on ${KINDS[other]} too`, () => audit(other))];
}

const canGoBack = () => code.value === EXAMPLE && setAside.value !== "";

function switchExample() {
  if (canGoBack()) code.value = setAside.value;
  else if (code.value !== EXAMPLE) {
    setAside.value = code.value;
    code.value = EXAMPLE;
  }
}

host.modes.code = {
  key: moveBy,
  stroke: ([spot]) => select(spot),
  pad: () => [],
  hidesWork: () => true, // or a Ctrl+Z that was meant for the code would take back a digit

  draw(look) {
    started ??= start();
    if (editor) editor.text = code.value; // another tab may have changed it
    const result = solving.answer ?? auditing.answer;
    if (result) drawResult(look, result, shown, state.sheet.puzzle);
    fill("code-result", [result], () => (result ? resultParts(result) : []));
    byId("code-changed").hidden = !result || result.code === code.value;
    byId("code-example").textContent = canGoBack() ? "Back to my code" : "Back to the example";
    race.draw();
  },
};

onClick("code-solve", () => run(solving, "page/own-solve", { puzzle: state.sheet.puzzle }));
onClick("code-audit", () => audit(state.sheet.puzzle.kind));
onClick("code-race", startRace);
onClick("code-download", () => download("encoding.py", code.value));
onClick("code-example", switchExample);
