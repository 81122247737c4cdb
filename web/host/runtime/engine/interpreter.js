// Brings up a Python interpreter with the rules in it: from the wheels, or from a snapshot.

/** @import { Answer, Request } from "../../../protocol" */

import { loadPyodide } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { supply } from "./supply.js";

/**
 * @typedef {(request: Request) => Answer} Handle
 * @typedef {Map<string, Uint8Array>} Files
 * @typedef {{ wasm: WebAssembly.Module, library: Uint8Array }} Runtime
 * @typedef {import("pyodide").PyodideAPI} Python
 */

const SITE_PACKAGES = "/lib/python3.13/site-packages";

const DOOR = `
import gc, json, random, sys
from pathlib import Path
from pyrules.api import handle

# A collection that looked through every module would hold up a tap.
gc.set_threshold(20_000)

encoded = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

def door(request):
    return encoded(handle(json.loads(request.to_bytes()))).encode()

def installed(left_out=()):
    paths = [path for path in Path("${SITE_PACKAGES}").rglob("*") if path.is_file()]
    return {str(path): path.read_bytes() for path in paths if str(path) not in left_out}

def late_imports():
    gc.freeze()
    from pyrules.app import warm_up

    yield from warm_up.imports()
    gc.freeze()
`;

// Files are no part of a snapshot, so those that may yet be read travel in a variable.
const BEFORE_SNAPSHOT = `
from pyrules.app import warm_up

list(warm_up.imports())
handle({"op": "describe"})
warm_up.rehearse()
ours = {each.__file__ for name, each in sys.modules.items() if name.startswith("pyrules.")}
files = installed(ours)
gc.collect()
gc.freeze()
`;

/**
 * A normal start: micropip installs the wheels.
 * @param {Runtime} runtime
 * @param {Files} wheels
 */
export async function install(runtime, wheels) {
  const python = await boot(runtime, {});
  const paths = new Map([...wheels].map(([name, wheel]) => [`/tmp/${name}`, wheel]));
  write(python, paths);
  const urls = python.toPy([...paths.keys()].map((path) => `emfs:${path}`));
  await python.pyimport("micropip").install.callKwargs(urls, { deps: false });
  python.runPython(DOOR);
  return {
    handle: doorOf(python),
    installed: () => filesOf(python.runPython("installed()")),
    /** @type {Iterator<string>} Each step imports something that the first view did not need. */
    lateImports: python.globals.get("late_imports")(),
  };
}

/**
 * The memory of a warmed-up interpreter. One in which micropip has run cannot be saved, so this
 * starts a clean one and copies in what micropip installed.
 * @param {Runtime} runtime
 * @param {Files} installed
 */
export async function makeSnapshot(runtime, installed) {
  const python = await boot(runtime, { _makeSnapshot: true });
  write(python, installed);
  python.runPython(DOOR);
  python.runPython(BEFORE_SNAPSHOT);
  const whole = python.makeMemorySnapshot();
  // The last megabytes are zeros, as they are in a new interpreter.
  return { memory: whole.slice(0, whole.findLastIndex(Boolean) + 1), size: whole.length };
}

/**
 * Set up an interpreter, and only then wait for the snapshot's `memory`.
 * @param {Runtime} runtime
 * @param {{ size: number, memory: () => Promise<Uint8Array> }} snapshot
 */
export async function restore(runtime, { size, memory }) {
  const python = await boot(runtime, { _loadSnapshot: new Uint8Array(size) }, memory);
  write(python, filesOf(python.globals.get("files")));
  // Our dice never use the shared generator, but an add-on might, and its state was saved too.
  python.globals.get("random").seed();
  return doorOf(python);
}

/**
 * @param {Runtime} runtime
 * @param {import("pyodide").PyodideConfig} options
 * @param {() => Promise<Uint8Array>} [memory]
 * @returns {Promise<Python>}
 */
function boot({ wasm, library }, options, memory) {
  const lockFileContents = /** @type {import("pyodide").Lockfile} */ ({ info, packages: {} });
  const config = { indexURL: "./", packageBaseUrl: "./", lockFileContents, ...options };
  return new Promise((resolve, onFailure) => {
    supply({ wasm, library, memory, onFailure });
    loadPyodide(config).then(resolve, onFailure);
  });
}

/** @param {Python} python @param {Files} files */
function write({ FS, PATH }, files) {
  for (const [path, data] of files) {
    FS.mkdirTree(PATH.dirname(path));
    FS.writeFile(path, data);
  }
}

/** @param {import("pyodide/ffi").PyDict} dict @returns {Files} */
const filesOf = (dict) => new Map(Object.entries(dict.toJs()));

/** @param {Python} python @returns {Handle} */
function doorOf(python) {
  const door = python.globals.get("door");
  // As bytes, since Pyodide would convert a string one character at a time.
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  return (request) => {
    const answer = door(encoder.encode(JSON.stringify(request)));
    const bytes = answer.toJs();
    answer.destroy();
    return JSON.parse(decoder.decode(bytes));
  };
}
