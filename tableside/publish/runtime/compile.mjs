/** `node compile.mjs PYODIDE_FOLDER ZIP` runs compile_zip.py on that zip, in that Pyodide. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, zip] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
  const compileZip = pyodide.runPython(`${readFileSync(new URL("compile_zip.py", import.meta.url))}\ncompile_zip`);
  pyodide.FS.writeFile("/modules.zip", readFileSync(zip));
  compileZip("/modules.zip", Number(process.env.PYTHONOPTIMIZE ?? 0));
  writeFileSync(zip, pyodide.FS.readFile("/modules.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
