// Plain requests to the server.

/** The server's refusal of a request. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @returns {never} */
export function noAnswer() {
  throw new Error("The server does not answer. Is gridwright serve still running?");
}

/**
 * Makes a request, and gives its answer. Both are JSON.
 * @template Answer
 * @param {string} path
 * @param {{method?: string, body?: object, key?: string | null}} options
 * @returns {Promise<Answer>}
 */
export async function fetchJson(path, { body, method, key = null }) {
  const response = await fetch(path, {
    method: method ?? (body ? "POST" : "GET"),
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: body && JSON.stringify(body),
  }).catch(noAnswer);
  // What is not JSON comes from a proxy that cannot reach the server, whatever its status.
  const answer = await response.json().catch(noAnswer);
  if (!response.ok) {
    throw typeof answer?.error === "string"
      ? new Refusal(response.status, answer.error)
      : noAnswer();
  }
  return answer;
}
