/**
 * In this dialog the user drags four corners onto a grid that was missed, and the picture is read
 * again. They can zoom in to place a corner, and state how many rows and columns lie between the
 * corners.
 */

/** @import { Cell, Picture, Reading } from "../core/types.js" */
import { ARROWS } from "../board/cursor.js";
import { byId, bytesOf, html, onClick, sentence } from "../core/dom.js";
import { keepPicture, laterId, pictureOf } from "../core/pictures.js";
import { byCell } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { checkSize, openReading } from "../core/session.js";
import { change, state, update } from "../core/state.js";
import { backToBoard, dialogById } from "./dialog.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/**
 * The corners start here. In this module, a corner is given in shares of the picture's width and
 * height.
 *
 * @type {Cell[]}
 */
const FIRST_GUESS = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]]; // prettier-ignore
/** An arrow key moves a corner by this share of the picture, and by less when it is zoomed. */
const KEY_STEP = 0.005;
const ZOOMS = [1, 2, 4, 8];

const dialog = dialogById("corners-dialog");
const image = /** @type {HTMLImageElement} */ (byId("corners-image"));
const view = byId("corners-view");
const counts = ["rows", "columns"].map((name) => ({
  name,
  input: /** @type {HTMLInputElement} */ (byId(`corners-${name}`)),
}));
const handles = NAMES.map((name) =>
  html("button", { class: "handle", "aria-label": `${name} corner; the arrows move it` }),
);
let corners = FIRST_GUESS;
let zoom = ZOOMS[0];
/** This handle was used last, and zooming keeps it in view. */
let current = handles[0];
/** @type {Picture} */
let shown;

/** @type {Question<void>} */
const reading = new Question("corners-notices", () => [dialog.open, corners]);

/**
 * Opens the dialog on a picture.
 *
 * @param {Picture} picture @param {string} [cause] why no puzzle was found in it
 */
export function adjustCorners(picture, cause) {
  shown = picture;
  image.src = picture.image;
  corners =
    picture.corners?.map(([x, y]) => [x / picture.width, y / picture.height]) ?? FIRST_GUESS;
  byId("corners-cause").textContent = cause ? sentence(cause) : "";
  view.style.setProperty("--aspect", String(picture.width / picture.height));
  for (const { input } of counts) input.value = "";
  current = handles[0];
  draw();
  dialog.showModal();
  zoomTo(ZOOMS[0]);
}

function draw() {
  byId("corners-outline").setAttribute("points", corners.join(" "));
  corners.forEach(([x, y], index) =>
    Object.assign(handles[index].style, { left: `${100 * x}%`, top: `${100 * y}%` }),
  );
}

/** @param {number | undefined} factor undefined past either end of ZOOMS */
function zoomTo(factor) {
  zoom = factor ?? zoom;
  byId("corners").style.setProperty("--zoom", String(zoom));
  byId("corners-zoom-in").ariaDisabled = String(zoom === ZOOMS.at(-1));
  byId("corners-zoom-out").ariaDisabled = String(zoom === ZOOMS[0]);
  const [handle, frame] = [current, view].map((element) => element.getBoundingClientRect());
  view.scrollBy(
    handle.left + handle.width / 2 - (frame.left + frame.width / 2),
    handle.top + handle.height / 2 - (frame.top + frame.height / 2),
  );
}

/** @param {number} index @param {number} x @param {number} y */
function move(index, x, y) {
  const inside = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
  corners = corners.map((corner, other) => (other === index ? [inside(x), inside(y)] : corner));
  reading.drop();
  draw();
}

/**
 * Returns what to read again: the original file, which is sharper than the preview. Corners apply
 * only to a file's first page, so for a later page of a PDF it is the preview.
 */
function source() {
  const { original, width, height, page = 1 } = shown;
  const file = original ? new Blob([bytesOf(original)]) : shown.file;
  if (file && page === 1) return { file, width, height };
  const preview = new Blob([bytesOf(shown.image.split(",")[1])]);
  return { file: preview, width: image.naturalWidth, height: image.naturalHeight };
}

/**
 * Replaces the board by the new reading, as one step of its history. What was played since the
 * first reading stays.
 *
 * @param {Reading} found @param {Picture} picture
 */
async function readAgain(found, picture) {
  checkSize(found.puzzle);
  const id = await keepPicture(picture, laterId(state.sheet.picture));
  const { puzzle, digits } = state.sheet;
  const read = byCell(shown.state ?? []);
  const played = Object.entries(digits).filter(([key, digit]) => read[key] !== digit);
  const readNow = byCell(found.state);
  for (const key of Object.keys(read)) if (!digits[key]) delete readNow[key]; // it was erased
  change({
    puzzle: { ...found.puzzle, title: puzzle.title },
    digits: { ...readNow, ...Object.fromEntries(played) },
    confirmed: [],
    picture: id,
  });
  update({ warnings: found.warnings });
}

handles.forEach((handle, index) => {
  byId("corners").append(handle);
  /** The handle was grabbed this far from its centre. Keeping that offset stops it from jumping. */
  let grip = [0, 0];
  handle.addEventListener("focus", () => (current = handle));
  handle.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    const { left, top, width, height } = handle.getBoundingClientRect();
    grip = [clientX - left - width / 2, clientY - top - height / 2];
    current = handle;
    handle.setPointerCapture(pointerId);
  });
  handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = image.getBoundingClientRect();
    move(index, (clientX - grip[0] - left) / width, (clientY - grip[1] - top) / height);
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [[x, y], [dx, dy]] = [corners[index], ARROWS[event.key]];
    move(index, x + (dx * KEY_STEP) / zoom, y + (dy * KEY_STEP) / zoom);
    handle.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
});

onClick("corners-zoom-in", () => zoomTo(ZOOMS[ZOOMS.indexOf(zoom) + 1]));
onClick("corners-zoom-out", () => zoomTo(ZOOMS[ZOOMS.indexOf(zoom) - 1]));
for (const { input } of counts) input.addEventListener("input", () => reading.drop());

byId("corners-form").addEventListener("submit", (event) => {
  event.preventDefault();
  reading.ask(async (post) => {
    const { file, width, height } = source();
    byId("corners-cause").textContent = "";
    const pixels = corners.flatMap(([x, y]) => [x * width, y * height]).map(Math.round);
    const stated = counts.filter(({ input }) => input.value);
    const size = stated.map(({ name, input }) => `&${name}=${input.valueAsNumber}`).join("");
    const { readings, message } = await post(`page/read?corners=${pixels}${size}`, file);
    if (!readings.length) throw new Error(sentence(message));
    const picture = { ...readings[0].picture, file };
    if (shown === pictureOf(state.sheet)) await readAgain(readings[0], picture);
    else await openReading({ ...readings[0], picture });
    backToBoard(dialog);
  });
});
