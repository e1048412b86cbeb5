/** Where a grid was missed, the user drags its four corners and the picture is read again. */

/** @import { Cell, Picture } from "../core/types.js" */
import { ARROWS } from "../board/cursor.js";
import { byId, html, onClick, sentence } from "../core/dom.js";
import { Question } from "../core/question.js";
import { openReading } from "../core/session.js";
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
/** @type {{file: Blob, image: string} | null} */
let original = null;

/** @type {Question<void>} */
const reading = new Question("corners-notices", () => [dialog.open, corners]);

/** The file is sharper than the picture that the page shows of it. @param {Blob} file @param {(Picture | undefined)[]} pictures */
export function rememberFile(file, pictures) {
  const first = pictures.find((picture) => picture?.page === 1);
  original = first ? { file, image: first.image } : null;
}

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

/** After a reload, or for a later page of a PDF, the picture that is shown has to do. */
function source() {
  if (original?.image === shown.image)
    return { file: original.file, width: shown.width, height: shown.height };
  const bytes = Uint8Array.from(atob(shown.image.split(",")[1]), (letter) => letter.charCodeAt(0));
  return { file: new Blob([bytes]), width: image.naturalWidth, height: image.naturalHeight };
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
    rememberFile(file, [readings[0].picture]);
    openReading(readings[0]);
    backToBoard(dialog);
  }),
);
