// Runs jobs in a worker, and fetches the solver's large files once a job would use them.

/** @typedef {{job: string, file: string | null}} Job */

/** @type {Map<string, Promise<ArrayBuffer | null>>} */
const downloads = new Map();

/** @param {string} file Without it a search is only slower, so a failure is tried again later. */
function fetchOnce(file) {
  const get = async () => {
    const response = await fetch(new URL(`${file}.bin`, import.meta.url)).catch(() => null);
    const bytes = response?.ok ? await response.arrayBuffer().catch(() => null) : null;
    bytes || downloads.delete(file);
    return bytes;
  };
  const download = downloads.get(file) ?? get();
  downloads.set(file, download);
  return download;
}

export class Searcher {
  /** @type {Worker} */
  #worker;
  /** @type {Set<string>} The files that the worker has. */
  #supplied = new Set();
  /** @type {(Job & {report: (outcome: string) => void, end: (failure: string | null) => void}) | null} */
  #running = null;
  #module;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
    this.#worker = this.#spawn();
  }

  /**
   * Gives why the job failed, or null once it is done or stopped.
   * @param {Job} job
   * @param {(outcome: string) => void} report
   * @returns {Promise<string | null>}
   */
  run({ job, file }, report) {
    return new Promise((end) => {
      const running = { job, file, report, end };
      this.#running = running;
      if (file === null || this.#supplied.has(file)) {
        return this.#worker.postMessage({ job });
      }
      // A file that is at hand goes first. For any other, the job starts without it and then again.
      let hasStarted = false;
      const timer = setTimeout(() => {
        hasStarted = true;
        this.#running === running && this.#worker.postMessage({ job });
      }, 50);
      fetchOnce(file).then((bytes) => {
        if (bytes && this.#running === running) {
          clearTimeout(timer);
          hasStarted && this.#replaceWorker();
          this.#supplied.add(file);
          this.#worker.postMessage({ job, file, bytes });
        }
      });
    });
  }

  stop() {
    this.#running && this.#replaceWorker();
    this.#end(null);
  }

  /** @param {string | null} failure */
  #end(failure) {
    this.#running?.end(failure);
    this.#running = null;
  }

  #replaceWorker() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#supplied.clear();
    this.#worker = this.#spawn();
  }

  #spawn() {
    const worker = new Worker(new URL("search-worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ module: this.#module });
    worker.onerror = () => this.#end("its worker did not start");
    worker.onmessage = ({ data }) => {
      if (data.output === "outcome") {
        return this.#running?.report(data.outcome);
      }
      data.output === "done" || this.#replaceWorker();
      this.#end(data.cause ?? null);
    };
    return worker;
  }
}
