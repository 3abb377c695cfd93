// The owner's requests. This file and `socket.js` are the page's transport.

/** @import { Request } from "./wire.js" */
import { sessionKey } from "./auth.js";
import { fetchJson } from "./http.js";

/**
 * Makes a request as the owner, and gives its answer.
 * @template Answer
 * @param {Request} body
 * @returns {Promise<Answer>}
 */
export async function request(body) {
  return fetchJson("api", { body, key: await sessionKey() });
}
