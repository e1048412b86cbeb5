/** Requests to the server. Each failure becomes an error whose message is a plain sentence. */

/** @import { Briefing } from "./types.js" */
import { sentence } from "./dom.js";

const GONE =
  "The server does not answer. Nothing is lost: start “kakuro-smt serve” again, then try again.";

/** A limit ended the work before there was an answer. */
export class Undecided extends Error {}

/** @param {string} path @param {RequestInit} [options] @returns {Promise<any>} */
export async function request(path, options) {
  const record = await fetch(path, options)
    .then((response) => response.json())
    .catch(() => Promise.reject(new Error(GONE)));
  if (record?.status === "error") throw new Error(sentence(record.message));
  if (record?.status === "unknown") throw new Undecided(`No answer: ${record.message}.`);
  return record;
}

/**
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

/** @type {Briefing} */
export const briefing = await request("page/briefing");
