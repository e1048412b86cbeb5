/**
 * This script, which `npm run site` runs, writes the page as static files into site/.
 *
 * All but index.html and the service worker stands in one folder, which is named after its
 * content. So no cache, the browser's or a host's, can mix the files of two releases.
 */

import { build } from "esbuild";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { licences } from "./licences.js";
import { pageText, writeAssets } from "./page.js";
import { BROWSER, filesIn, ROOT } from "./paths.js";
import { installPackages, writePython } from "./python.js";

const SITE = join(ROOT, "site");
const LARGE_FILES = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.zip"];
const HASH_LENGTH = 12;

/**
 * Bundles a script with all that it imports.
 *
 * @param {string} entry @param {string} outdir
 * @param {object} built what the script knows as BUILT
 * @returns {Promise<string[]>} the paths of its sources
 */
async function bundle(entry, outdir, built = {}) {
  const { metafile } = await build({
    entryPoints: [join(BROWSER, entry)],
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".py": "text" },
    define: { BUILT: JSON.stringify(built) },
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/**
 * Writes Python, the packages, the scripts and the licences.
 *
 * @param {string} release the folder to fill @param {string} scratch
 */
async function writeRelease(release, scratch) {
  const packages = join(scratch, "packages");
  installPackages(packages, scratch);
  await writePython(packages, release);
  await writeAssets(release);
  const sizes = LARGE_FILES.map((name) => [name, fs.statSync(join(release, name)).size]);
  await bundle("worker/worker.js", release, { sizes: Object.fromEntries(sizes) });
  const bundled = [
    ...(await bundle("page/main.js", release)),
    ...(await bundle("page/code/editor.js", release)), // it is loaded only when it is shown
  ];
  fs.writeFileSync(join(release, "licences.txt"), licences(packages, bundled));
}

/**
 * Moves a release into site/, and writes the page and the service worker that lead to it.
 *
 * @param {string} release a folder that is complete
 */
async function writeSite(release) {
  const [page, files] = [pageText(), filesIn(release)];
  const hash = createHash("sha256").update(page);
  for (const name of files) hash.update(name).update(fs.readFileSync(join(release, name)));
  const folder = `release-${hash.digest("hex").slice(0, HASH_LENGTH)}`;
  /** @type {(link: string, name: string) => string} */
  const intoFolder = (link, name) =>
    files.includes(name) ? link.replace(name, `${folder}/${name}`) : link;

  fs.rmSync(SITE, { recursive: true, force: true });
  fs.cpSync(release, join(SITE, folder), { recursive: true });
  fs.writeFileSync(join(SITE, "index.html"), page.replace(/(?:href|src)="(.+?)"/g, intoFolder));
  await bundle("worker/service-worker.js", SITE, { folder, files });
}

const scratch = fs.mkdtempSync(join(tmpdir(), "kakuro-smt-site-"));
try {
  const release = join(scratch, "release");
  await writeRelease(release, scratch);
  await writeSite(release);
  console.log("Wrote site/. To try it: python3 -m http.server --bind 127.0.0.1 --directory site");
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
