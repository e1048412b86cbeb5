/** This script is a worker. It loads Python, and then answers one request at a time. */

/** @import { Message, Request } from "./messages.js" */

const REPORT_MS = 100;

/** @param {Message} message */
const tell = (message) => postMessage(message);

/** @param {unknown} error */
const fail = (error) => tell({ type: "failure", cause: String(error) });

/** @param {string} name */
const addressOf = (name) => new URL(name, import.meta.url).href;

const total = Object.values(BUILT.sizes).reduce((sum, size) => sum + size);
let done = 0;

/** Fetches a large file, and reports the progress to the page. @param {string} name */
async function download(name) {
  const response = await fetch(addressOf(name));
  if (!response.ok) throw new Error(`${name} gave the status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      done += chunk.length;
      tell({ type: "loading", stage: "load", done, total });
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}

/** @param {ArrayBuffer} wasm @param {ArrayBuffer} library */
async function startPython(wasm, library) {
  // With WebAssembly that the browser cannot run, Pyodide would wait for ever.
  if (!WebAssembly.validate(wasm)) throw new Error("this browser is too old");
  // Pyodide fetches its files itself, but shows no progress. So it is handed what we have.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (address) =>
    String(address).endsWith(".wasm") ? new Response(wasm, { headers }) : new Response(library);
  const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
  const lockFileContents = await lockFile;
  return loadPyodide({ indexURL: addressOf("."), createPyodideModule, lockFileContents });
}

const scripts = Promise.all(
  ["pyodide.js", "pyodide.asm.js"].map((name) => import(addressOf(name))),
);
const lockFile = fetch(addressOf("pyodide-lock.json")).then((response) => response.json());

async function load() {
  const python = Promise.all([download("pyodide.asm.wasm"), download("python_stdlib.zip")]);
  const started = python.then((files) => startPython(...files));
  const [pyodide, packages] = await Promise.all([started, download("packages.zip")]);
  pyodide.unpackArchive(packages, "zip", { extractDir: "/packages" });
  pyodide.runPython("import sys; sys.path.append('/packages')");
  const calls = pyodide.pyimport("in_browser.calls");
  calls.warm_up();
  return calls;
}

/**
 * Returns whether the page has cancelled a request. A busy worker receives no message, and shared
 * memory needs headers that a file host does not send. But a worker can see whether an address that
 * the page made still exists.
 *
 * @param {string} token
 */
function isRevoked(token) {
  const probe = new XMLHttpRequest();
  probe.open("GET", token, false);
  try {
    probe.send();
    return false;
  } catch {
    return true;
  }
}

/**
 * This is false until the probe has worked once. Where a host's policy forbids it, every request
 * would seem to be cancelled.
 */
let canProbe = false;

/** @param {any} calls the Python module @param {Request} request */
function answer(calls, request) {
  let last = { stage: "", time: 0 };
  /** @type {(stage: string, done: number, total: number) => void} */
  const report = (stage, done, total) => {
    if (stage === last.stage && performance.now() < last.time + REPORT_MS) return;
    last = { stage, time: performance.now() };
    tell({ type: "progress", stage, done, total });
  };
  /** @type {(text: string, isFirst: boolean) => void} */
  const print = (text, isFirst) => tell({ type: "printed", text, isFirst });
  canProbe ||= !isRevoked(request.token);
  const reply = calls.answer(request, () => canProbe && isRevoked(request.token), report, print);
  tell({ type: "reply", status: reply.status, json: reply.json });
  reply.destroy();
}

load().then((calls) => {
  onmessage = ({ data }) => {
    try {
      answer(calls, data);
    } catch (error) {
      fail(error);
    }
  };
  tell({ type: "ready" });
}, fail);
