/**
 * In a race, each encoding and the DFS solve the open puzzle. They take turns, so that none slows
 * another. A lane is one contender with its time and its outcome.
 */

import { fill, html } from "../core/dom.js";
import { Question } from "../core/question.js";
import { settings, UndecidedError } from "../core/server.js";
import { redraw, state } from "../core/state.js";

const LIMIT_SECONDS = 10;
/** The bars have a logarithmic scale, from this time to the limit. */
const SHORTEST_SECONDS = 0.001;
const TICK_MS = 100;

/** @typedef {{name: string, path?: string, options: object}} Contender */
/** @typedef {Contender & {seconds: number, outcome: string, cause?: string}} Lane */

/** @type {Contender[]} */
export const OURS = [
  ...[...new Set(["tuned", ...settings.encodings])].map((name) => ({
    name,
    options: { encoding: name },
  })),
  { name: "dfs", options: { solver: "dfs" } },
];

export class Race {
  /** @type {Lane[]} */
  #lanes = [];
  /** @type {unknown} */
  #racedOn = null;
  #question;
  #lanesId;

  /** @param {string} lanesId @param {string} noticeId */
  constructor(lanesId, noticeId) {
    this.#lanesId = lanesId;
    this.#question = new Question(noticeId, () => [state.sheet.puzzle]);
  }

  /** @param {Contender[]} contenders */
  start(contenders, timeout = LIMIT_SECONDS) {
    this.#question.ask(async (post, cancelled) => {
      const { puzzle } = state.sheet;
      this.#racedOn = puzzle;
      this.#lanes = contenders.map((each) => ({ ...each, seconds: 0, outcome: "waiting" }));
      for (const lane of this.#lanes) {
        const solve = () => post(lane.path ?? "api/solve", { puzzle, ...lane.options, timeout });
        if (!cancelled.aborted) await run(lane, solve, cancelled);
      }
    });
  }

  drop() {
    this.#racedOn = null;
    this.#question.drop();
  }

  draw() {
    const shown = this.#racedOn === state.sheet.puzzle ? this.#lanes : [];
    fill(this.#lanesId, [JSON.stringify(shown)], () => shown.flatMap(drawn));
  }
}

/**
 * Times one lane. If it fails, it keeps the cause, and the race goes on.
 *
 * @param {Lane} lane
 * @param {() => Promise<{seconds?: number, status: string, cause?: string}>} solve
 * @param {AbortSignal} cancelled
 */
async function run(lane, solve, cancelled) {
  const start = performance.now();
  lane.outcome = "running";
  const timer = setInterval(() => {
    lane.seconds = (performance.now() - start) / 1000;
    redraw();
  }, TICK_MS);
  try {
    const { seconds = 0, status, cause } = await solve(); // code that has crashed has no time
    Object.assign(lane, { seconds, outcome: status, cause });
  } catch (error) {
    if (cancelled.aborted) lane.outcome = "cancelled";
    else {
      lane.outcome = error instanceof UndecidedError ? "undecided" : "failed";
      lane.cause = /** @type {Error} */ (error).message;
    }
  } finally {
    clearInterval(timer);
    redraw();
  }
}

/** Returns the row of a lane, and one for the cause of its failure. @param {Lane} lane */
function drawn({ name, seconds, outcome, cause }) {
  const share = Math.log(seconds / SHORTEST_SECONDS) / Math.log(LIMIT_SECONDS / SHORTEST_SECONDS);
  const bar = html("div", { class: `bar ${outcome}` });
  bar.style.width = `${100 * Math.min(1, Math.max(0, share))}%`;
  const time = seconds < 1 ? `${(1000 * seconds).toFixed(0)} ms` : `${seconds.toFixed(1)} s`;
  /** @type {Record<string, string>} */
  const words = {
    waiting: "",
    undecided: "gave up",
    cancelled: "cancelled",
    wrong: "wrong",
    failed: "crashed",
    none: `${time}, none`,
  };
  const row = html(
    "tr",
    {},
    html("th", { scope: "row" }, name),
    html("td", {}, bar),
    html("td", {}, words[outcome] ?? time),
  );
  if (!cause) return [row];
  return [row, html("tr", {}, html("td"), html("td", { colspan: 2, class: "cause quiet" }, cause))];
}
