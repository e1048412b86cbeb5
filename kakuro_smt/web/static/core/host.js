/**
 * This object holds what depends on where the page runs. The static site changes it before the page
 * starts.
 */

/** @import { Mode } from "./types.js" */

export const host = {
  /**
   * This function takes a request to the back end.
   *
   * @type {(path: string, options?: RequestInit) => Promise<Response>}
   */
  send: (path, options) => fetch(path, options),
  /** These modes are added to the page's own three. @type {Record<string, Mode>} */
  modes: {},
};
