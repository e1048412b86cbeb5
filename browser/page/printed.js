/**
 * This module holds what the visitor's code has printed in its latest run.
 *
 * The worker sends each piece at once. So the text is here even if the run is cancelled, or its
 * worker has to be ended.
 */

import { redraw } from "../../kakuro_smt/web/static/core/state.js";

/** Code may print thousands of pieces in a second, so the page is drawn at most this often. */
const DRAW_MS = 100;

export const printed = { text: "" };
let timer = 0;

/** @param {string} text @param {boolean} isFirst whether it replaces what was printed before */
export function addPrinted(text, isFirst) {
  printed.text = isFirst ? text : printed.text + text;
  timer ||= setTimeout(() => {
    timer = 0;
    redraw();
  }, DRAW_MS);
}
