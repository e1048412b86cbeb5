/**
 * This module makes and updates elements. Text only ever becomes a text node, so no title or
 * message can be taken for markup.
 */

import { coordinates } from "./coordinates.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T @param {T} node @param {Attributes} attributes @param {Child[]} children
 */
function withContent(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...present(children));
  return node;
}

/**
 * Leaves out the children that are false or empty, so that callers can write `condition && child`.
 *
 * @param {Child[]} children
 */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return withContent(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return withContent(node, attributes, children);
}

/** @param {Child} label @param {() => unknown} action @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id @param {() => unknown} action */
export const onClick = (id, action) => byId(id).addEventListener("click", action);

/**
 * Returns whether two lists hold the very same objects.
 *
 * @param {unknown[]} a @param {unknown[]} b
 */
export const same = (a, b) => a.length === b.length && a.every((item, i) => item === b[i]);

/** @type {Map<string, unknown[]>} */
const builtFrom = new Map();

/**
 * Builds an element's content anew, but only if one of its sources has changed, or the way in which
 * cells are named.
 * @param {string} id @param {unknown[]} sources @param {() => Child[]} build
 * @returns {boolean} whether it was built anew
 */
export function fill(id, sources, build) {
  const [before, now] = [builtFrom.get(id), [...sources, coordinates()]];
  if (before && same(before, now)) return false;
  builtFrom.set(id, now);
  const hadFocus = byId(id).contains(document.activeElement);
  byId(id).replaceChildren(...present(build()));
  if (hadFocus) byId("board").focus({ preventScroll: true });
  return true;
}

const PANEL_MARGIN_PX = 5;

/**
 * Scrolls the panel, and never the page, as little as will show an element from its top.
 *
 * @param {string} id
 */
export function revealInPanel(id) {
  const panel = /** @type {HTMLElement} */ (byId(id).closest("aside"));
  const [inner, outer] = [byId(id), panel].map((node) => node.getBoundingClientRect());
  panel.scrollTop += Math.min(
    inner.top - outer.top - PANEL_MARGIN_PX,
    Math.max(0, inner.bottom - outer.bottom),
  );
}

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/**
 * Lets the browser save a file with this name and content.
 *
 * @param {string} name @param {BlobPart} content
 */
export function download(name, content) {
  const address = URL.createObjectURL(new Blob([content]));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Returns one of the package's messages as a sentence. @param {string} text */
export const sentence = (text) => withFullStop(capitalised(text));

/** @param {string} text */
export const withFullStop = (text) => (/[.?!]$/.test(text) ? text : `${text}.`);

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Returns the label of an option's field, such as "Min score" for min_score.
 *
 * @param {string} key
 */
export const optionLabel = (key) => capitalised(key.replaceAll("_", " "));

/**
 * Returns a count with its noun, such as "1 clue" or "3 clues".
 *
 * @param {number} number @param {string} noun
 */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
