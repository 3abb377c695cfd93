// A worker that runs searches, one after another. It cannot be interrupted, only replaced.

import { instantiate } from "./module.js";

/** @type {ReturnType<typeof instantiate>} */
let starting;

self.onmessage = async ({ data: { module, job, file, bytes } }) => {
  starting ??= instantiate(module, (output) => postMessage(output));
  const instance = await starting;
  try {
    bytes && instance.supply(file, bytes);
    job && instance.call({ call: "run", job });
    job && postMessage({ output: "done" });
  } catch (error) {
    postMessage({ output: "panic", cause: String(error) });
  }
};
