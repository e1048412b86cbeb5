/** The picture that a puzzle was read from, and each doubt with its crop, to confirm or retype. */

/** @import { Doubt, Look, Picture } from "../core/types.js" */
import { button, byId, counted, fill, html, onClick, sentence, svg } from "../core/dom.js";
import { pictureOf } from "../core/pictures.js";
import { clueKey, planOf } from "../core/puzzle.js";
import { state } from "../core/state.js";
import { adjustCorners } from "../dialogs/corners.js";
import { clueText, confirm, goTo, hasRoom, isClue, nameOfClue, setClue } from "./clues.js";
import { OPERATORS } from "./kenken.js";
import { mark } from "./suspects.js";

const CLUE = /^\s*([0-9]{1,15})\s*([-+*/?xX:−×÷]?)\s*$/;

/** @param {Look} look */
export function drawDoubts(look) {
  const picture = pictureOf(state.sheet);
  const doubts = picture?.doubts?.filter(isOpen) ?? [];
  byId("picture").hidden = !picture;
  for (const doubt of doubts) mark(look, doubt, "doubt");
  fill("photo", [picture], () => [picture && closeUp(picture)]);
  fill("doubts", [picture, ...doubts], () => [
    doubts.length > 0 && html("h3", {}, `${counted(doubts.length, "doubt")} to settle`),
    ...doubts.map(card),
  ]);
}

/** The part of the picture that has the grid. @param {Picture} picture */
function closeUp({ image, width, height, corners = [] }) {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const viewBox = `${left} ${top} ${Math.max(...xs) - left} ${Math.max(...ys) - top}`;
  const whole = svg("image", { href: image, width, height });
  return svg("svg", { viewBox, role: "img", "aria-label": "Your picture" }, whole);
}

/** Neither confirmed, nor changed since it was read. @param {Doubt} doubt */
function isOpen(doubt) {
  const { puzzle, confirmed } = state.sheet;
  const { x, y, direction, value } = doubt;
  const plan = planOf(puzzle);
  if (confirmed.includes(clueKey(doubt)) || !plan.has(x, y)) return false;
  if (direction === "cell") return plan.isOpen(x, y) === (value === "open");
  if (direction === "digit") return true;
  if (!isClue(doubt)) {
    const beyond = direction === "right" ? `${x + 1},${y}` : `${x},${y + 1}`;
    return (plan.cages.get(`${x},${y}`) !== plan.cages.get(beyond)) === (value === "wall");
  }
  const [now, read] = [clueText(puzzle, doubt), String(value ?? "")].map(parsed);
  return read ? String(now) === String(read) : !now?.[0];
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
  const answer = hasRoom(doubt)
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
    html("div", {}, html("p", {}, sentence(doubt.text)), answer),
  );
}

/** @param {Doubt} doubt */
function retyping(doubt) {
  const isCage = doubt.direction === "cage";
  const input = html("input", {
    value: doubt.value ?? "",
    size: 4,
    inputmode: isCage ? "text" : "numeric",
    "aria-label": `The ${nameOfClue(doubt)}`,
  });
  const form = html("form", { class: "row" }, input, html("button", {}, "Confirm"));
  input.addEventListener("input", () => input.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const clue = parsed(input.value);
    const isBlank = doubt.value === null && !input.value && !isCage;
    if (!isBlank && (!clue || (clue[1] && !isCage))) {
      input.setCustomValidity(isCage ? "Type a clue such as 12+." : "Type a number.");
      input.reportValidity();
      return;
    }
    if (clue && input.value !== String(doubt.value)) setClue(doubt, ...clue);
    confirm(doubt);
  });
  return form;
}

onClick("adjust", () => {
  const picture = pictureOf(state.sheet);
  if (picture) adjustCorners(picture);
});
