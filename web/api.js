// The page's transport to `gridwright serve`. On the static site, `site/api.js` takes its place.

/** @import { Request } from "./wire.js" */
import { sessionKey } from "./auth.js";
import { fetchJson } from "./http.js";

export { isOwner } from "./auth.js";
export { Socket } from "./socket.js";

/** @type {boolean} */
export const HAS_SERVER = true;

/**
 * Makes a request as the owner, and gives its answer.
 * @template Answer
 * @param {Request} body
 * @returns {Promise<Answer>}
 */
export async function request(body) {
  return fetchJson("api", { body, key: await sessionKey() });
}
