/**
 * This module makes the site's page: it is that of `serve`, with the parts of parts.html put in.
 */

import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BROWSER, filesIn, MODULES, STATIC } from "./paths.js";

const ICON_SIDES = [192, 512];

/** Writes the files that the page names, except its scripts. @param {string} release */
export async function writeAssets(release) {
  for (const name of filesIn(STATIC).filter((name) => !/\.(js|html)$/.test(name)))
    cpSync(join(STATIC, name), join(release, name));
  for (const name of ["site.css", "manifest.json"])
    cpSync(join(BROWSER, "page", name), join(release, name));
  await initWasm(readFileSync(join(MODULES, "@resvg/resvg-wasm/index_bg.wasm")));
  for (const value of ICON_SIDES) {
    const icon = new Resvg(readFileSync(join(STATIC, "icon.svg")), {
      fitTo: { mode: "width", value },
    });
    writeFileSync(join(release, `icon-${value}.png`), icon.render().asPng());
  }
}

/** Returns the page's HTML. Its addresses are still relative to the release's folder. */
export function pageText() {
  let page = readFileSync(join(STATIC, "index.html"), "utf8");
  const parts = readFileSync(join(BROWSER, "page/parts.html"), "utf8");
  for (const part of parts.split("<!-- before ").slice(1)) {
    const [, place, markup] = /(.+?) -->\s*(.*)/s.exec(part) ?? [];
    if (!page.includes(place)) throw new Error(`index.html has no ${place}`);
    page = page.replace(place, () => markup + place);
  }
  return page;
}
