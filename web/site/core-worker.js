// The worker that holds the controllers. It never searches, so it always answers at once.

/** @import { Call, Change, Output } from "./module.js" */
import { Core } from "./core.js";
import { Searcher } from "./searcher.js";
import { Store } from "./store.js";

/** A search that is no longer wanted may run this long in all. A new worker would cost more. */
const GRACE_MS = 150;
const LEAST_GRACE_MS = 10;

const store = new Store();
const tabs = new BroadcastChannel("gridwright");
/** @type {{games?: Core, maps?: Core}} */
const cores = {};
/** The page's number for the screen that was opened last, and whether that is a map. */
let screen = { id: 0, isMap: false };
/** @type {number | null} The core's number for the job that the screen wants. */
let wanted = null;
/** @type {{id: number, began: number, searcher: Searcher | null}} */
let latest = { id: 0, began: 0, searcher: null };
const timers = { refresh: 0, stop: 0 };

/** @type {Searcher | undefined} */
let reviewer;
/** @type {Promise<unknown>} */
let turns = Promise.resolve();
let reviews = turns;

/**
 * Brings each core's copy of the storage up to date.
 * @param {Change[]} changes
 * @param {Core} [source] The core that has them already.
 */
function spread(changes, source) {
  for (const core of Object.values(cores)) {
    changes.length > 0 && core !== source && core.call({ call: "load", changes });
  }
}

/** @param {Call} call */
function coreName({ call }) {
  return screen.isMap && !["request", "next_review", "reviewed"].includes(call) ? "maps" : "games";
}

/**
 * Calls a core, and follows up what it wants stored, searched and refreshed.
 * @param {Call} call
 */
function callCore(call) {
  const core = cores[coreName(call)];
  const heard = core?.call(call) ?? [];
  for (const output of heard) {
    if (output.output === "changes") {
      store.add(output.changes);
      spread(output.changes, core);
    } else if (output.output === "wants") {
      wanted = output.job;
      clearTimeout(timers.refresh);
      if (output.deadline !== null) {
        timers.refresh = setTimeout(refresh, output.deadline - Date.now());
      }
      follow();
    }
  }
  return heard.filter(({ output }) => !["changes", "wants"].includes(output));
}

/**
 * Makes a call in its turn. What the screen is told waits until the call's changes are stored, so
 * all that a user sees is safe.
 * @param {Call} call
 * @param {{usesStore?: boolean, isDue?: () => boolean}} options
 * @returns {Promise<Output[]>}
 */
function turn(call, { usesStore = true, isDue = () => true } = {}) {
  const take = async () => {
    if (!isDue()) {
      return [];
    }
    if (call.call === "open") {
      latest.id = 0;
      screen = { id: Number(call.screen), isMap: String(call.address).startsWith("map/") };
    }
    const name = coreName(call);
    if (!cores[name] && !["refresh", "close"].includes(call.call)) {
      cores[name] = await Core.load(name);
      spread(store.rewind());
    }
    let heard = usesStore ? [] : callCore(call);
    if (usesStore) {
      const hasWritten = await store.transact((changes) => {
        spread(changes);
        heard = callCore(call);
      });
      hasWritten && tabs.postMessage(null);
      postMessage({
        storage: { isRefused: hasWritten === null, hasWritten, holdsWork: store.holdsWork },
      });
    }
    const panic = heard.find(({ output }) => output === "panic");
    if (panic?.output === "panic") {
      await cores[name]?.restart();
      spread(store.rewind());
      [wanted, latest.id] = [null, 0];
      return [fail(panic.cause)];
    }
    for (const output of heard) {
      output.output === "message" && postMessage({ screen: screen.id, message: output.message });
    }
    return heard.filter(({ output }) => output !== "message");
  };
  const taking = turns.then(take);
  turns = taking.catch(() => {});
  return taking;
}

/**
 * Ends the screen after a fault of ours, or when the memory has run out.
 * @param {string} fault
 * @returns {Output}
 */
function fail(fault) {
  const cause = `That could not be worked out, but your work is kept (${fault}).`;
  postMessage({ screen: screen.id, message: { type: "ended", message: cause } });
  return { output: "refusal", cause };
}

function refresh() {
  turn({ call: "refresh" }, { usesStore: !screen.isMap });
}

/** Keeps the search running that the screen wants. */
async function follow() {
  clearTimeout(timers.stop);
  if (latest.searcher && latest.id !== wanted) {
    const left = Math.max(latest.began + GRACE_MS - performance.now(), LEAST_GRACE_MS);
    timers.stop = setTimeout(() => latest.searcher?.stop(), left);
  }
  if (latest.searcher || wanted === null || wanted === latest.id) {
    return;
  }
  const [id, [job]] = [wanted, callCore({ call: "take_job" })];
  const { searcher } = cores[screen.isMap ? "maps" : "games"] ?? {};
  if (job?.output === "job" && searcher) {
    const { id: screenId } = screen;
    latest = { id, began: performance.now(), searcher };
    const options = {
      usesStore: !screen.isMap,
      isDue: () => id === wanted && screenId === screen.id,
    };
    const failure = await searcher.run(job, (outcome) => turn({ call: "found", outcome }, options));
    latest.searcher = null;
    failure && id === wanted && fail(failure);
    follow();
  }
}

/** @param {string} game Has one more game reviewed for its player's weaknesses. */
async function reviewNext(game) {
  const [job] = await turn({ call: "next_review", game });
  if (job?.output === "job" && cores.games) {
    reviewer ??= new Searcher(cores.games.module);
    const failure = await reviewer.run(job, (outcome) => turn({ call: "reviewed", outcome }));
    if (failure) {
      throw new Error(failure);
    }
  }
}

tabs.onmessage = () => screen.isMap || refresh();
self.onmessage = async ({ data: { id, call } }) => {
  const { body, message } = call;
  const request = message?.request;
  // Looking around and dragging store nothing, and must keep up with the screen.
  const usesStore = request?.ask !== "look" && request?.input?.act !== "point";
  try {
    if (body?.review) {
      reviews = reviews.catch(() => {}).then(() => reviewNext(body.game));
      await reviews;
      body.review = false;
    }
    const [output] = await turn(call, { usesStore });
    postMessage({ id, output });
  } catch (error) {
    const cause = `The program did not load, or stopped (${error}).`;
    postMessage({ id, output: { output: "refusal", cause } });
  }
};
