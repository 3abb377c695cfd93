// Sends an editor's requests one at a time, so that a fast drag never builds up a queue.

/** @import { MapRequest } from "../wire.js" */
/** @import { Answer } from "../socket.js" */

/** A drag waits this long for the route of its last step, and then goes on without it. */
const ROUTE_PATIENCE_MS = 80;

/** @param {MapRequest | undefined} request */
function isPoint(request) {
  return request?.ask === "edit" && request.input.act === "point";
}

export class Outbox {
  /** @type {{request: MapRequest, resolve: (answer: Answer | null) => void}[]} */
  #waiting = [];
  #isSending = false;
  /** Ends the wait for a route. */
  #goOn = () => {};
  #awaitsRoute = false;
  #send;

  /** @param {(request: MapRequest) => Promise<Answer>} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {boolean} awaitsRoute Whether something is being dragged whose route is not there yet. */
  set awaitsRoute(awaitsRoute) {
    this.#awaitsRoute = awaitsRoute;
    awaitsRoute || this.#goOn();
  }

  /**
   * Gives the answer, or null for a move of the pointer that a later one replaced.
   * @param {MapRequest} request
   * @returns {Promise<Answer | null>}
   */
  add(request) {
    if (isPoint(request) && isPoint(this.#waiting.at(-1)?.request)) {
      this.#waiting.pop()?.resolve(null);
    }
    return new Promise((resolve) => {
      this.#waiting.push({ request, resolve });
      this.#isSending || this.#sendAll();
    });
  }

  async #sendAll() {
    this.#isSending = true;
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      next.resolve(await this.#send(next.request));
      if (isPoint(next.request) && this.#awaitsRoute) {
        await new Promise((resolve) => {
          this.#goOn = () => resolve(null);
          setTimeout(resolve, ROUTE_PATIENCE_MS);
        });
      }
    }
    this.#isSending = false;
  }
}
