// Runs the solver alone in a page. Build it first: (cd site && cargo build --release --example solve)

import { readFileSync } from "node:fs";

const FILES = [
  "site/target/wasm32-unknown-unknown/release/examples/solve.wasm",
  "crates/solver/data/network.bin",
];

/** Gives the page `solveAll(rows, cols, lines)`, which solves each line with an empty table. */
export function loadSolver(page) {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "base64");
  return page.evaluate(async (files) => {
    const [wasm, network] = files.map((text) =>
      Uint8Array.from(atob(text), (c) => c.charCodeAt(0)),
    );
    const imports = { performance: { now: () => performance.now() } };
    const { exports } = (await WebAssembly.instantiate(wasm, imports)).instance;
    const write = (bytes) => {
      const address = exports.allocate(bytes.length);
      new Uint8Array(exports.memory.buffer).set(bytes, address);
    };
    write(network);
    exports.supply();
    window.solveAll = (rows, cols, lines) => {
      const found = { scores: [], nodes: 0, milliseconds: 0 };
      for (const line of lines) {
        exports.start(rows, cols);
        write(new TextEncoder().encode(line));
        const began = performance.now();
        found.scores.push(exports.solve());
        found.milliseconds += performance.now() - began;
        found.nodes += exports.nodes();
      }
      return found;
    };
  }, FILES.map(read));
}
