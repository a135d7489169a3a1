/**
 * `node compile.mjs PYODIDE_FOLDER LIBRARY ZIP` runs `compile_zip` on that zip, in that Pyodide, with that library.
 * With no library, it writes a quicker one as the zip.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";

// Optimising Pyodide's WebAssembly would take longer than it saves in so short a run.
setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");

const [folder, library, zip] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  const pyodide = await loadPyodide({
    indexURL: folder,
    stdLibURL: library || undefined,
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
  });
  pyodide.runPython(readFileSync(new URL("compile_zip.py", import.meta.url), "utf-8"));
  if (library) {
    pyodide.FS.writeFile("/modules.zip", readFileSync(zip));
    pyodide.globals.get("compile_zip")("/modules.zip", Number(process.env.PYTHONOPTIMIZE ?? 0));
  } else {
    pyodide.globals.get("write_quick_library")("/modules.zip");
  }
  writeFileSync(zip, pyodide.FS.readFile("/modules.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
