/** This module draws the strip that shows the solver's loading, or offers a new release. */

import { button, byId } from "../../kakuro_smt/web/static/core/dom.js";

/** @param {number | null} share of the download that has come; null once the solver is ready */
export function showLoading(share) {
  const isDownloading = share !== null && share < 1;
  byId("load-failure").replaceChildren();
  byId("loading").hidden = share === null;
  byId("loading-stage").textContent = `${isDownloading ? "Loading" : "Starting"} the solver…`;
  if (isDownloading) byId("loading-bar").setAttribute("value", String(share));
  else byId("loading-bar").removeAttribute("value");
}

/** @param {string} text @param {() => void} retry */
export function showFailure(text, retry) {
  byId("loading").hidden = true;
  byId("load-failure").replaceChildren(text, button("Try again", retry));
}

export function offerReload() {
  const reload = button("Reload", () => location.reload());
  byId("new-release").replaceChildren("A new version is ready. Your work stays as it is.", reload);
}
