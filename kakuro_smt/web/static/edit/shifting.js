/**
 * This module puts back clues that were typed into the wrong places. The cursor moves on by itself,
 * so a digit too many or a clue too few shifts the later clues, as far as the next Enter. The page
 * tries each such slip on the text that was typed, and offers to mend one only if the solver then
 * solves the whole puzzle.
 */

/** @import { Kakuro, Overlay, Spot } from "../core/types.js" */
/** @import { Post } from "../core/question.js" */
/** @import { Item } from "./passage.js" */
import { button, fill, html } from "../core/dom.js";
import { clueAt, fingerprint, missingClues, slotsOf } from "../core/puzzle.js";
import { Question } from "../core/question.js";
import { UndecidedError } from "../core/server.js";
import { state } from "../core/state.js";
import { edit, goTo, tintClue, nameOfClue, withLossNotice } from "./clues.js";
import { isSameSpot, lastPlaceOf } from "./passage.js";
import { Layout, rewritten, splicing } from "./transcript.js";
import { currentLayout, showLayout } from "./typing.js";

/** @typedef {Item & {place: Spot, entry: number}} TypedClue */
/** @typedef {{layout: Layout, slot: Spot, cause: string, way: "on" | "back"}} Shift */

/** A slip is sought among this many clues before the first one that is plainly wrong. */
const LOOK_BACK = 16;
/** The solver gets this long for each shift. */
const CHECK_SECONDS = 3;

/** @type {Question<Shift[]>} */
const confirmation = new Question("verdict-notices", () => [
  state.sheet.puzzle,
  state.sheet.transcript,
]);

/**
 * Lists the typed clues that have a place on the board.
 *
 * @param {Layout} layout @returns {TypedClue[]}
 */
const typedClues = ({ lines }) =>
  lines
    .filter(({ tool }) => tool === "clues")
    .flatMap(({ items, entry }) =>
      items.flatMap(({ place, ...item }) => (place ? [{ ...item, place, entry }] : [])),
    );

/**
 * Returns the layout without `length` characters at the start of a typed clue. With `leavesGap`, an
 * empty clue, which is typed as "00", takes their place.
 *
 * @param {Layout} layout @param {TypedClue} clue @param {number} length @param {boolean} leavesGap
 */
function mended({ entries, width, height }, { entry, offset }, length, leavesGap) {
  const rewrite = (/** @type {string} */ text) => {
    const gap = text[offset - 1] === " " && !length ? "00 " : "00";
    return splicing(offset, length, leavesGap ? gap : "")(text);
  };
  return new Layout(rewritten(entries, entry, rewrite), width, height);
}

/**
 * Moves the cursor's clue and the later ones one place back (-1) or on (1). Clues that were typed
 * move as far as the Enter after them, and others as far as the board's end.
 *
 * @param {Kakuro} puzzle @param {1 | -1} way
 */
export function shiftClues(puzzle, way) {
  const layout = currentLayout();
  const typed = typedClues(layout).findLast(({ place }) => isSameSpot(place, state.cursor));
  if (typed && Number(typed.text) === (clueAt(puzzle, state.cursor) ?? 0))
    return showLayout(mended(layout, typed, way > 0 ? 0 : typed.text.length, way > 0));
  const slots = slotsOf(puzzle);
  const here = slots.findIndex((slot) => isSameSpot(slot, state.cursor));
  if (here < 0) return;
  const values = slots.map((slot) => clueAt(puzzle, slot));
  if (way > 0) values.splice(here, 0, undefined);
  else values.splice(here, 1);
  const clues = slots.flatMap(({ x, y, side }, index) => {
    const value = values[index];
    return value ? [{ x, y, direction: side, value }] : [];
  });
  withLossNotice(() => edit({ ...puzzle, clues }));
}

/**
 * Returns the last typed clues up to the first sign of a slip: an impossible clue, a missing one,
 * or a row that is too long.
 *
 * @param {Layout} layout
 */
function cluesBeforeFault(layout) {
  const faulty = [
    ...slotsOf(layout.puzzle).filter((slot) => layout.isOutOfReach(slot)),
    ...missingClues(layout.puzzle).slice(-1),
    ...layout.longLines.flatMap(({ items }) => lastPlaceOf(items) ?? []),
  ];
  const rank = (/** @type {Spot} */ { x, y }) => y * layout.width + x;
  const first = Math.min(...faulty.map(rank));
  const before = typedClues(layout).filter(({ place }) => rank(place) <= first);
  return faulty.length ? before.slice(-LOOK_BACK) : [];
}

/**
 * Returns whether every typed clue is possible for its run, and they fill the slots exactly, with
 * at most one gap. If removing a clue leaves a slot untyped, that clue was not one too many, even
 * if the solver could fill the slot.
 *
 * @param {Layout} layout
 */
