/** This module supervises one worker, and ends it if it does not stop when it should. */

/** @import { Message } from "../worker/messages.js" */
/** @import { Call } from "./call.js" */
import { addPrinted } from "./printed.js";

/** A worker gets this long to stop by itself, since a new one takes seconds to start. */
const GRACE_MS = 1000;

export class Supervisor {
  /** @type {"loading" | "ready" | "ended"} */
  state = "loading";
  /** This share of the download has come, from 0 to 1. */
  loaded = 0;
  /** This says why the worker could not be loaded, if it could not. */
  failure = "";
  /** @type {Call | null} */
  call = null;
  #deadline = 0;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = ({ message }) => this.#crashed(message ?? "its script is missing");
  }

  get isIdle() {
    return this.state === "ready" && !this.call;
  }

  /** @param {Call} call */
  run(call) {
    this.call = call;
    call.progress = { stage: call.request.path.split(/[/?]/)[1], done: 0, total: 0 };
    this.#worker.postMessage(call.request);
    this.#renewDeadline(call);
  }

  /**
   * Restarts the clock. Each report of progress does so, which gives each trap of an audit the
   * whole limit.
   *
   * @param {Call} call
   */
  #renewDeadline(call) {
    if (!call.hasReply) this.#endIn(1000 * call.secondsAllowed + GRACE_MS);
  }

  /** Ends the worker soon. Its call was cancelled, which Z3 or an endless loop will not notice. */
  endSoon() {
    this.#endIn(GRACE_MS);
  }

  /** @param {number} ms */
  #endIn(ms) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => {
      this.call?.giveUp("the time limit was reached");
      this.#end();
    }, ms);
  }

  /** @param {Message} message */
  #receive(message) {
    if (this.state === "ended") return;
    switch (message.type) {
      case "failure":
        return this.#crashed(message.cause);
      case "progress":
        if (!this.call) return;
        this.call.progress = message;
        return this.#renewDeadline(this.call);
      case "printed":
        if (this.call?.hasReply === false) addPrinted(message.text, message.isFirst);
        return;
      case "loading":
        this.loaded = message.done / message.total;
        break;
      case "ready":
        this.state = "ready";
        break;
      case "reply":
        clearTimeout(this.#deadline);
        this.call?.reply(message.status, message.json);
        this.call = null;
    }
    this.#onChange();
  }

  /** @param {string} cause */
  #crashed(cause) {
    if (this.state === "loading") this.failure = cause;
    this.call?.fail(`Python has crashed, and is started again (${cause})`);
    this.#end();
  }

  #end() {
    clearTimeout(this.#deadline);
    this.#worker.terminate();
    this.state = "ended";
    this.#onChange();
  }
}
