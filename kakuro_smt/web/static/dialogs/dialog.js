/** These functions set up and close the dialogs. */

import { byId } from "../core/dom.js";
import { redraw } from "../core/state.js";

/**
 * Returns a dialog, set up so that closing it redraws the page. That cancels any work that it asked
 * for.
 *
 * @param {string} id
 */
export function dialogById(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", redraw);
  return dialog;
}

/**
 * Closes a dialog that has put a puzzle on the board, and gives the board the keys.
 *
 * @param {HTMLDialogElement} dialog
 */
export function backToBoard(dialog) {
  dialog.close();
  byId("board").focus({ preventScroll: true });
}
