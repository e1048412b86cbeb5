/**
 * This module shows a picture's doubts. A doubt is something that may have been misread, and each
 * gets a card on which the user confirms or retypes it.
 */

/** @import { Doubt, Overlay } from "../core/types.js" */
import { cellName } from "../core/coordinates.js";
import { button, byId, counted, fill, html } from "../core/dom.js";
import { clueKey, largestDigit, gridOf } from "../core/puzzle.js";
import { change, state } from "../core/state.js";
import { clueText, confirm, goTo, hasRoom, isClue, tintClue, setClue } from "./clues.js";
import { OPERATORS } from "./kenken.js";

const CLUE = /^\s*([0-9]{1,15})\s*([-+*/?xX:−×÷]?)\s*$/;
/** These words say what a doubt is about, by its direction. @type {Record<string, string>} */
const SUBJECTS = {
  h: "across clue at",
  v: "down clue at",
  cell: "cell at",
  cage: "cage at",
  right: "side to the right of",
  below: "side below",
  digit: "digit at",
};

/**
 * Each doubt's card is made only once, so that it keeps what is typed in it.
 *
 * @type {WeakMap<Doubt, HTMLElement>}
 */
const cards = new WeakMap();

/**
 * Shows the open doubts. When the one that has the focus is settled, the next one gets it.
 *
 * @param {Overlay} overlay @param {Doubt[]} all
 */
export function drawDoubts(overlay, all) {
  const doubts = all.filter(isOpen);
  for (const doubt of doubts) {
    tintClue(overlay, doubt, "doubt");
    const own = cards.get(doubt) ?? card(doubt);
    cards.set(doubt, own);
    own.querySelector("p")?.replaceChildren(described(doubt));
    own.querySelector("input")?.setAttribute("aria-label", subjectOf(doubt));
  }
  const focused = document.activeElement;
  const current = all.findIndex((doubt) => cards.get(doubt)?.contains(focused));
  fill("doubts", doubts, () => [
    doubts.length > 0 && html("h3", {}, `${counted(doubts.length, "doubt")} to settle`),
    ...doubts.map((doubt) => cards.get(doubt)),
  ]);
  if (current < 0 || focused === document.activeElement) return;
  const next = all.slice(current).find(isOpen) ?? doubts[0];
  const control = next && cards.get(next)?.querySelector(".row > *");
  if (control instanceof HTMLElement) control.focus();
  if (control instanceof HTMLInputElement) control.select();
}

/** @param {Doubt} doubt */
const subjectOf = ({ x, y, direction }) => `The ${SUBJECTS[direction]} ${cellName(x, y)}`;

/**
 * Returns the sentence on a doubt's card. The page words it, since the doubt is stored with its
 * picture, and its cell may since have moved or be named in other coordinates.
 *
 * @param {Doubt} doubt
 */
function described(doubt) {
  const subject = subjectOf(doubt);
  const [taken, first] = [doubt.value, doubt.read_as].map((value) => String(value ?? "blank"));
  if (taken !== first)
    return `${subject} was read as ${first}, and the solver corrected it to ${taken}.`;
  if (doubt.value !== null) return `${subject} is taken as ${taken}; compare it with the picture.`;
  return doubt.direction === "digit"
    ? `${subject} cannot be read, and is left out.`
    : `${subject} is missing, or cannot be read.`;
}

/**
 * Returns whether a doubt is open, which it is until the user confirms or changes what was read.
 *
 * @param {Doubt} doubt
 */
function isOpen(doubt) {
  const { puzzle, confirmed } = state.sheet;
  const { x, y, direction, value } = doubt;
  const grid = gridOf(puzzle);
  if (confirmed.includes(clueKey(doubt)) || !grid.has(x, y)) return false;
  if (direction === "cell") return grid.isOpen(x, y) === (value === "open");
  if (!isClue(doubt) && direction !== "digit") {
    const beyond = direction === "right" ? `${x + 1},${y}` : `${x},${y + 1}`;
    return (grid.cages.get(`${x},${y}`) !== grid.cages.get(beyond)) === (value === "wall");
  }
  const [now, read] = [textAt(doubt), String(value ?? "")].map(parsed);
  return read ? String(now) === String(read) : !now?.[0];
}

/**
 * Returns the clue, the given or the player's digit that the board now has at a doubt's place.
 *
 * @param {Doubt} doubt
 */
function textAt({ x, y, direction }) {
  const { puzzle, digits } = state.sheet;
  if (direction !== "digit") return clueText(puzzle, { x, y, direction });
  return clueText(puzzle, { x, y, direction: "given" }) || String(digits[`${x},${y}`] ?? "");
}

/**
 * Corrects a digit. It stays a given if it was read as one, and is the player's otherwise.
 *
 * @param {Doubt} doubt @param {number} digit 0 for none
 */
function setDigit({ x, y }, digit) {
  const { puzzle, digits } = state.sheet;
  const key = `${x},${y}`;
  if (gridOf(puzzle).givens.has(key)) return setClue({ x, y, direction: "given" }, digit);
  const others = Object.entries(digits).filter(([other]) => other !== key);
  change({ digits: Object.fromEntries(digit ? [...others, [key, digit]] : others) });
}

/** @param {string} text @returns {[number, string] | null} a value and an operator */
function parsed(text) {
  const match = CLUE.exec(text);
  return match && [Number(match[1]), OPERATORS[match[2]] ?? ""];
}

/** @param {Doubt} doubt */
function card(doubt) {
  const show = () => {
    goTo(doubt);
    byId("board").focus();
  };
  const crop = html("img", {
    src: doubt.crop,
    alt: "This cell in the picture; select it on the board",
  });
  const answer =
    hasRoom(doubt) || doubt.direction === "digit"
      ? retyping(doubt)
      : html(
          "div",
          { class: "row" },
          button("Confirm", () => confirm(doubt)),
          button("Edit on the board", show),
        );
  return html(
    "div",
    { class: "doubt-card" },
    button(crop, show, { class: "crop" }),
    html("div", {}, html("p"), answer),
  );
}

/**
 * Says what is wrong with a retyped value, or gives "" if it is fine.
 *
 * @param {string} text @param {Doubt} doubt
 */
function faultIn(text, { direction, value }) {
  const clue = parsed(text);
  if (direction === "cage") return clue ? "" : "Type a clue such as 12+.";
  if (!text && (value === null || direction === "digit")) return "";
  if (!clue || clue[1]) return "Type a number.";
  const largest = largestDigit(state.sheet.puzzle);
  return direction === "digit" && clue[0] > largest ? `Type a digit up to ${largest}.` : "";
}

/** Returns the form in which a doubtful number is confirmed or corrected. @param {Doubt} doubt */
function retyping(doubt) {
  const isCage = doubt.direction === "cage";
  const input = html("input", {
    value: doubt.value ?? "",
    size: 4,
    inputmode: isCage ? "text" : "numeric",
  });
  const form = html("form", { class: "row" }, input, html("button", {}, "Confirm"));
  input.addEventListener("input", () => input.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const clue = parsed(input.value);
    const fault = faultIn(input.value, doubt);
    input.setCustomValidity(fault);
    if (!input.reportValidity()) return;
    if (doubt.direction === "digit") setDigit(doubt, clue?.[0] ?? 0);
    else if (clue && input.value !== String(doubt.value)) setClue(doubt, ...clue);
    confirm(doubt);
  });
  return form;
}
