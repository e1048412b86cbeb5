/**
 * This module asks the browser never to delete what the page has stored, and shows a note while the
 * browser has not agreed.
 *
 * Without that promise, a browser may clear a site's storage when the disk is full, and Safari
 * clears it after seven days without a visit. Firefox passes the question on to the user, so it is
 * asked only once there is work to keep.
 */

import { byId } from "./dom.js";
import { onChange, state } from "./state.js";

/** A browser offers this only on https and localhost. */
const storage = /** @type {StorageManager | undefined} */ (navigator.storage);
let asked = false;

/** Asks for persistent storage, once in a visit. Call it when the user has made something. */
export async function askToPersist() {
  if (asked) return;
  asked = true;
  const note = byId("not-persistent");
  note.hidden = (await storage?.persisted().catch(() => false)) ?? false;
  if (!note.hidden) note.hidden = (await storage?.persist().catch(() => false)) ?? false;
}

onChange(() => state.past.length > 0 && askToPersist());
