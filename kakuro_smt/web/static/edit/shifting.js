/**
 * Clues that have slipped out of their places. The cursor moves on by itself, so a digit too many or
 * a clue too few shifts every later clue. Most of those are then out of reach, which gives it away.
 */

/** @import { Kakuro, Look, Spot } from "../core/types.js" */
import { button, fill, html } from "../core/dom.js";
import { clueAt, planOf, slotsOf } from "../core/puzzle.js";
import { settings } from "../core/server.js";
import { state } from "../core/state.js";
import { edit, goTo, mark, nameOfClue } from "./clues.js";

/** A slip may lie so many clues before the first one that is out of reach. */
const LOOK_BACK = 8;
/** One or two clues that are out of reach may be plain typos. A shift must mend this many. */
const LEAST_GAIN = 2;
/** So many digits are dropped at a slip; null stands for a clue that was left out. */
const SLIPS = [1, 2, null];

/** The digits that were typed past a puzzle's last clue. @type {WeakMap<Kakuro, string>} */
export const spareDigits = new WeakMap();

/** The least and the most that a clue can be. @param {Kakuro} puzzle @param {Spot} slot */
export const reachOf = (puzzle, { x, y, side }) =>
  settings.sums[planOf(puzzle).lengthAfter(x, y, side)] ?? [Infinity, Infinity];

/** Whether a clue ends after its first digit. @param {number[]} reach @param {number} digit */
export const takesNoMore = ([least, most], digit) => digit >= least && digit * 10 > most;

/** @param {Kakuro} puzzle @param {Spot[]} slots @param {(number | undefined)[]} values @returns {Kakuro} */
function withValues(puzzle, slots, values) {
  const clues = slots.flatMap(({ x, y, side }, index) => {
    const value = values[index];
    return value ? [{ x, y, direction: side, value }] : [];
  });
  return { ...puzzle, clues };
}

/** From the cursor's clue on, each moves one place back (-1) or on (1). @param {Kakuro} puzzle @param {1 | -1} way */
export function shiftClues(puzzle, way) {
  const { x, y, side } = state.cursor;
  const slots = slotsOf(puzzle);
  const here = slots.findIndex((slot) => slot.x === x && slot.y === y && slot.side === side);
  if (here < 0) return;
  const values = slots.map((slot) => clueAt(puzzle, slot));
  values.push(Number(spareDigits.get(puzzle)?.slice(0, 2)));
  if (way > 0) values.splice(here, 0, undefined);
  else values.splice(here, 1);
  edit(withValues(puzzle, slots, values));
}

/** The clues that typing would make of these digits, and the digits left over. @param {string} digits @param {number[][]} reaches */
function retyped(digits, reaches) {
  const values = reaches.map((reach) => {
    const length = takesNoMore(reach, Number(digits[0])) ? 1 : 2;
    const value = Number(digits.slice(0, length));
    digits = digits.slice(length);
    return value;
  });
  return { values, spare: digits };
}

/** The one slip that leaves the fewest clues out of reach, if it mends enough. @param {Kakuro} puzzle */
function realigned(puzzle) {
  const all = slotsOf(puzzle);
  const end = all.map((slot) => clueAt(puzzle, slot) !== undefined).lastIndexOf(true);
  const slots = all.filter((slot, index) => index > end || clueAt(puzzle, slot)); // 00 stays empty
  const reaches = slots.map((slot) => reachOf(puzzle, slot));
  const typed = slots.map((slot) => clueAt(puzzle, slot) ?? 0);
  const spare = spareDigits.get(puzzle) ?? "";
  const isOut = (/** @type {number} */ value, /** @type {number} */ index) =>
    value > 0 && (value < reaches[index][0] || value > reaches[index][1]);
  const faults = (/** @type {number[]} */ values, /** @type {string} */ left) =>
    values.filter(isOut).length + Number(left !== "");
  const first = typed.findIndex(isOut);
  let fewest = Math.min(faults(typed, spare) - LEAST_GAIN, faults(typed, spare) / 2) + 0.5;
  let best = null;
  for (let at = first; at >= Math.max(0, first - LOOK_BACK); at--) {
    const digits = typed.slice(at).filter(Boolean).join("") + spare;
    for (const dropped of SLIPS) {
      const gap = dropped === null ? [0] : [];
      const rest = retyped(digits.slice(dropped ?? 0), reaches.slice(at + gap.length));
      const values = [...typed.slice(0, at), ...gap, ...rest.values];
      if (faults(values, rest.spare) >= fewest) continue;
      fewest = faults(values, rest.spare);
      best = { puzzle: withValues(puzzle, slots, values), slot: slots[at], dropped, spare };
    }
  }
  return best;
}

/** @param {Look} look @param {boolean} unsolvable @returns {boolean} whether a shift is offered */
export function drawRealignment(look, unsolvable) {
  const { puzzle } = state.sheet;
  const found = unsolvable && puzzle.kind === "kakuro" ? realigned(puzzle) : null;
  const place = found && { ...found.slot, direction: found.slot.side };
  if (place) mark(look, place, "wrong");
  fill("realignment", [puzzle, !found, found?.spare], () => {
    if (!found || !place) return [];
    const isShort = found.dropped === null;
    const cause = isShort ? "a clue was left out" : "there was a digit too many";
    const shift = () => {
      edit(found.puzzle);
      goTo(place);
    };
    return [
      html(
        "p",
        {},
        `From about the ${nameOfClue(place)} on, the clues seem out of step, as if ${cause}.`,
      ),
      button(isShort ? "Shift them on" : "Shift them back", shift, { class: "primary" }),
    ];
  });
  return found !== null;
}
