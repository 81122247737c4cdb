// Hands Pyodide the files that we already hold.
//
// Its loader can only fetch them itself, unpacked, and never settles if that fails. So the build
// has it call the three functions that are exported last, in place of the global ones.

/**
 * @typedef {object} Held
 * @property {WebAssembly.Module} wasm
 * @property {Uint8Array} library
 * @property {() => Promise<Uint8Array>} [memory] Gives the snapshot, once it has been checked.
 * @property {(error: unknown) => void} onFailure
 */

/** @type {Held} */
let held;

/** @param {Held} files */
export function supply(files) {
  held = files;
}

async function fetchHeld() {
  return { ok: true, arrayBuffer: () => held.library };
}

/** @param {unknown} _response @param {WebAssembly.Imports} imports */
async function instantiateHeld(_response, imports) {
  const needed = { ...imports, "GOT.func": withoutOpenGl(imports["GOT.func"]) };
  const instance = await WebAssembly.instantiate(held.wasm, needed).catch(held.onFailure);
  return { module: held.wasm, instance };
}

/**
 * Pyodide compiles a module for each of 274 OpenGL functions, to give it an address. Python has
 * no way to call them, so they get the null address.
 * @param {WebAssembly.ModuleImports} addresses
 */
function withoutOpenGl(addresses) {
  const none = new WebAssembly.Global({ value: "i32", mutable: true });
  return new Proxy(addresses, {
    get: (all, name) => (String(name).startsWith("emscripten_gl") ? none : Reflect.get(all, name)),
  });
}

/**
 * The loader wants a snapshot before it begins, though it needs only the size until after this.
 * So it is given an empty one, and here the real one takes its place.
 * @param {unknown} settings
 */
async function createModule(settings) {
  const { memory } = held;
  const module = await globalThis._createPyodideModule(settings);
  if (memory) module.API.restoreSnapshot = module.API.restoreSnapshot.bind(null, await memory());
  return module;
}

export {
  createModule as _createPyodideModule,
  fetchHeld as fetch,
  instantiateHeld as "WebAssembly.instantiateStreaming",
};
