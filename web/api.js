// The owner's requests.

import { sessionKey } from "./auth.js";
import { fetchJson } from "./http.js";

/**
 * Makes a request as the owner, and gives its answer.
 * @template Answer
 * @param {string} path
 * @param {{method?: string, body?: object}} options
 * @returns {Promise<Answer>}
 */
export async function request(path, options = {}) {
  return fetchJson(path, { ...options, key: await sessionKey() });
}
