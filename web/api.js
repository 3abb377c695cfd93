// This browser's secrets, and its requests to the server.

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

/** The owner's secret, if this browser has opened the owner's link. */
export function ownerSecret() {
  return localStorage.getItem("owner");
}

/**
 * Keeps the secret of an owner's link, if the server knows it. So a wrong link that somebody sends
 * cannot take the place of the right one.
 * @param {string} secret
 */
export async function signIn(secret) {
  await request("api/owner", { secret });
  localStorage.setItem("owner", secret);
}

/**
 * The secret by which a friend game knows this browser. It is made here and kept before it is first
 * sent, so a seat is not lost even if the server's answer is.
 * @param {string} invitation
 */
export function seatSecret(invitation) {
  const name = `seat:${invitation}`;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const secret = localStorage.getItem(name) ?? fresh;
  localStorage.setItem(name, secret);
  return secret;
}

/** @returns {never} */
function noAnswer() {
  throw new Error("The server does not answer. Is gridwright serve still running?");
}

/**
 * Makes a request, and gives its answer. A file is sent as it is, and any other body as JSON.
 * @template Answer
 * @param {string} path
 * @param {{method?: string, body?: object, secret?: string | null}} options
 * @returns {Promise<Answer>}
 */
export async function request(path, { body, method, secret = ownerSecret() } = {}) {
  const response = await fetch(path, {
    method: method ?? (body ? "POST" : "GET"),
    headers: { authorization: `Bearer ${secret}`, "content-type": "application/json" },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(noAnswer);
  // What is not JSON comes from a proxy that cannot reach the server, whatever its status.
  const answer = await response.json().catch(noAnswer);
  if (!response.ok) {
    throw new Refusal(response.status, answer.error);
  }
  return answer;
}
