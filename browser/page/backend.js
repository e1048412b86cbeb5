/**
 * This module takes the server's place: the page's requests wait in a queue for one of two workers.
 */

import { host } from "../../kakuro_smt/web/static/core/host.js";
import { Call } from "./call.js";
import { keepForOffline } from "./offline.js";
import { Supervisor } from "./supervisor.js";
import { showFailure, showLoading } from "./status.js";

/** A call that takes this long starts the second worker. */
const SLOW_MS = 1500;
const PROGRESS = "page/progress/";

/** @type {Supervisor[]} */
let supervisors = [];
/** @type {Call[]} */
let queue = [];
let wantsSpare = false;

const isReady = () => supervisors.some((supervisor) => supervisor.state === "ready");

/**
 * Asks for a second worker, which answers while the first is busy, and is ready if that has to be
 * ended.
 */
export function keepSpare() {
  wantsSpare = true;
  if (isReady()) dispatch();
}

/**
 * Starts the workers that are wanted, and gives each idle one a call. It runs after every change of
 * the queue or of a worker.
 */
function dispatch() {
  const failure = supervisors.find((supervisor) => supervisor.failure)?.failure;
  supervisors = supervisors.filter((supervisor) => supervisor.state !== "ended");
  if (failure && !supervisors.length) return giveUpLoading(failure);
  if (failure) wantsSpare = false;
  const wanted = wantsSpare && isReady() ? 2 : 1;
  if (supervisors.length < wanted) supervisors.push(new Supervisor(dispatch));
  for (const supervisor of supervisors.filter(({ isIdle }) => isIdle)) {
    const call = queue.shift();
    if (!call) break;
    supervisor.run(call);
    setTimeout(() => supervisor.call === call && keepSpare(), SLOW_MS);
  }
  showLoading(isReady() ? null : supervisors[0].loaded);
  if (isReady()) keepForOffline(); // Any earlier, each file would be downloaded twice.
}

/** Fails the waiting calls. The next request tries again. @param {string} cause */
function giveUpLoading(cause) {
  for (const call of queue.splice(0)) call.fail("the solver could not be loaded");
  showFailure(`The solver could not be loaded (${cause}).`, dispatch);
}

/** @param {Call} call */
function cancel(call) {
  call.giveUp("the job was cancelled");
  queue = queue.filter((other) => other !== call);
  supervisors.find((supervisor) => supervisor.call === call)?.endSoon();
}

/** @param {string} label */
function progressOf(label) {
  if (!isReady()) return { stage: "load", done: 0, total: 0 };
  const calls = [...supervisors.map((supervisor) => supervisor.call), ...queue];
  return calls.find((call) => call?.label === label)?.progress ?? null;
}

host.send = async (path, options = {}) => {
  if (path.startsWith(PROGRESS)) return Response.json(progressOf(path.slice(PROGRESS.length)));
  if (options.method !== "POST") return fetch(new URL("settings.json", import.meta.url));
  const body = await new Response(options.body).arrayBuffer();
  options.signal?.throwIfAborted();
  const call = new Call(path, options, body);
  options.signal?.addEventListener("abort", () => cancel(call));
  queue.push(call);
  dispatch();
  return call.response;
};

dispatch();
