/**
 * This module listens to the keyboard, the pointer and the pad on the screen. It passes each event
 * to the current mode as a key or as a stroke, which is the path of a click or a drag.
 */

/** @import { Mode, Spot } from "../core/types.js" */
import { button, byId, fill, html } from "../core/dom.js";
import { redo, state, undo, update } from "../core/state.js";
import { spotUnder } from "./board.js";

const board = byId("board");

/** Returns whether the user is in a dialog or a text field. @param {Event} event */
export const isInDialogOrField = ({ target }) =>
  document.querySelector("dialog[open]") !== null ||
  (target instanceof Element &&
    target.matches("input:not([type=checkbox]), select, textarea, pre"));

/** @param {KeyboardEvent} event @param {Mode} mode */
function onKey(event, mode) {
  const { key, shiftKey, target } = event;
  if (isInDialogOrField(event)) return;
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const letter = key.toLowerCase();
    if (letter !== "z" && letter !== "y") return;
    if (!mode.hidesWork?.()) (letter === "y" || shiftKey ? redo : undo)();
  } else {
    const onControl = target !== board && target !== document.body;
    if (onControl && (key === "Enter" || key === " ")) return;
    if ((event.altKey && key.startsWith("Arrow")) || !mode.key(key, shiftKey)) return;
    board.focus({ preventScroll: true });
  }
  event.preventDefault();
}

/**
 * Extends a path to `end`. A quick drag skips cells, so those on the way are filled in.
 *
 * @param {Spot[]} path @param {Spot} end
 */
function extended(path, end) {
  const longer = [...path];
  let { x, y } = path[path.length - 1];
  while (x !== end.x || y !== end.y) {
    if (x !== end.x) x += Math.sign(end.x - x);
    else y += Math.sign(end.y - y);
    longer.push({ ...end, x, y });
  }
  return longer;
}

/** @param {() => Mode} mode */
export function listen(mode) {
  document.addEventListener("keydown", (event) => onKey(event, mode()));
  document.addEventListener("click", (event) => {
    // A button that kept the focus after a click would take the next Space for another click.
    const { target, detail: clicks } = event;
    const control = target instanceof Element && target.closest("button, [type=checkbox]");
    const hasFocus = control && control === document.activeElement && !control.closest("dialog");
    if (clicks > 0 && hasFocus) board.focus({ preventScroll: true });
  });
  board.addEventListener("pointerdown", (event) => {
    const spot = spotUnder(event);
    if (!spot || event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    update({ stroke: [spot] });
  });
  board.addEventListener("pointermove", (event) => {
    const spot = state.stroke.length > 0 && spotUnder(event);
    const stroke = spot ? extended(state.stroke, spot) : [];
    if (stroke.length > state.stroke.length) update({ stroke });
  });
  board.addEventListener("pointerup", () => {
    if (state.stroke.length) mode().stroke(state.stroke);
    update({ stroke: [] });
  });
  board.addEventListener("pointercancel", () => update({ stroke: [] })); // a finger is scrolling
  board.addEventListener("touchmove", (event) => {
    // Otherwise the browser takes a quick drag for a fling, and ignores the tap that follows it.
    const drawsCage = state.mode === "edit" && state.sheet.puzzle.kind === "kenken";
    if (drawsCage && event.touches.length === 1) event.preventDefault();
  });
}

/** Draws the mode's keys on the screen. @param {Mode} mode */
export function drawPad(mode) {
  const keys = mode.pad();
  fill("pad", [mode, JSON.stringify(keys)], () =>
    keys.map(({ key, label = key, name, pressed, count }) => {
      const attributes = { "aria-label": name, title: name, "aria-pressed": pressed };
      const node = button(label, () => mode.key(key, false), attributes);
      if (count) node.append(html("small", {}, count));
      node.addEventListener("mousedown", (event) => event.preventDefault()); // the board keeps the focus
      return node;
    }),
  );
}
