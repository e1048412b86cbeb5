/**
 * A choice is a setting or a text that outlasts a reload. It belongs either to the open board, or
 * to the user whichever board is open. Its value is anything that JSON can hold, except null.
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
  /**
   * This holds, for each owner, a value that the browser refused to save.
   *
   * @type {Map<string, T>}
   */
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