const isWorthSolving = (layout) =>
  !layout.longLines.length &&
  layout.isFullyTyped &&
  missingClues(layout.puzzle).length <= 1 &&
  !slotsOf(layout.puzzle).some((slot) => layout.isOutOfReach(slot));

/**
 * Lists the shifts that are worth giving to the solver, in the order of their places.
 *
 * @param {Layout} layout
 */
function likelyShifts(layout) {
  // Each slip moves the later clues by one place, so it cannot explain more missing ones than this.
  if (missingClues(layout.puzzle).length > LOOK_BACK) return [];
  /** @type {Map<string, Shift>} */
  const shifts = new Map();
  for (const clue of cluesBeforeFault(layout)) {
    const second = { ...clue, offset: clue.offset + clue.text.length - 1 };
    /** @type {[Layout, string, Shift["way"]][]} */
    const slips = [
      [mended(layout, clue, 0, true), "a clue was left out", "on"],
      [mended(layout, clue, clue.text.length, false), "there was a clue too many", "back"],
      [mended(layout, clue, 1, false), "there was a digit too many", "back"],
      [mended(layout, second, 1, false), "there was a digit too many", "back"],
      [mended(layout, clue, 2, true), "one clue was taken for two", "back"],
    ];
    for (const [shifted, cause, way] of slips) {
      const key = fingerprint(shifted);
      if (!shifts.has(key) && movesClues(layout, shifted, clue.place) && isWorthSolving(shifted))
        shifts.set(key, { layout: shifted, slot: clue.place, cause, way });
    }
  }
  return [...shifts.values()];
}

/**
 * Returns whether any clue but the one at `slip` has changed. A change of that alone is a typo,
 * which suspects.js deals with.
 *
 * @param {Layout} before @param {Layout} after @param {Spot} slip
 */
const movesClues = (before, after, slip) =>
  slotsOf(before.puzzle).some(
    (slot) => !isSameSpot(slot, slip) && clueAt(before.puzzle, slot) !== clueAt(after.puzzle, slot),
  );

/**
 * Returns the shifts that give one solution or, if there are none, those that give several.
 *
 * @param {Post} post @returns {Promise<Shift[]>}
 */
async function confirmedShifts(post) {
  /**
   * Shifts that lead to the same solution are offered only once.
   *
   * @type {Map<string, Shift & {status: string}>}
   */
  const bySolution = new Map();
  for (const shift of likelyShifts(currentLayout())) {
    const asked = { puzzle: shift.layout.puzzle, presolve: true, timeout: CHECK_SECONDS };
    const { status, cells } = await post("api/check", asked).catch((error) => {
      if (error instanceof UndecidedError) return { status: "unknown" };
      throw error;
    });
    const known = bySolution.get(`${cells}`);
    if (!known || gapsOf(shift) < gapsOf(known)) bySolution.set(`${cells}`, { ...shift, status });
  }
  const giving = (/** @type {string} */ status) =>
    [...bySolution.values()].filter((shift) => shift.status === status);
  return giving("unique").length ? giving("unique") : giving("multiple");
}

/** @param {Shift} shift */
const gapsOf = ({ layout }) => missingClues(layout.puzzle).length;

/** @param {Shift} shift */
const clueOf = ({ slot }) => ({ ...slot, direction: slot.side });

/**
 * @param {Overlay} overlay
 * @param {boolean} unsolvable
 * @returns {boolean} whether a shift is offered, or may be in a moment
 */
export function drawShiftOffer(overlay, unsolvable) {
  const mayHaveSlipped = unsolvable && state.sheet.transcript !== null;
  const shifts = mayHaveSlipped ? confirmation.follow(confirmedShifts) : null;
  for (const shift of shifts ?? []) tintClue(overlay, clueOf(shift), "wrong");
  fill("shift-offer", [shifts], () => (shifts?.length ? offered(shifts) : []));
  return shifts ? shifts.length > 0 : mayHaveSlipped && !confirmation.failed;
}

/**
 * Returns the text and the buttons of the offer. If several shifts work, only the paper can tell
 * which is right.
 *
 * @param {Shift[]} shifts
 */
function offered(shifts) {
  const taking = (/** @type {Shift} */ shift) => () => {
    showLayout(shift.layout);
    goTo(clueOf(shift));
  };
  const [first] = shifts;
  if (shifts.length === 1) {
    const text = `At the ${nameOfClue(clueOf(first))} it seems that ${first.cause}. With the later clues shifted, the puzzle can be solved.`;
    return [
      html("p", {}, text),
      button(`Shift them ${first.way}`, taking(first), { class: "primary" }),
    ];
  }
  return [
    html(
      "p",
      {},
      "The clues seem to be shifted. Which of these is the first that differs from your paper?",
    ),
    ...shifts.map((shift) =>
      button(`The ${nameOfClue(clueOf(shift))}: ${shift.cause}`, taking(shift)),
    ),
  ];
}
