/** The puzzle as a link, in each format, and as a picture. */

import { button, byId, download, inputById, onClick } from "../core/dom.js";
import { linkTo } from "../core/link.js";
import { isReadable, nameOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { settings } from "../core/server.js";
import { state } from "../core/state.js";
import { dialogById } from "./dialog.js";

const dialog = dialogById("export-dialog");
const [link, text, solutions] = ["link", "export-text", "export-solutions"].map(inputById);
let suffix = "txt";

/** @type {Question<void>} */
const converting = new Question("convert-notices", () => [dialog.open]);
/** @type {Question<void>} */
const rendering = new Question("render-notices", () => [dialog.open]);

/** @param {string} ending */
function fileName(ending) {
  const words = nameOf(state.sheet.puzzle)
    .replace("×", "x")
    .match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  return `${words.join("-").slice(0, 60)}.${ending}`;
}

function finishedPuzzle() {
  const { puzzle } = state.sheet;
  if (puzzle.kind === "kakuro" || isReadable(puzzle)) return puzzle;
  throw new Error("Some cells still lack a cage or a clue. Until then, the link holds the board.");
}

/** @param {{name: string, suffix: string}} format */
function convert(format) {
  for (const choice of byId("formats").children)
    choice.ariaPressed = String(choice.textContent === format.name);
  text.value = "";
  suffix = format.suffix;
  converting.ask(async (post) => {
    text.value = (await post("api/convert", { puzzle: finishedPuzzle(), to: format.name })).text;
  });
}

/** @param {"svg" | "pdf"} to */
function render(to) {
  rendering.ask(async (post) => {
    const puzzle = finishedPuzzle();
    const record = await post("api/render", { puzzle, to, solutions: solutions.checked });
    const bytes = () => Uint8Array.from(atob(record.text), (letter) => letter.charCodeAt(0));
    download(fileName(to), to === "pdf" ? bytes() : record.text);
  });
}

/** Only a secure page may write to the clipboard. Elsewhere the selected text is ready to copy. @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  byId("copied").textContent = copied ? "Copied." : "It is selected: copy it now.";
}

onClick("export", async () => {
  const { puzzle } = state.sheet;
  const formats = settings.formats.filter((format) => format.holds.includes(puzzle.kind));
  byId("formats").replaceChildren(
    ...formats.map((format) => button(format.name, () => convert(format))),
  );
  byId("copied").textContent = "";
  link.value = await linkTo(puzzle);
  dialog.showModal();
  const plainest = isReadable(puzzle) ? ["grid", "cages"] : ["json"];
  convert(formats.find(({ name }) => plainest.includes(name)) ?? formats[0]);
});
onClick("copy-link", () => copy(link));
onClick("copy-text", () => copy(text));
onClick("save-text", () => text.value && download(fileName(suffix), text.value));
onClick("save-svg", () => render("svg"));
onClick("save-pdf", () => render("pdf"));
