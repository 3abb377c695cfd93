// The controllers of the games or those of Safepath, each in a module that is loaded when needed.

/** @import { Call, Output } from "./module.js" */
import { instantiate } from "./module.js";
import { Searcher } from "./searcher.js";

export class Core {
  /** @type {Awaited<ReturnType<typeof instantiate>> | undefined} */
  #instance;
  /** @type {Output[]} The outputs of the call that is under way. */
  #outputs = [];

  /** @param {"games" | "maps"} name */
  static async load(name) {
    const response = await fetch(new URL(`${name}.wasm`, import.meta.url));
    const core = new Core(await WebAssembly.compile(await response.arrayBuffer()));
    await core.restart();
    return core;
  }

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
    this.searcher = new Searcher(module);
  }

  /** Starts afresh, with an empty storage. */
  async restart() {
    this.#instance = await instantiate(this.module, (output) => this.#outputs.push(output));
  }

  /** @param {Call} call */
  call(call) {
    try {
      this.#instance?.call(call);
    } catch (error) {
      this.#outputs.push({ output: "panic", cause: String(error) });
    }
    return this.#outputs.splice(0);
  }
}
