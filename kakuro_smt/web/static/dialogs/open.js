/**
 * This dialog opens what the user has: a text, an address, a file, a picture, an example or a
 * stored board.
 */

/** @import { Picture, Reading } from "../core/types.js" */
import { isInDialogOrField } from "../board/input.js";
import { button, byId, html, inputById, onClick } from "../core/dom.js";
import { nameOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { settings } from "../core/server.js";
import { openLink, openReading } from "../core/session.js";
import { state } from "../core/state.js";
import { adjustCorners } from "./corners.js";
import { backToBoard, dialogById } from "./dialog.js";
import { listEarlier } from "./earlier.js";

const dialog = dialogById("open-dialog");
const text = inputById("open-text");

/** @type {Question<void>} */
const reading = new Question("open-notices", () => [dialog.open]);

function show() {
  byId("open-choice").replaceChildren();
  for (const other of document.querySelectorAll("dialog")) if (other !== dialog) other.close();
  if (!dialog.open) dialog.showModal();
}

/** @param {Reading} found @param {typeof state.mode} mode */
async function take(found, mode) {
  await openReading(found, { mode });
  backToBoard(dialog);
}

/**
 * Reads a text or a file, and opens its puzzle. The dialog stays open to show the progress, an
 * error, or a choice among several puzzles.
 *
 * @param {Blob | string} source @param {typeof state.mode} mode
 */
function open(source, mode = state.mode) {
  if (!dialog.open) byId("earlier-part").hidden = true;
  show();
  const file = new Blob([source]);
  reading.ask(async (post) => {
    const hash = typeof source === "string" && /#\S+$/.exec(source.trim())?.[0];
    if (hash && (await openLink(hash))) return backToBoard(dialog);
    if (file.size > settings.largestFile)
      throw new Error(`The file is past the limit of ${settings.largestFile >> 20} MB.`);
    /** @type {{readings: Reading[], missed?: Picture, message?: string}} */
    const { readings, missed, message } = await post("page/read", file);
    for (const picture of [missed, ...readings.map((found) => found.picture)]) {
      if (picture) picture.file = file;
    }
    if (missed) {
      dialog.close();
      adjustCorners(missed, message);
    } else if (readings.length === 1) await take(readings[0], mode);
    else {
      const choices = readings.map((found, index) =>
        button(`${index + 1}. ${nameOf(found.puzzle)}`, () => reading.ask(() => take(found, mode))),
      );
      byId("open-choice").append(
        html("p", {}, `There are ${readings.length} puzzles here. Choose one:`),
        html("div", { class: "row" }, ...choices),
      );
      choices[0].focus();
    }
  });
}

/**
 * Opens what was pasted or dropped: a file if there is one, or else the text.
 *
 * @param {Event} event @param {DataTransfer | null} data
 */
function receive(event, data) {
  const [file, pasted] = [data?.files[0], data?.getData("text") ?? ""];
  // A spreadsheet offers its cells both as text and as a picture.
  const isText = pasted.trim() && (!file || pasted.includes("\t"));
  if (isText ? isInDialogOrField(event) : !file) return;
  event.preventDefault();
  if (isText) text.value = pasted;
  open(isText || !file ? pasted : file);
}

for (const [name, example] of Object.entries(settings.examples))
  byId("examples").append(button(name, () => open(example)));
// Only Edit shows what is the matter with a faulty puzzle.
for (const [name, example] of Object.entries(settings.faultyExamples))
  byId("examples").append(button(name, () => open(example, "edit")));
for (const input of ["file", "camera"].map(inputById)) {
  onClick(`choose-${input.id}`, () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = "";
  });
}
onClick("open", () => {
  show();
  listEarlier();
});
onClick("open-read", () => open(text.value));
document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
document.addEventListener("dragover", (event) => event.preventDefault());
