// The connection to one table on the server. It comes back by itself, and so does an unconfirmed play.

/** @import { Command, News } from "./wire.js" */
import { seatToken, sessionKey } from "./auth.js";
import { fetchJson, Refusal } from "./http.js";

/** The server sends something every five seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 12000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

/**
 * @typedef {object} Listener
 * @property {(news: News) => void} news
 * @property {(reason: string) => void} lost The connection is down, and is being tried again.
 * @property {(reason: string) => void} refused The server will never let this browser in.
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Command | null} */
  #unconfirmed = null;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #path;
  #invitation;
  /** Counts the tries to connect, so that a late step of an earlier one is dropped. */
  #attempt = 0;
  #listener;
  #closed;

  /**
   * @param {string} table Such as `table/ID`, or `friend/INVITATION`.
   * @param {Listener} listener
   * @param {AbortSignal} closed Ends the connection for good.
   */
  constructor(table, listener, closed) {
    const [kind, invitation = ""] = table.split("/");
    this.#invitation = kind === "friend" ? invitation : undefined;
    this.#path = `api/tables/${table}`;
    this.#listener = listener;
    this.#closed = closed;
    const wake = () => this.#socket === null && this.#connect();
    addEventListener("online", wake, { signal: closed });
    addEventListener("offline", () => this.#retry(), { signal: closed });
    document.addEventListener("visibilitychange", wake, { signal: closed });
    closed.addEventListener("abort", () => this.#drop());
    this.#connect();
  }

  /** Whether a play has been sent that the server has neither made nor refused. */
  get waiting() {
    return this.#unconfirmed !== null;
  }

  /**
   * Sends a command, and tells whether it went. A play always goes: it is sent again after each
   * reconnection until it is answered, and the server makes it once.
   * @param {Command} command
   */
  send(command) {
    if (command.do === "play") {
      this.#unconfirmed = command;
    }
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) {
      const seat = command.do === "join" ? seatToken(this.#invitation ?? "") : undefined;
      this.#socket?.send(JSON.stringify({ ...command, seat }));
    }
    return open || command.do === "play";
  }

  async #connect() {
    const attempt = this.#drop();
    this.#expectNews();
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
    socket.onopen = () => this.#unconfirmed && this.send(this.#unconfirmed);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
  }

  /** @param {News} news */
  #receive(news) {
    this.#retryMs = FIRST_RETRY_MS;
    this.#expectNews();
    if (news.type === "made" || news.type === "refused") {
      this.#unconfirmed = null;
    }
    this.#listener.news(news);
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  /** A browser hides why a WebSocket was refused, so this asks again with a plain request. */
  async #retry() {
    this.#drop();
    this.#listener.lost("Reconnecting…");
    this.#timer = setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    const error = await sessionKey(this.#invitation)
      .then((key) => fetchJson(this.#path, { key }))
      .catch((error) => error);
    if (this.#closed.aborted || !(error instanceof Refusal)) {
      return;
    }
    if (error.status < 500) {
      this.#drop();
      this.#listener.refused(error.message);
    } else if (error.status === 503) {
      this.#listener.lost(error.message);
    }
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
