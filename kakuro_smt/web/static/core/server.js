/**
 * This module sends requests to the server. Each failure becomes an error whose message is a plain
 * sentence.
 */

/** @import { Settings } from "./types.js" */
import { optionLabel, sentence } from "./dom.js";
import { host } from "./host.js";

const GONE =
  "The server does not answer. Nothing is lost: start “kakuro-smt serve” again, then try again.";

const BAD_INPUT = 400;

/** After this kind of failure the same request may succeed, so the page offers to try again. */
export class TransientError extends Error {}

/** A limit ended the work before there was an answer. */
export class UndecidedError extends TransientError {}

/**
 * Returns the cause of bad input, after the option or the line at fault. Only a file has lines that
 * the user can see; the board is sent as JSON.
 *
 * @param {{cause: string, line: number | null, option: string | null}} failure
 * @param {boolean} isFile
 */
function withPlace({ cause, line, option }, isFile) {
  if (option) return `${optionLabel(option)}: ${cause}`;
  return isFile && line !== null ? `line ${line}: ${cause}` : cause;
}

/**
 * Returns the record that the server replies with, or throws an error that the user can read.
 *
 * @param {string} path @param {RequestInit} [options] @returns {Promise<any>}
 */
export async function request(path, options) {
  const gone = () => Promise.reject(new TransientError(GONE));
  const response = await host.send(path, options).catch(gone);
  const record = await response.json().catch(gone);
  if (response.status === BAD_INPUT) {
    throw new Error(sentence(withPlace(record, options?.body instanceof Blob)));
  }
  if (!response.ok) throw new TransientError(sentence(record.message));
  if (record?.status === "unknown") throw new UndecidedError(`No answer: ${record.message}.`);
  return record;
}

/**
 * Asks the server to run a command or a view.
 *
 * @param {string} path
 * @param {object} body the options, or else a file
 * @param {string} label by which to ask for the job's progress
 * @param {AbortSignal} signal closes the connection, which stops the job
 */
export function post(path, body, label, signal) {
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  const headers = { "Content-Type": type, "X-Job": label };
  return request(path, {
    method: "POST",
    body: isFile ? body : JSON.stringify(body),
    headers,
    signal,
  });
}

/** @type {Settings} */
export const settings = await request("page/settings");
