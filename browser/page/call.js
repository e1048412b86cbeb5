/** A call is one request of the page. It waits in the queue, runs in a worker, and gets a reply. */

/** @import { Progress, Request } from "../worker/messages.js" */

/** This is the same limit as that of `serve`. A request may ask for less. */
const LIMIT_SECONDS = 60;

export class Call {
  /** @type {Progress} */
  progress = { stage: "queue", done: 0, total: 0 };
  hasReply = false;
  /** @type {(response: Response) => void} */
  #resolve = () => {};
  /** @type {Promise<Response>} */
  response = new Promise((resolve) => (this.#resolve = resolve));

  /** @param {string} path @param {RequestInit} options @param {ArrayBuffer} body */
  constructor(path, options, body) {
    const isFile = options.body instanceof Blob;
    const asked = isFile ? undefined : JSON.parse(String(options.body)).timeout;
    this.label = new Headers(options.headers).get("X-Job");
    /** @type {Request} */
    this.request = {
      path,
      body: new Uint8Array(body),
      isFile,
      timeout: Math.min(LIMIT_SECONDS, asked ?? Infinity),
      token: URL.createObjectURL(new Blob(["wanted"])),
    };
  }

  /**
   * The worker must report again within this time. The visitor's limit does not apply while an
   * audit makes its traps.
   */
  get secondsAllowed() {
    return this.progress.stage === "prepare" ? LIMIT_SECONDS : this.request.timeout;
  }

  /**
   * Answers the page. Only the first reply counts, and Python stops at its next check.
   *
   * @param {number} status @param {string} json
   */
  reply(status, json) {
    this.hasReply = true;
    URL.revokeObjectURL(this.request.token);
    this.#resolve(new Response(json, { status }));
  }

  /** Replies that a limit or a cancel ended the work. @param {string} message */
  giveUp(message) {
    this.reply(200, JSON.stringify({ status: "unknown", message }));
  }

  /** Replies that the worker has failed. @param {string} message */
  fail(message) {
    this.reply(500, JSON.stringify({ status: "error", message }));
  }
}
