/**
 * This module registers the service worker, which lets the site work offline. A browser allows one
 * only on https and localhost.
 */

import { byId } from "../../kakuro_smt/web/static/core/dom.js";
import { offerReload } from "./status.js";

const RELEASE = new URL(".", import.meta.url).href;
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
let registered = false;

export async function keepForOffline() {
  if (!workers || registered) return;
  registered = true;
  try {
    await workers.register("service-worker.js");
  } catch {
    return; // a private window may refuse, and the page works without
  }
  const { active } = await workers.ready;
  active?.postMessage("drop the old releases");
  byId("offline").textContent = "This page now works offline.";
}

if (workers) {
  const untilTheTabCloses = () => new Promise(() => {});
  navigator.locks.request(RELEASE, { mode: "shared" }, untilTheTabCloses);
  // On a first visit, the first controller is this very release.
  let hadController = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (hadController) offerReload();
    hadController = true;
  });
}
