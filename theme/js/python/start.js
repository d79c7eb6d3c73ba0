// Gathers the runtime and the bundles, all at once, and starts Python from a snapshot if it can.

import { bytesOf, download, downloadScript, wholeZip } from "./download.js";
import { interpreter, snapshotOf, withExports } from "./interpreter.js";
import { downloadXz, keepOffline, packagesBehind } from "./packages.js";
import { Store } from "./store.js";
import { PythonUnavailable } from "./unavailable.js";

/**
 * @typedef {object} Supplies zips, by name
 * @property {Map<string, Uint8Array | undefined>} wheels each is given out once
 * @property {Map<string, Uint8Array>} stdlib
 */

/** Milliseconds left free for the reader between two idle imports. */
const PAUSE = 25;

/**
 * @param {import("./client.js").Config} config
 * @param {() => void} onProgress
 * @param {(pyodide: import("pyodide").PyodideAPI, supplies: Supplies) => void} equip
 *   gives Python its files and packages, before it imports anything of the book's
 * @returns `save` keeps what is new for the next start; call it when there is time to spare.
 */
export async function start(config, onProgress, equip) {
  const { runtime, bundles, preload, later, wheels, needs, scope } = config;
  const names = packagesBehind(wheels, needs);
  const isLinked = names.some((name) => wheels.packages[name].is_compiled);
  const store = new Store(config, isLinked);
  const script = `${isLinked ? wheels.linking : runtime}pyodide.asm.js`;
  const readZip = (/** @type {ReadableStream} */ body) => bytesOf(body).then(wholeZip);
  const parts = Promise.all([
    isLinked ? linkedCore(config, store, onProgress) : leanCore(runtime, store, onProgress),
    downloadScript(`${runtime}pyodide.js`),
    downloadScript(script),
    store.snapshot(),
    Promise.all(bundles.map((url) => download(url, readZip, onProgress))),
  ]);
  /** @type {Supplies["stdlib"]} */
  const early = new Map();
  // The runtime has the link to itself, and then starts while the packages come.
  const packages = parts.then(async () => {
    const urls = names.map((name) => wheels.packages[name].url);
    const [zips] = await Promise.all([
      Promise.all(urls.map((url) => downloadXz(url, runtime, onProgress, scope))),
      // An import would ask for these one at a time. A failure here is met again there.
      Promise.allSettled(
        config.stdlib.map(async (name) => {
          early.set(name, await download(`${runtime}stdlib-${name}.zip`, readZip, onProgress));
        }),
      ),
    ]);
    if (isLinked) await keepOffline(scope, script, () => fetch(script));
    return { wheels: new Map(names.map((name, at) => [name, zips[at]])), stdlib: early };
  });
  packages.catch(() => {}); // It is awaited below, unless the start has failed already.
  const [core, { loadPyodide }, { default: createModule }, kept, zips] = await parts;

  /** @param {Uint8Array} [snapshot] */
  async function boot(snapshot) {
    onProgress();
    const pyodide = await interpreter({ wasm: core.wasm, loadPyodide, createModule }, snapshot);
    onProgress();
    pyodide.FS.mkdir("/bundles");
    for (const [i, zip] of zips.entries()) pyodide.FS.writeFile(`/bundles/${i}.zip`, zip);
    const host = pyodide.pyimport("_tinkerbook_host");
    host.prepare("/bundles", Boolean(later)); // A reader's code might look at the files.
    // A snapshot cannot hold a compiled module, and must not hold a reader's state.
    const isPlain = names.length === 0;
    const bare = !isPlain && !snapshot ? snapshotOf(pyodide) : undefined;
    equip(pyodide, await packages);
    let isNew = host.load(preload.join(" ")) || !snapshot;
    const untouched = isPlain && isNew && !later ? snapshotOf(pyodide) : bare;

    /** @param {Uint8Array<ArrayBuffer>} [memory] */
    const keep = (memory) => memory && store.keepSnapshot(memory);

    async function save() {
      if (core.bytes) await store.keepWasm(core.bytes);
      if (!later || !isPlain) return keep(untouched);
      if (isNew) await keep(snapshotOf(pyodide));
      isNew = false;
      for (const name of later) {
        if (!host.load(name)) continue;
        isNew = true;
        await new Promise((resolve) => setTimeout(resolve, PAUSE));
      }
      if (isNew) await keep(snapshotOf(pyodide));
    }
    return { pyodide, call: host.call, save };
  }

  return kept ? boot(kept).catch(() => boot()) : boot();
}

/**
 * The compiled wasm and, if it has just been downloaded, its bytes.
 * @param {string} runtime
 * @param {Store} store
 * @param {() => void} onProgress
 */
async function leanCore(runtime, store, onProgress) {
  const wasm = await store.wasm();
  if (wasm) return { wasm, bytes: undefined };
  const bytes = await downloadXz(`${runtime}core.wasm.xz`, runtime, onProgress);
  return { wasm: await compile(bytes), bytes };
}

/**
 * The same, able to load compiled modules.
 * @param {import("./client.js").Config} config
 * @param {Store} store
 * @param {() => void} onProgress
 */
async function linkedCore({ runtime, wheels, scope }, store, onProgress) {
  const kept = await store.wasmBytes();
  const [lean, patch] = await Promise.all([
    kept ?? downloadXz(`${runtime}core.wasm.xz`, runtime, onProgress),
    downloadXz(`${wheels.linking}exports.xz`, runtime, onProgress, scope),
  ]);
  return { wasm: await compile(withExports(lean, patch)), bytes: kept ? undefined : lean };
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function compile(bytes) {
  return WebAssembly.compile(bytes).catch((error) => {
    // The bytes passed xz's checksum, so it is the browser that falls short.
    throw new PythonUnavailable("unsupported", String(error));
  });
}
