/** This module stores the pictures that boards were read from, in the browser's IndexedDB. */

/** @import { Picture, Sheet } from "./types.js" */
import { newId, redraw, state } from "./state.js";
import { readBoards } from "./storage.js";

const STORE = "pictures";

/**
 * These are the pictures that this tab has used, by id. A picture is null until it is loaded.
 *
 * @type {Map<string, Picture | null>}
 */
const loaded = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Runs one request on the stored pictures, and returns its result.
 *
 * @template T @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T | null>} null if the browser refuses: a picture then lasts as long as its tab
 */
async function inStore(work) {
  try {
    const opening = indexedDB.open("kakuro-smt");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await resultOf(opening);
    const transaction = database.transaction(STORE, "readwrite");
    const request = work(transaction.objectStore(STORE));
    database.close(); // once the transaction has ended
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return request.result;
  } catch {
    return null;
  }
}

/**
 * Stores a picture.
 *
 * @param {Picture} picture @returns {Promise<string>} the id for a sheet to name it by
 */
export async function keepPicture(picture, id = newId()) {
  loaded.set(id, picture);
  const kept = await inStore((store) => store.put(picture, id));
  // A private window may refuse files, and a full disk large ones.
  if (!kept) await inStore((store) => store.put({ ...picture, file: undefined }, id));
  return id;
}

/**
 * Returns a sheet's picture, or null if it has none. While it loads this is null too, and the page
 * is then drawn again.
 *
 * @param {Sheet} sheet
 */
export function pictureOf({ picture: id }) {
  if (id && !loaded.has(id)) {
    loaded.set(id, null);
    inStore((store) => store.get(id)).then((picture) => {
      loaded.set(id, picture ?? null);
      redraw();
    });
  }
  return loaded.get(id) ?? null;
}

/** Deletes the pictures that no board uses any more. */
export async function dropUnusedPictures() {
  const ids = await inStore((store) => store.getAllKeys());
  const sheets = [state.sheet, ...readBoards().map(({ sheet }) => sheet)];
  const used = new Set(sheets.map(({ picture }) => firstIdOf(picture)));
  for (const id of ids ?? []) {
    if (!used.has(firstIdOf(String(id)))) await inStore((store) => store.delete(id));
  }
}

/**
 * Makes an id for a board's next picture. It starts with the first one's, so that both are kept for
 * Undo.
 *
 * @param {string} id
 */
export const laterId = (id) => `${firstIdOf(id)}/${newId()}`;

/** @param {string} id */
const firstIdOf = (id) => id.split("/")[0];
