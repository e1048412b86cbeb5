/** Where a grid was missed, the user drags its four corners and the picture is read again. */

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
/** Here a corner is given in shares of the picture's width and height. @type {Cell[]} */
const FIRST_GUESS = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]]; // prettier-ignore
const KEY_STEP = 0.005;

const dialog = dialogById("corners-dialog");
const image = /** @type {HTMLImageElement} */ (byId("corners-image"));
const handles = NAMES.map((name) =>
  html("button", { class: "handle", "aria-label": `${name} corner; the arrows move it` }),
);
let corners = FIRST_GUESS;
/** @type {Picture} */
let shown;

/** @type {Question<void>} */
const reading = new Question("corners-notices", () => [dialog.open, corners]);

/** @param {Picture} picture @param {string} [cause] why no puzzle was found in it */
export function adjustCorners(picture, cause) {
  shown = picture;
  image.src = picture.image;
  corners =
    picture.corners?.map(([x, y]) => [x / picture.width, y / picture.height]) ?? FIRST_GUESS;
  byId("corners-cause").textContent = cause ? firstSentence(cause) : "";
  draw();
  dialog.showModal();
}

/** The rest of the message sends its reader to this dialog. @param {string} message */
const firstSentence = (message) => sentence(message.split(". ")[0]);

function draw() {
  byId("corners-outline").setAttribute("points", corners.join(" "));
  corners.forEach(([x, y], index) =>
    Object.assign(handles[index].style, { left: `${100 * x}%`, top: `${100 * y}%` }),
  );
}

/** @param {number} index @param {number} x @param {number} y */
function move(index, x, y) {
  const inside = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
  corners = corners.map((corner, other) => (other === index ? [inside(x), inside(y)] : corner));
  reading.drop();
  draw();
}

/** The file is sharper than what is shown of it. Only for a later page of a PDF must that do. */
function source() {
  const { original, width, height, page = 1 } = shown;
  const file = original ? new Blob([bytesOf(original)]) : shown.file;
  if (file && page === 1) return { file, width, height };
  const preview = new Blob([bytesOf(shown.image.split(",")[1])]);
  return { file: preview, width: image.naturalWidth, height: image.naturalHeight };
}

/** One step of the board's history. What was played since the first reading stays. @param {Reading} found @param {Picture} picture */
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
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const box = image.getBoundingClientRect();
    if (handle.hasPointerCapture(pointerId))
      move(index, (clientX - box.left) / box.width, (clientY - box.top) / box.height);
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [[x, y], [dx, dy]] = [corners[index], ARROWS[event.key]];
    move(index, x + dx * KEY_STEP, y + dy * KEY_STEP);
  });
});

onClick("corners-read", () =>
  reading.ask(async (post) => {
    const { file, width, height } = source();
    byId("corners-cause").textContent = "";
    const pixels = corners.flatMap(([x, y]) => [x * width, y * height]).map(Math.round);
    const { readings, message } = await post(`page/read?corners=${pixels}`, file);
    if (!readings.length) throw new Error(firstSentence(message));
    const picture = { ...readings[0].picture, file };
    if (shown === pictureOf(state.sheet)) await readAgain(readings[0], picture);
    else await openReading({ ...readings[0], picture });
    backToBoard(dialog);
  }),
);
