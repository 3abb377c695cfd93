// One instance of the WebAssembly module. `site/src/lib.rs` is the other end.

/** @import { ServerMessage } from "../wire.js" */
/** @typedef {{key: string, entry: [text: string, written: string] | null}} Change */
/** @typedef {{call: string} & Record<string, unknown>} Call */
/**
 * @typedef {{output: "answer", answer: unknown}
 *   | {output: "refusal" | "panic", cause: string}
 *   | {output: "message", message: ServerMessage}
 *   | {output: "changes", changes: Change[]}
 *   | {output: "wants", job: number | null, deadline: number | null}
 *   | {output: "job", job: string, file: string | null}
 *   | {output: "outcome", outcome: string}} Output
 */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} allocate
 * @property {() => void} call
 * @property {(isBook: boolean) => void} supply
 */

/**
 * @param {WebAssembly.Module} module
 * @param {(output: Output) => void} hear Hears each output as it is made, in the midst of a call.
 */
export async function instantiate(module, hear) {
  const host = {
    emit(/** @type {number} */ address, /** @type {number} */ length) {
      const bytes = new Uint8Array(exports.memory.buffer, address >>> 0, length);
      hear(JSON.parse(new TextDecoder().decode(bytes)));
    },
    time: Date.now,
    offset: () => -60 * new Date().getTimezoneOffset(),
    random: () => crypto.getRandomValues(new Uint32Array(1))[0],
  };
  const imports = { host, performance: { now: () => performance.now() } };
  const exports = /** @type {Exports} */ (
    /** @type {unknown} */ ((await WebAssembly.instantiate(module, imports)).exports)
  );
  const write = (/** @type {Uint8Array} */ bytes) => {
    const address = exports.allocate(bytes.length) >>> 0;
    new Uint8Array(exports.memory.buffer).set(bytes, address);
  };
  return {
    call(/** @type {Call} */ call) {
      write(new TextEncoder().encode(JSON.stringify(call)));
      exports.call();
    },
    supply(/** @type {string} */ file, /** @type {ArrayBuffer} */ bytes) {
      write(new Uint8Array(bytes));
      exports.supply(file === "book");
    },
  };
}
