// Keeps the core's storage in IndexedDB. The core works on a copy in memory.
//
// Each of its turns is one transaction, which first reads what other tabs have changed and then
// writes its own changes. The browser runs such transactions one at a time, so tabs lose nothing.

/** @import { Change } from "./module.js" */

const NAME = "gridwright";
const TEXTS = "texts";

export class Store {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** The number of the last transaction whose changes the core has. */
  #serial = 0;
  /** @type {Map<string, Change>} What is not stored yet. The first is only a trial. */
  #unsaved = new Map([[".trial", { key: ".trial", entry: null }]]);

  /** Whether any of the user's work is not stored. */
  get holdsWork() {
    return [...this.#unsaved.keys()].some((key) => !/^(\.|web\/|settings)/.test(key));
  }

  /** @param {Change[]} changes */
  add(changes) {
    for (const change of changes) {
      this.#unsaved.set(change.key, change);
    }
  }

  /** Gives what is not stored, for a new core. The next transaction gives it all the rest. */
  rewind() {
    this.#serial = 0;
    return [...this.#unsaved.values()];
  }

  /**
   * Calls `work` exactly once, with the changes of other tabs. It gives whether anything was
   * written, or null if the browser refuses.
   * @param {(changes: Change[]) => void} work
   * @returns {Promise<boolean | null>}
   */
  async transact(work) {
    let hasWorked = false;
    try {
      this.#database ??= await open();
      const transaction = this.#database.transaction(TEXTS, "readwrite");
      const ending = new Promise((resolve) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = () => resolve(false);
      });
      const texts = transaction.objectStore(TEXTS);
      /** @type {(Change & {serial: number})[]} */
      const news = await result(
        texts.index("serial").getAll(IDBKeyRange.lowerBound(this.#serial, true)),
      );
      this.#serial = news.at(-1)?.serial ?? this.#serial;
      hasWorked = true;
      work(news.filter(({ key }) => !this.#unsaved.has(key)));
      for (const change of this.#unsaved.values()) {
        texts.put({ ...change, serial: this.#serial + 1 });
      }
      if (!(await ending)) {
        return null;
      }
      const hasWritten = this.#unsaved.size > 0;
      this.#serial += Number(hasWritten);
      this.#unsaved.clear();
      return hasWritten;
    } catch {
      this.#database = null;
      hasWorked || work([]);
      return null;
    }
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore(TEXTS, { keyPath: "key" }).createIndex("serial", "serial");
  return result(request);
}
