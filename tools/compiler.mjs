// Run compiler.py in Pyodide: node compiler.mjs SOURCE.zip TARGET.zip OPTIMIZE

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [source, target, optimize] = process.argv.slice(2);
// Tracebacks keep their line numbers; the columns would be a fifth of the download.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("source.zip", readFileSync(source));
python.runPython(readFileSync(new URL("compiler.py", import.meta.url), "utf8"));
try {
  python.globals.get("compile_archive")("source.zip", "target.zip", Number(optimize));
  writeFileSync(target, python.FS.readFile("target.zip"));
} catch (error) {
  // Left uncaught, Node would print a megabyte of Pyodide's source above the traceback.
  console.error(error.message);
  process.exitCode = 1;
}
