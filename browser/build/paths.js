/** This module says where the build finds its sources. */

import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BROWSER = join(ROOT, "browser");
export const STATIC = join(ROOT, "kakuro_smt/web/static");
export const MODULES = join(ROOT, "node_modules");

/**
 * Lists every file under a folder, by its relative path with forward slashes.
 *
 * @param {string} folder
 */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll(sep, "/"))
    .sort();
