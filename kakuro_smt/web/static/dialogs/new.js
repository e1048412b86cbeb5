/**
 * This dialog starts a blank board or generates a puzzle. The generator's form is made from its
 * options, which the server lists.
 */

/** @import { Field } from "../core/types.js" */
import { byId, html, inputById, onClick, optionLabel, sentence } from "../core/dom.js";
import { blankKakuro, blankKenken, LARGEST_SIDE } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { settings } from "../core/server.js";
import { openReading, openSheet } from "../core/session.js";
import { sheetOf, state } from "../core/state.js";
import { clueCount } from "../edit/clues.js";
import { backToBoard, dialogById } from "./dialog.js";

const USUAL_SIDE = { kakuro: 10, kenken: 6 };
/** The dialog has fields of its own for these options, or sets them itself. */
const NOT_LISTED = ["kind", "size", "to"];
/** Each of these options applies to only one kind of puzzle. @type {Record<string, string>} */
const ONLY_FOR = { style: "kakuro", operators: "kenken", max_givens: "kenken" };
const PROMINENT = ["difficulty", "style"];
const HOW_TO_KEEP = "To keep a layout’s clues, tick “Keep” under New.";

const dialog = dialogById("new-dialog");
const form = /** @type {HTMLFormElement} */ (byId("new-form"));
const [kind, width, height] = ["new-kind", "new-width", "new-height"].map(inputById);
const fields = settings.generator.filter(({ key }) => !NOT_LISTED.includes(key));

const controls = Object.fromEntries(fields.map((field) => [field.key, control(field)]));

/** @param {Field} field */
function applies({ key }) {
  const needsBoard = key === "layout" || key === "keep";
  if (needsBoard && state.sheet.puzzle.kind !== kind.value) return false;
  return (ONLY_FOR[key] ?? kind.value) === kind.value;
}

/** Unticks the layout. It overrides the kind and the size, so it must not stay chosen unseen. */
function forgetLayout() {
  inputById("new-layout").checked = inputById("new-keep").checked = false;
}

function showFields() {
  for (const field of fields) controls[field.key].hidden = !applies(field);
}

/** @type {Question<void>} */
const generating = new Question("new-notices", () => [dialog.open]);

/** Returns the labelled field for one of the generator's options. @param {Field} field */
function control({ key, help, kind, choices, default: usual }) {
  const name = optionLabel(key);
  const id = `new-${key}`;
  if (kind !== "value") {
    const text = kind === "file" ? "fill the pattern that is on the board now" : help;
    return html(
      "label",
      { class: "check" },
      html("input", { id, type: "checkbox" }),
      `${name}: ${text}`,
    );
  }
  if (!choices.length)
    return html("label", {}, name, html("input", { id }), html("small", {}, sentence(help)));
  const options = choices.map((choice) =>
    html("option", { selected: choice === usual || undefined }, choice),
  );
  return html(
    "label",
    {},
    name,
    html("select", { id }, usual === null && html("option", { value: "" }, help), ...options),
  );
}

/**
 * Returns the generator's options. A null leaves one to its default.
 *
 * @returns {Record<string, unknown>}
 */
function chosenOptions() {
  /** @type {Record<string, unknown>} */
  const options = {};
  for (const field of fields.filter(applies)) {
    const { checked, value } = inputById(`new-${field.key}`);
    if (field.kind === "value") options[field.key] = value.trim() || null;
    if (checked) options[field.key] = field.kind === "file" ? state.sheet.puzzle : true;
  }
  if (options.layout) return { ...options, style: null };
  const size = `${width.value}x${(kind.value === "kenken" ? width : height).value}`;
  return { ...options, kind: kind.value, size };
}

function fitToKind() {
  const isKenken = kind.value === "kenken";
  width.value = height.value = String(USUAL_SIDE[isKenken ? "kenken" : "kakuro"]);
  width.max = height.max = String(isKenken ? settings.largestKenken : LARGEST_SIDE);
  dialog.dataset.kind = kind.value;
  showFields();
}

for (const field of fields)
  byId(PROMINENT.includes(field.key) ? "new-main" : "new-more").append(controls[field.key]);
fitToKind();
kind.addEventListener("change", fitToKind);
form.addEventListener("input", forgetLayout);
onClick("new", () => {
  forgetLayout();
  showFields();
  dialog.showModal();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [across, down] = [width.valueAsNumber, height.valueAsNumber];
  openSheet(sheetOf(kind.value === "kenken" ? blankKenken(across) : blankKakuro(across, down)));
  backToBoard(dialog);
});

byId("generator").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!form.reportValidity()) return;
  generating.ask(async (post) => {
    const options = chosenOptions();
    const dropsClues = options.layout && !options.keep && clueCount(state.sheet.puzzle) > 0;
    const { text, notes } = await post("api/generate", { ...options, to: "json" });
    const warnings = dropsClues ? [...notes, HOW_TO_KEEP] : notes;
    await openReading({ puzzle: JSON.parse(text), state: [], warnings }, { mode: "play" });
    backToBoard(dialog);
  });
});
