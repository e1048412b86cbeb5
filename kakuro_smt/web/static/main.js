/**
 * This module starts the page. There is one board and three modes: Edit, Play and Formula. Every
 * change of the state ends in a call of `draw`, which brings the whole page up to date.
 */

/** @import { Overlay } from "./core/types.js" */
import { drawBoard } from "./board/board.js";
import { drawPad, listen } from "./board/input.js";
import { Choice } from "./core/choice.js";
import { coordinates } from "./core/coordinates.js";
import {
  button,
  byId,
  fill,
  html,
  inputById,
  onClick,
  revealInPanel,
  sentence,
} from "./core/dom.js";
import { host } from "./core/host.js";
import { startAutosave } from "./core/autosave.js";
import "./core/persistence.js";
import { isReadable, nameOf } from "./core/puzzle.js";
import { dropOutdated, Question } from "./core/question.js";
import { settings } from "./core/server.js";
import { openReading, restore } from "./core/session.js";
import { canRedo, canUndo, onChange, redo, state, undo, update } from "./core/state.js";
import "./dialogs/export.js";
import "./dialogs/new.js";
import "./dialogs/open.js";
import { editing } from "./edit/edit.js";
import { inspecting } from "./formula/formula.js";
import { playing } from "./play/play.js";

const MODES = { edit: editing, play: playing, formula: inspecting, ...host.modes };
const NAMES = /** @type {(keyof MODES)[]} */ (Object.keys(MODES));
const zoom = new Choice("board", "zoom", false);

/** Lets the current mode draw its panel and its overlay, and then draws the rest of the page. */
function draw() {
  if (!NAMES.includes(state.mode)) state.mode = "play"; // it was stored by a page with more modes
  dropOutdated();
  const { puzzle } = state.sheet;
  const ready = state.mode === "edit" || MODES[state.mode].takesAnyBoard || isReadable(puzzle);
  /** @type {Overlay} */
  const overlay = { digits: {}, marks: {}, struck: {}, tints: {}, clues: {} };
  if (ready) MODES[state.mode].draw(overlay);
  byId("zoom").ariaPressed = String(byId("board").classList.toggle("zoomed", zoom.value));
  drawBoard(overlay);
  drawPad(MODES[state.mode]);
  for (const name of NAMES) {
    byId(`mode-${name}`).ariaPressed = String(name === state.mode);
    byId(`${name}-panel`).hidden = name !== state.mode || !ready;
  }
  byId("unfinished").hidden = ready;
  const isHidden = MODES[state.mode].hidesWork?.() ?? false;
  inputById("undo").disabled = !canUndo() || isHidden;
  inputById("redo").disabled = !canRedo() || isHidden;
  fill("name", [nameOf(puzzle)], () => [nameOf(puzzle)]);
  fill("unsaved", [state.storageRemark], () => [state.storageRemark]);
  fill("warnings", [state.warnings], () =>
    state.warnings.map((each) =>
      html("p", {}, sentence(typeof each === "string" ? each : each[coordinates()])),
    ),
  );
  drawNotice();
  document.title = `${nameOf(puzzle)} · kakuro-smt`;
  Object.assign(document.body.dataset, { mode: state.mode, kind: puzzle.kind });
}

function drawNotice() {
  const { notice } = state;
  const isNew = fill("notice", [notice], () => [
    notice &&
      html("p", { class: "row" }, notice.text, button(notice.action.label, notice.action.run)),
  ]);
  if (isNew && notice) revealInPanel("notice");
}

for (const mode of NAMES) onClick(`mode-${mode}`, () => update({ mode }));
onClick("undo", undo);
onClick("redo", redo);
onClick("zoom", () => (zoom.value = !zoom.value));
listen(() => MODES[state.mode]);
startAutosave();

await new Question("board-notices", () => []).ask(async () => {
  if (await restore()) return;
  await openReading(settings.welcome, { mode: "play", warnings: state.warnings });
});
onChange(draw);
draw();
byId("board").focus({ preventScroll: true });
