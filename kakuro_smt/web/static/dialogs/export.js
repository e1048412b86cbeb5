/**
 * This dialog gives the puzzle, or the game so far, as a link, in each format, and as a picture.
 */

import { button, byId, bytesOf, download, inputById, onClick, sentence } from "../core/dom.js";
import { linkTo, linkToGame } from "../core/link.js";
import { isPlayed, isReadable, listed, nameOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { settings } from "../core/server.js";
import { state } from "../core/state.js";
import { dialogById } from "./dialog.js";

const dialog = dialogById("export-dialog");
const [link, text, solutions] = ["link", "export-text", "export-solutions"].map(inputById);
const withDigits = inputById("export-digits");
let chosen = settings.formats[0];

/** Only this format holds a player's digits. */
const HOLDS_GAME = "pzprv3";
/** In these formats, a title can stand only in a comment above the puzzle. */
const TITLED_BY_COMMENT = ["clues", "cages", "csv", "url", "keen"];
/** These formats are pasted into other programs, so only their downloaded file has that comment. */
const PASTED = ["url", "keen"];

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

/**
 * Puts the title above a puzzle's text as a comment, if the chosen format needs that.
 *
 * @param {string} written
 */
function titled(written) {
  // In a spreadsheet, a cell that starts with one of =+-@ would be a formula.
  const words = state.sheet.puzzle.title.replace(/[\s\p{Cc}]+/gu, " ");
  const title = chosen.name === "csv" ? words.replace(/[,;](?=[ "]*[-=+@])/g, " ") : words;
  return title && TITLED_BY_COMMENT.includes(chosen.name) ? `# ${title}\n${written}` : written;
}

/** @param {typeof chosen} format */
function convert(format) {
  for (const choice of byId("formats").children)
    choice.ariaPressed = String(choice.textContent === format.name);
  text.value = byId("convert-remark").textContent = byId("copied").textContent = "";
  chosen = format;
  converting.ask(async (post) => {
    const puzzle = finishedPuzzle();
    const { digits, marks } = state.sheet;
    const game = { cells: listed(puzzle, digits), marks: listed(puzzle, marks) };
    const mine = withDigits.checked && format.name === HOLDS_GAME ? game : null;
    const record = await post("api/convert", { puzzle, to: format.name, state: mine });
    text.value = PASTED.includes(format.name) ? record.text : titled(record.text);
    byId("convert-remark").textContent = (record.notes ?? []).map(sentence).join(" ");
  });
}

async function showLink() {
  link.value = await (withDigits.checked ? linkToGame(state.sheet) : linkTo(state.sheet.puzzle));
}

/** @param {"svg" | "pdf"} to */
function render(to) {
  rendering.ask(async (post) => {
    const puzzle = finishedPuzzle();
    const record = await post("api/render", { puzzle, to, solutions: solutions.checked });
    download(fileName(to), to === "pdf" ? bytesOf(record.text) : record.text);
  });
}

/**
 * Copies a field's text. Only a secure page may use the clipboard, so the text is also selected.
 *
 * @param {HTMLInputElement} field
 */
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
  byId("export-game").hidden = !isPlayed(state.sheet);
  withDigits.checked = false; // a link for a friend must not give the answer away
  await showLink();
  dialog.showModal();
  const plainest = isReadable(puzzle) ? ["grid", "cages"] : ["json"];
  convert(formats.find(({ name }) => plainest.includes(name)) ?? formats[0]);
});
onClick("copy-link", () => copy(link));
onClick("copy-text", () => copy(text));
onClick("export-digits", () => {
  showLink();
  convert(chosen);
});
onClick("save-text", () => {
  const content = PASTED.includes(chosen.name) ? titled(text.value) : text.value;
  if (text.value) download(fileName(chosen.suffix), content);
});
onClick("save-svg", () => render("svg"));
onClick("save-pdf", () => render("pdf"));
