/**
 * A question is a request to the server about the board as it is now.
 *
 * Each one names the parts of the state that it is about. When one changes, its work is stopped
 * and its answer dropped before anything is drawn. So an answer to an older board is never shown.
 */

import { button, byId, html, same } from "./dom.js";
import { TransientError, post, request } from "./server.js";
import { newId, redraw } from "./state.js";

const PROGRESS_MS = 400;
/** @type {Record<string, string>} */
const STAGES = {
  queue: "Waiting for its turn",
  load: "Waiting for the solver",
  presolve: "Narrowing the candidates",
  solve: "Solving",
  check: "Checking",
  explain: "Looking for the clue at fault",
  generate: "Making a puzzle",
  read: "Reading",
  prepare: "Making the traps",
  audit: "Trying the traps",
};

/** @typedef {(path: string, body: object) => Promise<any>} Post */

/** @type {Question<any>[]} */
const questions = [];

/** Drops every question whose part of the state has changed since it was asked. */
export function dropOutdated() {
  for (const question of questions) question.dropIfOutdated();
}

/** @template T */
export class Question {
  /** @type {T | null} */
  answer = null;
  /** @type {AbortController | null} */
  #asked = null;
  /** @type {unknown[]} */
  #askedAbout = [];
  #about;
  #notice;

  /**
   * @param {string} noticeId the element for its progress and its errors
   * @param {() => unknown[]} about
   */
  constructor(noticeId, about) {
    this.#about = about;
    this.#notice = byId(noticeId).appendChild(html("div", { class: "notice" }));
    questions.push(this);
  }

  /** This is true if the question was asked, and has ended without an answer. */
  get failed() {
    return this.#notice.querySelector(".failure") !== null;
  }

  /**
   * Drops any earlier answer, and runs `work` for a new one. Meanwhile the notice shows the
   * progress.
   *
   * @param {(post: Post, cancelled: AbortSignal) => Promise<T>} work
   */
  async ask(work) {
    this.drop();
    const asked = (this.#asked = new AbortController());
    this.#askedAbout = this.#about();
    const label = newId();
    const fail = (/** @type {Error} */ error) => {
      asked.abort();
      this.#showFailure(error, () => this.ask(work));
    };
    const timer = setInterval(() => {
      if (!asked.signal.aborted)
        this.#showProgress(label, () => fail(new TransientError("Cancelled.")));
    }, PROGRESS_MS);
    try {
      const answer = await work(
        (path, body) => post(path, body, label, asked.signal),
        asked.signal,
      );
      if (asked.signal.aborted) return;
      this.answer = answer;
      this.#notice.replaceChildren();
    } catch (error) {
      if (!asked.signal.aborted) fail(/** @type {Error} */ (error));
    } finally {
      clearInterval(timer);
      redraw();
    }
  }

  /**
   * Asks, unless it has already asked about this state. Returns the answer, or null until there is
   * one.
   *
   * @param {(post: Post) => Promise<T>} work
   */
  follow(work) {
    if (!this.#asked) this.ask(work);
    return this.answer;
  }

  /** Cancels the work, and forgets the answer. */
  drop() {
    this.#asked?.abort();
    this.#asked = this.answer = null;
    this.#notice.replaceChildren();
    redraw();
  }

  dropIfOutdated() {
    if (this.#asked && !same(this.#askedAbout, this.#about())) this.drop();
  }

  /** @param {string} label @param {() => void} cancel */
  async #showProgress(label, cancel) {
    if (!this.#notice.firstChild) {
      const bar = html("progress", { "aria-label": "Progress" });
      this.#notice.append(html("span", {}, "Working…"), bar, button("Cancel", cancel));
    }
    const [stage, bar] = this.#notice.children;
    const progress = await request(`page/progress/${label}`).catch(() => null);
    if (!progress) return;
    stage.textContent = `${STAGES[progress.stage] ?? "Working"}…`;
    if (progress.done && progress.total)
      bar.setAttribute("value", `${progress.done / progress.total}`);
    else bar.removeAttribute("value");
  }

  /** @param {Error} error @param {() => void} askAgain */
  #showFailure(error, askAgain) {
    const again = () => {
      for (const other of questions) if (other.failed) other.drop(); // they may share the cause
      askAgain();
    };
    const text = html("span", { class: "failure", role: "alert" }, error.message);
    this.#notice.replaceChildren(text);
    if (error instanceof TransientError) this.#notice.append(button("Try again", again));
    redraw();
  }
}
