/**
 * This module stores the visitor's code: the text in the editor, and the versions that were set
 * aside.
 *
 * Only typing changes a text. Whatever else would replace it sets it aside first, in a list from
 * which it can be opened again.
 */

import EXAMPLE from "../../../examples/encoding.py";
import { Choice } from "../../../kakuro_smt/web/static/core/choice.js";
import { button, byId, counted, fill } from "../../../kakuro_smt/web/static/core/dom.js";
import { html, onClick } from "../../../kakuro_smt/web/static/core/dom.js";
import { askToPersist } from "../../../kakuro_smt/web/static/core/persistence.js";

/** @typedef {{text: string, time?: number}} Draft */

const SET_ASIDE = "Your code is kept under “Set aside”.";
const CHANGED_IN_TWO_TABS =
  "Another tab changed the code too. Its version is kept under “Set aside”.";
const DELETED = "That version is deleted.";

export const code = new Choice("user", "code", EXAMPLE);

/** Storage of version 2 may hold one text that was set aside. The list starts with it. */
const single = new Choice("user", "code-set-aside", "").value;
/** These versions were set aside, the latest first. @type {Choice<Draft[]>} */
const drafts = new Choice("user", "code-drafts", single ? [{ text: single }] : []);

/** This tells what has just happened to a text, and holds that text if it was deleted. */
let notice = /** @type {{words: string, deleted?: Draft} | null} */ (null);

/** @param {Draft} draft */
const add = (draft) => (drafts.value = [draft, ...without(draft.text)]);

/** @param {string} text */
const without = (text) => drafts.value.filter((draft) => draft.text !== text);

/** Sets the stored code aside, unless it is the example or blank. @param {string} words */
function setAside(words) {
  const text = code.value;
  if (text === EXAMPLE || !text.trim()) return;
  add({ text, time: Date.now() });
  notice = { words };
}

/**
 * Saves what was typed. A tab that was asleep may not have shown the latest code, and then its
 * text would replace another tab's work.
 *
 * @param {string} before the editor's text before the edit @param {string} after
 */
export function saveEdit(before, after) {
  if (before !== code.value) setAside(CHANGED_IN_TWO_TABS);
  code.value = after;
  askToPersist();
}

/** Puts a text into the editor, and takes it off the list. @param {string} text */
function open(text) {
  notice = null;
  setAside(SET_ASIDE);
  code.value = text;
  drafts.value = without(text);
}

/** @param {Draft} draft */
function remove(draft) {
  drafts.value = without(draft.text);
  notice = { words: DELETED, deleted: draft };
}

/** @param {Draft} draft */
function undoRemoval(draft) {
  add(draft);
  notice = null;
}

/**
 * Returns the version that "Back to my code" opens. There is one only while the example is
 * unchanged.
 */
const latestOwn = () => (code.value === EXAMPLE ? drafts.value.at(0) : undefined);

/**
 * Returns a version's row in the list, which shows its first line that the example does not have.
 *
 * @param {Draft} draft
 */
function row(draft) {
  const [lines, ofExample] = [draft.text, EXAMPLE].map((text) => text.trimEnd().split("\n"));
  const own = lines.find((line) => line.trim() && !ofExample.includes(line)) ?? lines[0];
  const time = draft.time
    ? `, ${new Date(draft.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`
    : "";
  return html(
    "li",
    {},
    html("code", {}, own.trim()),
    html("span", { class: "quiet" }, counted(lines.length, "line") + time),
    button("Restore", () => open(draft.text)),
    button("Delete", () => remove(draft)),
  );
}

export function drawDrafts() {
  const list = drafts.value;
  byId("code-example").textContent = latestOwn() ? "Back to my code" : "Back to the example";
  byId("code-set-aside").hidden = !list.length;
  fill("code-drafts", [JSON.stringify(list)], () => list.map(row));
  fill("code-kept", [notice], () => {
    const deleted = notice?.deleted;
    return [notice?.words, deleted && button("Keep it after all", () => undoRemoval(deleted))];
  });
}

onClick("code-example", () => open(latestOwn()?.text ?? EXAMPLE));
