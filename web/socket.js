// The connection to one board. It comes back by itself, and no command is lost without a word.

/** @import { ClientMessage, ServerMessage } from "./wire.js" */
import { sessionKey } from "./auth.js";
import { fetchJson, Refusal } from "./http.js";

/** The server sends something every five seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 12000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;
/** After this many failed WebSockets to a server that answers, something in between blocks them. */
const BLOCKED_AFTER = 3;
const BLOCKED =
  "The server answers, but a proxy or firewall on the way does not pass WebSockets, which games need.";
/** These are sent again after a reconnection. The server carries each out only once. */
const RESENT = ["play", "resign", "join"];

/** @typedef {Extract<ServerMessage, {type: "done" | "refused"}>} Answer */

/** @type {Answer} */
const OFFLINE = { type: "refused", message: "There is no connection just now, so try that again." };

/**
 * @typedef {object} Listener
 * @property {(message: ServerMessage) => void} message Hears all but the answers to commands.
 * @property {(reason: string) => void} lost The connection is down, and is being tried again.
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{message: ClientMessage, resolve: (answer: Answer) => void}[]} */
  #unanswered = [];
  #failures = 0;
  #blocked = 0;
  #timer = 0;
  /** Counts the tries to connect, so that a late step of an earlier one is dropped. */
  #attempt = 0;
  #ended = new AbortController();
  #address;
  #invitation;
  #listener;

  /**
   * @param {() => string} address Such as `table/NAME`. It is asked for at each connection.
   * @param {Listener} listener
   * @param {AbortSignal} closed Ends the connection for good.
   */
  constructor(address, listener, closed) {
    this.#address = address;
    this.#invitation = address().match(/^friend\/([0-9a-f]{32})\b/)?.[1];
    this.#listener = listener;
    const { signal } = this.#ended;
    const wake = () => this.#socket === null && this.#connect();
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#retry(), { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    closed.addEventListener("abort", () => this.#end());
    this.#connect();
  }

  get #path() {
    return `api/boards/${this.#address()}`;
  }

  /** The names of the commands that the server has not answered yet. */
  get waiting() {
    return this.#unanswered.map(({ message }) => message.do).filter((name) => name !== "refresh");
  }

  /**
   * Sends a command, and gives its answer.
   * @param {ClientMessage} message
   * @returns {Promise<Answer>}
   */
  async send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
    } else if (!RESENT.includes(message.do)) {
      return OFFLINE;
    }
    return new Promise((resolve) => this.#unanswered.push({ message, resolve }));
  }

  async #connect() {
    const attempt = this.#drop();
    this.#expectMessage();
    const key = await sessionKey(this.#invitation).catch(() => undefined);
    if (attempt !== this.#attempt) {
      return;
    }
    if (key === undefined) {
      return this.#retry();
    }
    const url = new URL(this.#path, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url, key ? ["gridwright", key] : ["gridwright"]);
    this.#socket = socket;
    socket.onopen = () => {
      for (const { message } of this.#unanswered) {
        socket.send(JSON.stringify(message));
      }
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    [this.#failures, this.#blocked] = [0, 0];
    this.#expectMessage();
    if (message.type === "done" || message.type === "refused") {
      return this.#unanswered.shift()?.resolve(message);
    }
    if (message.type === "ended") {
      this.#end();
    }
    this.#listener.message(message);
  }

  #expectMessage() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  /** A browser hides why a WebSocket was refused, so this asks again with a plain request. */
  async #retry() {
    const attempt = this.#drop();
    this.#unanswered = this.#unanswered.filter(
      ({ message, resolve }) => RESENT.includes(message.do) || resolve(OFFLINE),
    );
    if (this.#failures === 0) {
      this.#listener.lost("Reconnecting…");
    }
    this.#timer = setTimeout(() => this.#connect(), SILENCE_MS);
    const error = await sessionKey(this.#invitation)
      .then((key) => fetchJson(this.#path, { key }))
      .catch((error) => error);
    if (attempt !== this.#attempt) {
      return;
    }
    if (error instanceof Refusal && error.status < 500) {
      return this.#receive({ type: "ended", message: error.message });
    }
    this.#blocked = error ? 0 : this.#blocked + 1;
    const reason = this.#blocked >= BLOCKED_AFTER ? BLOCKED : "Reconnecting…";
    this.#listener.lost(error instanceof Refusal ? error.message : reason);
    clearTimeout(this.#timer);
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#timer = setTimeout(() => this.#connect(), wait);
  }

  #end() {
    this.#ended.abort();
    this.#drop();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
      this.#socket = null;
    }
    return ++this.#attempt;
  }
}
