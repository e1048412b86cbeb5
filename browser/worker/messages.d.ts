/** These are the messages that the page and a worker send each other. */

export interface Request {
  path: string;
  body: Uint8Array;
  /** This is true if the body is a puzzle's own file, and not JSON. */
  isFile: boolean;
  /** This is the time limit in seconds. */
  timeout: number;
  /** The page revokes this address to cancel the request. */
  token: string;
}

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export type Message =
  | ({ type: "loading" | "progress" } & Progress)
  | { type: "ready" }
  | { type: "printed"; text: string; isFirst: boolean }
  | { type: "reply"; status: number; json: string }
  | { type: "failure"; cause: string };
