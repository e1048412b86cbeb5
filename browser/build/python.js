/** This module gathers the worker's Python: Pyodide from npm, and the packages from pip. */

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { BROWSER, MODULES, ROOT } from "./paths.js";

/** These flags make pip choose the wheels that the pinned Pyodide can load. */
const PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"];

/** Not every file host knows that .mjs is JavaScript, so the scripts get other names. */
const PYODIDE_FILES = {
  "pyodide.mjs": "pyodide.js",
  "pyodide.asm.mjs": "pyodide.asm.js",
  "pyodide.asm.wasm": "pyodide.asm.wasm",
  "pyodide-lock.json": "pyodide-lock.json",
};

/** @param {string} program @param {string[]} words */
const run = (program, ...words) => execFileSync(program, words, { stdio: "inherit" });

/**
 * Installs this package and what it needs in a browser.
 *
 * @param {string} packages the folder to fill @param {string} scratch
 */
export function installPackages(packages, scratch) {
  const onWindows = process.platform === "win32";
  const environment = join(scratch, "venv"); // the system's Python may have no pip
  run(onWindows ? "python" : "python3", "-m", "venv", environment);
  const pip = join(environment, onWindows ? "Scripts" : "bin", "pip");
  const quietly = ["--quiet", "--disable-pip-version-check"];
  const install = ["install", ...quietly, "--no-deps", "--no-compile", "--target", packages];
  const requirements = join(BROWSER, "build/requirements.txt");
  run(pip, ...install, ...PLATFORM, "--only-binary=:all:", "--requirement", requirements);
  run(pip, ...install, "--upgrade", ROOT);
  cpSync(join(BROWSER, "worker/in_browser"), join(packages, "in_browser"), { recursive: true });
}

/**
 * Copies Pyodide, and runs pack.py in it to pack the Python files.
 *
 * @param {string} packages @param {string} release the folder to write into
 */
export async function writePython(packages, release) {
  for (const [name, copy] of Object.entries(PYODIDE_FILES))
    cpSync(join(MODULES, "pyodide", name), join(release, copy));
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: "/packages" };
  const pyodide = await loadPyodide({ env });
  pyodide.mountNodeFS("/packages", packages);
  pyodide.mountNodeFS("/release", release);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.runPython(readFileSync(join(BROWSER, "build/pack.py"), "utf8"));
}
