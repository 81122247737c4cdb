// Brings up a Python interpreter with the rules in it.

import { loadPyodide } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { supply } from "./supply.js";

/**
 * @typedef {(request: object) => any} Handle
 * @typedef {Map<string, Uint8Array>} Files
 * @typedef {{ wasm: WebAssembly.Module, library: Uint8Array, wheels: Files }} Parts
 * @typedef {import("pyodide").PyodideAPI} Python
 */

const DOOR = `
import json
from pyrules.api import handle

def door(request):
    return json.dumps(handle(json.loads(request)))
`;

/**
 * A normal start: micropip installs the wheels.
 * @param {Parts} parts
 */
export async function install(parts) {
  const python = await boot(parts, {});
  for (const [name, wheel] of parts.wheels) python.FS.writeFile(`/tmp/${name}`, wheel);
  const urls = python.toPy([...parts.wheels.keys()].map((name) => `emfs:/tmp/${name}`));
  await python.pyimport("micropip").install.callKwargs(urls, { deps: false });
  python.runPython(DOOR);
  return { handle: doorOf(python) };
}

/**
 * @param {Parts} parts
 * @param {import("pyodide").PyodideConfig} options
 * @returns {Promise<Python>}
 */
function boot({ wasm, library }, options) {
  return new Promise((resolve, onFailure) => {
    supply({ wasm, library, onFailure });
    const lockFileContents = /** @type {import("pyodide").Lockfile} */ ({ info, packages: {} });
    loadPyodide({ indexURL: "./", packageBaseUrl: "./", lockFileContents, ...options }).then(
      resolve,
      onFailure,
    );
  });
}

/** @param {Python} python @returns {Handle} */
function doorOf(python) {
  const door = python.globals.get("door");
  return (request) => JSON.parse(door(JSON.stringify(request)));
}
