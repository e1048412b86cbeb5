/**
 * A named choice or text that outlasts a reload. It belongs to the board that is open, or to the
 * user whichever board is open. Its value is anything that JSON can hold, but null.
 *
 *     const zoom = new Choice("board", "zoom", false);
 *     zoom.value = !zoom.value;  // saves it, and draws the page again
 */

import { redraw, state } from "./state.js";
import { readChoice, writeChoice } from "./storage.js";

/** @template T */
export class Choice {
  #scope;
  #name;
  #usual;
  /** By their owners, the values that the browser would not save. @type {Map<string, T>} */
  #unsaved = new Map();

  /** @param {"board" | "user"} scope @param {string} name @param {T} usual */
  constructor(scope, name, usual) {
    this.#scope = scope;
    this.#name = name;
    this.#usual = usual;
  }

  get #owner() {
    return this.#scope === "board" ? state.sheet.id : "user";
  }

  /** @returns {T} */
  get value() {
    return this.#unsaved.get(this.#owner) ?? readChoice(this.#owner, this.#name) ?? this.#usual;
  }

  set value(value) {
    if (writeChoice(this.#owner, this.#name, value)) this.#unsaved.delete(this.#owner);
    else this.#unsaved.set(this.#owner, value);
    redraw();
  }
}
