/** This module shows the picture that a puzzle was read from, upright beside its board. */

/** @import { Doubt, Overlay, Picture } from "../core/types.js" */
import { button, byId, fill, onClick, same, svg } from "../core/dom.js";
import { pictureOf } from "../core/pictures.js";
import { byCell, listed, sides } from "../core/puzzle.js";
import { change, state } from "../core/state.js";
import { adjustCorners } from "../dialogs/corners.js";
import { drawDoubts } from "./doubts.js";
import { movedCell } from "./lines.js";

/** This share of the grid's size is shown around it, so that a row that was missed can be seen. */
const MARGIN = 0.06;

/**
 * Shows the picture, and on the board the digits that were read, so that they can be compared.
 *
 * @param {Overlay} overlay
 */
export function drawPicture(overlay) {
  const picture = pictureOf(state.sheet);
  byId("picture").hidden = !picture;
  if (picture) Object.assign(overlay.digits, state.sheet.digits);
  fill("photo", [picture], () => [picture && closeUp(picture)]);
  const { puzzle, digits } = state.sheet;
  fill("digit-kind", [picture, puzzle, digits], () => (picture ? digitButtons() : []));
  drawDoubts(overlay, doubtsOf(picture));
}

/**
 * This caches `doubtsOf`. The doubts stay the same objects while they can, since their cards hold
 * what is typed.
 */
let followed = { sources: /** @type {unknown[]} */ ([]), doubts: /** @type {Doubt[]} */ ([]) };

/**
 * Returns a picture's doubts, at the places that their cells have now.
 *
 * @param {Picture | null} picture
 */
function doubtsOf(picture) {
  const lines = state.sheet.lineChanges.filter((line) => line.picture === state.sheet.picture);
  const sources = [picture, JSON.stringify(lines)];
  if (same(sources, followed.sources)) return followed.doubts;
  let doubts = picture?.doubts ?? [];
  for (const line of lines) {
    doubts = doubts.flatMap((doubt) => {
      const cell = movedCell([doubt.x, doubt.y], line);
      return cell ? [{ ...doubt, x: cell[0], y: cell[1] }] : [];
    });
  }
  followed = { sources, doubts };
  return doubts;
}

/**
 * Returns the buttons that turn givens into a player's digits or back, since the picture's reader
 * may have confused them.
 */
function digitButtons() {
  const { puzzle, digits } = state.sheet;
  if (puzzle.kind !== "kakuro") return [];
  const played = listed(puzzle, digits);
  const asGivens = () =>
    change({ puzzle: { ...puzzle, givens: [...puzzle.givens, ...played] }, digits: {} });
  const asPlayed = () =>
    change({ puzzle: { ...puzzle, givens: [] }, digits: byCell([...played, ...puzzle.givens]) });
  return [
    played.length > 0 && button("Take the blue digits as givens", asGivens),
    puzzle.givens.length > 0 && button("Take the givens as my digits", asPlayed),
  ];
}

/**
 * Advises checking the size of any faulty puzzle from a picture, since the reader cannot tell that
 * it missed a row or a column.
 *
 * @param {boolean} isFaulty
 */
export function drawSizeAdvice(isFaulty) {
  byId("size-advice").hidden = !isFaulty || !pictureOf(state.sheet);
  const size = sides(state.sheet.puzzle).join("×");
  fill("size-read", [size], () => [size]);
}

/**
 * Returns the part of the picture that has the grid, turned so that its rows are level.
 *
 * @param {Picture} picture
 */
function closeUp({ image, width, height, corners = [] }) {
  const [topLeft, topRight, bottomRight, bottomLeft] = corners;
  const [dx, dy] = [0, 1].map((i) => topRight[i] - topLeft[i] + bottomRight[i] - bottomLeft[i]);
  const turn = new DOMMatrix().rotateFromVector(dx, -dy);
  const turned = corners.map(([x, y]) => turn.transformPoint({ x, y }));
  const [[left, across], [top, down]] = [turned.map((p) => p.x), turned.map((p) => p.y)].map(
    (places) => {
      const [least, size] = [Math.min(...places), Math.max(...places) - Math.min(...places)];
      return [least - MARGIN * size, (1 + 2 * MARGIN) * size];
    },
  );
  const whole = svg("image", { href: image, width, height, transform: turn.toString() });
  const viewBox = `${left} ${top} ${across} ${down}`;
  return svg("svg", { viewBox, role: "img", "aria-label": "Your picture" }, whole);
}

function adjust() {
  const picture = pictureOf(state.sheet);
  if (picture) adjustCorners(picture);
}

onClick("adjust", adjust);
onClick("adjust-size", adjust);
