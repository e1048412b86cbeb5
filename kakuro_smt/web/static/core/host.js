/** What depends on where the page runs. The static site changes it before the page starts. */

/** @import { Mode } from "./types.js" */

export const host = {
  /** Takes a request to the back end. @type {(path: string, options?: RequestInit) => Promise<Response>} */
  send: (path, options) => fetch(path, options),
  /** Modes besides the page's own. @type {Record<string, Mode>} */
  modes: {},
};
