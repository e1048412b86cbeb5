/**
 * This module turns off reading pictures and writing PDF, which need native libraries, and tells
 * the visitor how to get them.
 */

import { byId, html, inputById } from "../../kakuro_smt/web/static/core/dom.js";

/** @param {string} id of an element in the part that lacks it @param {string} what */
function sayMissing(id, what) {
  const command = html("kbd", {}, "kakuro-smt serve");
  const note = html("p", { class: "quiet" }, `${what}, install the package and run `, command, ".");
  byId(id).parentElement?.append(note);
}

byId("choose-file").textContent = "Choose a file";
byId("choose-camera").hidden = true;
sayMissing("open-notices", "Pictures cannot be read here. To open a photo or a PDF");

inputById("save-pdf").disabled = true;
sayMissing("render-notices", "A PDF cannot be made here. For that");
