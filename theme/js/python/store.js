// Keeps the unpacked wasm and the snapshots in Cache Storage for the next visit. Storage may be
// blocked, full or damaged, so nothing here throws: a failure only means a slower start.

import { pack, unpack } from "./sparse.js";

/** @param {string} scope Books on one origin share its storage. */
const cacheNameOf = (scope) => `tinkerbook:${scope}`;
/** @param {string[]} urls */
const queryOf = (urls) => urls.map((url) => `${encodeURIComponent(url)}&`).join("");
/** @type {(scope: string, runtime: string) => string} */
const wasmKeyOf = (scope, runtime) => new URL(`?${queryOf([runtime])}`, scope).href;

/**
 * @param {string} scope the top of the site
 * @param {string} runtime its folder's address
 */
export function hasWasm(scope, runtime) {
  const kept = caches.match(wasmKeyOf(scope, runtime), { cacheName: cacheNameOf(scope) });
  return kept.then(Boolean, () => false);
}

export class Store {
  #scope;
  #wasmKey;
  #snapshotKey;

  /**
   * @param {import("./client.js").Config} config
   * @param {boolean} isLinked whether the runtime can load compiled modules
   */
  constructor({ scope, runtime, bundles, data }, isLinked) {
    this.#scope = scope;
    this.#wasmKey = wasmKeyOf(scope, runtime);
    // A snapshot also depends on the scripts that made it, whose address changes when they do.
    this.#snapshotKey = this.#wasmKey + queryOf([import.meta.url, data, ...bundles]);
    if (isLinked) this.#snapshotKey += "linked";
  }

  wasm() {
    return this.#read(this.#wasmKey, (response) => WebAssembly.compileStreaming(response));
  }

  wasmBytes() {
    return this.#read(this.#wasmKey, async (response) => {
      const bytes = new Uint8Array(await response.arrayBuffer());
      return WebAssembly.validate(bytes) ? bytes : undefined;
    });
  }

  snapshot() {
    return this.#read(this.#snapshotKey, (response) => response.arrayBuffer().then(unpack));
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  keepWasm(bytes) {
    return this.#write(this.#wasmKey, bytes, "application/wasm");
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  keepSnapshot(bytes) {
    return this.#write(this.#snapshotKey, pack(bytes), "application/octet-stream");
  }

  /**
   * @template T
   * @param {string} key
   * @param {(response: Response) => Promise<T>} decode
   */
  async #read(key, decode) {
    try {
      const response = await (await this.#open()).match(key);
      return response && (await decode(response));
    } catch {
      return undefined;
    }
  }

  /**
   * Also deletes what earlier editions left. Within one edition, each key only adds to another:
   * the runtime, then the book's bundle, then the linked runtime.
   * @param {string} key
   * @param {BufferSource} body
   * @param {string} type
   */
  async #write(key, body, type) {
    try {
      const cache = await this.#open();
      for (const { url } of await cache.keys()) {
        if (!key.startsWith(url) && !url.startsWith(key)) await cache.delete(url);
      }
      await cache.put(key, new Response(body, { headers: { "Content-Type": type } }));
    } catch (error) {
      console.debug("Python's next start will be a slower one:", error);
    }
  }

  #open() {
    return caches.open(cacheNameOf(this.#scope));
  }
}
