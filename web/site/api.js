// The page's transport on the static site, where a worker takes the place of the server.

/** @import { ClientMessage, Request, ServerMessage } from "../wire.js" */
/** @import { Answer, Listener } from "../socket.js" */
/** @import { Call, Output } from "./module.js" */
import { html } from "../dom.js";
import { download } from "../files.js";
import { Refusal } from "../http.js";
import { recall, remember } from "../preferences.js";

export const HAS_SERVER = false;
const REFUSED = "This browser refuses to store, so your work lasts only while this tab is open.";

const worker = new Worker(new URL("core-worker.js", import.meta.url), { type: "module" });
/** @type {Map<number, (output: Output | undefined) => void>} */
const calls = new Map();
let lastId = 0;
/** @type {{id: number, receive: (message: ServerMessage) => void} | null} */
let screen = null;
let storage = { isRefused: false, hasWritten: false, holdsWork: false };
/** @type {Output | null} */
let breakdown = null;
let isRegistered = false;

const keep = async () => download("gridwright-history.json", await request({ ask: "export" }));
const warning = html(
  "aside",
  { class: "unstored", role: "alert", hidden: true },
  REFUSED,
  html("button", { click: keep }, "Download it"),
);
document.body.prepend(warning);

worker.onmessage = ({ data }) => {
  if (data.storage) {
    storage = data.storage;
    warning.hidden = !storage.isRefused;
  } else if (data.message) {
    data.screen === screen?.id && screen?.receive(data.message);
  } else {
    calls.get(data.id)?.(data.output);
    calls.delete(data.id);
  }
};
worker.onerror = () => {
  breakdown = { output: "refusal", cause: "The program did not load. Is the connection down?" };
  for (const resolve of calls.values()) {
    resolve(breakdown);
  }
};
addEventListener(
  "beforeunload",
  (event) => storage.isRefused && storage.holdsWork && event.preventDefault(),
);
// Closing stops the clocks. A worker that is frozen in the browser's cache of pages could hold the
// database for good, so it ends instead, and a page that comes back from there starts afresh.
addEventListener("pagehide", ({ persisted }) =>
  persisted ? worker.terminate() : call({ call: "close" }),
);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/**
 * Gives the answer, if the call has one.
 * @param {Call} body
 */
async function call(body) {
  /** @type {Output | undefined} */
  const output = await new Promise((resolve) => {
    calls.set(++lastId, resolve);
    breakdown ? resolve(breakdown) : worker.postMessage({ id: lastId, call: body });
  });
  // The offline copy waits for an answer, so that it takes nothing from the first screen.
  isRegistered || navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  isRegistered = true;
  if (output?.output === "refusal") {
    throw new Refusal(400, output.cause);
  }
  return output?.output === "answer" ? output.answer : undefined;
}

/** Notes that there is a history now, and asks the browser not to drop it when space runs short. */
function beginHistory() {
  if (recall("has history") === null) {
    remember("has history", "yes");
    navigator.storage?.persist?.();
  }
}

export function isOwner() {
  return true;
}

/**
 * Makes a request, and gives its answer.
 * @template Answer
 * @param {Request} body
 * @returns {Promise<Answer>}
 */
export async function request(body) {
  // A first visitor's home screen was worked out when the site was built, so it need not wait.
  if (body.ask === "lobby" && lastId === 0 && recall("has history") === null) {
    return (await fetch(new URL("lobby.json", import.meta.url))).json();
  }
  const answer = await call({ call: "request", body });
  if (["start", "upload", "import", "learn", "linked"].includes(body.ask)) {
    beginHistory();
  }
  return /** @type {Answer} */ (answer);
}

/** The connection to one screen. It has the members of the one in `../socket.js`. */
export class Socket {
  /** @type {{name: string, resolve: (answer: Answer) => void}[]} */
  #unanswered = [];
  #listener;

  /**
   * @param {() => string} address
   * @param {Listener} listener
   * @param {AbortSignal} closed
   */
  constructor(address, listener, closed) {
    this.#listener = listener;
    const own = {
      id: ++lastId,
      receive: (/** @type {ServerMessage} */ message) => this.#receive(message),
    };
    screen = own;
    call({ call: "open", address: address(), screen: own.id }).catch(({ message }) =>
      listener.message({ type: "ended", message }),
    );
    closed.addEventListener("abort", () => {
      screen = null;
      call({ call: "close" }).catch(() => {});
    });
  }

  /** The names of the commands that have no answer yet. */
  get waiting() {
    return this.#unanswered.map(({ name }) => name).filter((name) => name !== "refresh");
  }

  /**
   * Sends a command, and gives its answer.
   * @param {ClientMessage} message
   * @returns {Promise<Answer>}
   */
  send(message) {
    if (message.do === "map" && message.request.ask !== "look" && storage.hasWritten) {
      beginHistory();
    }
    call({ call: "command", message }).catch(({ message }) =>
      this.#receive({ type: "refused", message }),
    );
    return new Promise((resolve) => this.#unanswered.push({ name: message.do, resolve }));
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "done" || message.type === "refused") {
      this.#unanswered.shift()?.resolve(message);
    } else {
      this.#listener.message(message);
    }
  }
}
