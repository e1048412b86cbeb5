/** The race: each encoding and the DFS solve this puzzle. They take turns, so none slows another. */

import { fill, html, onClick } from "../core/dom.js";
import { Question } from "../core/question.js";
import { settings, Undecided } from "../core/server.js";
import { redraw, state } from "../core/state.js";

const LIMIT_SECONDS = 10;
/** The bars are logarithmic, from this to the limit. */
const SHORTEST_SECONDS = 0.001;
const TICK_MS = 100;

/** @typedef {{name: string, options: object, seconds: number, outcome: string}} Lane */

/** @type {Question<void>} */
const race = new Question("race-notices", () => [state.sheet.puzzle]);
/** @type {Lane[]} */
let lanes = [];
/** @type {unknown} */
let racedOn = null;

/** @param {import("../core/question.js").Post} post */
async function run(post) {
  const { puzzle } = state.sheet;
  const encodings = new Set(["tuned", ...settings.encodings]);
  const contenders = [
    ...[...encodings].map((name) => ({ name, options: { encoding: name } })),
    { name: "dfs", options: { solver: "dfs" } },
  ];
  racedOn = puzzle;
  lanes = contenders.map((contender) => ({ ...contender, seconds: 0, outcome: "waiting" }));
  for (const lane of lanes) {
    const start = performance.now();
    lane.outcome = "running";
    const timer = setInterval(() => {
      lane.seconds = (performance.now() - start) / 1000;
      redraw();
    }, TICK_MS);
    try {
      const record = await post("api/solve", { puzzle, ...lane.options, timeout: LIMIT_SECONDS });
      Object.assign(lane, { seconds: record.seconds, outcome: record.status });
    } catch (error) {
      lane.outcome = error instanceof Undecided ? "undecided" : "stopped";
      if (lane.outcome === "stopped") throw error;
    } finally {
      clearInterval(timer);
      redraw();
    }
  }
}

/** @param {Lane} lane */
function drawn({ name, seconds, outcome }) {
  const share = Math.log(seconds / SHORTEST_SECONDS) / Math.log(LIMIT_SECONDS / SHORTEST_SECONDS);
  const bar = html("div", { class: `bar ${outcome}` });
  bar.style.width = `${100 * Math.min(1, Math.max(0, share))}%`;
  const time = seconds < 1 ? `${(1000 * seconds).toFixed(0)} ms` : `${seconds.toFixed(1)} s`;
  /** @type {Record<string, string>} */
  const words = { waiting: "", undecided: "gave up", stopped: "stopped", none: `${time}, none` };
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, name),
    html("td", {}, bar),
    html("td", {}, words[outcome] ?? time),
  );
}

export function drawRace() {
  const shown = racedOn === state.sheet.puzzle ? lanes : [];
  fill("lanes", [JSON.stringify(shown)], () => shown.map(drawn));
}

onClick("race", () => race.ask(run));
