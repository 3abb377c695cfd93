// This browser's tokens, and the session keys that stand for them. `src/server/auth.rs` has the scheme.

import { hex, hmac } from "./hmac.js";
import { fetchJson, noAnswer, Refusal } from "./http.js";

const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];

function randomSecret() {
  return hex(crypto.getRandomValues(new Uint8Array(16)));
}

/** A name by which the owner can tell this browser from their others. */
function browserName() {
  const mentions = (/** @type {string} */ word) => navigator.userAgent.includes(word);
  const browser = Object.entries(BROWSERS).find(([word]) => mentions(word))?.[1];
  return [browser ?? "A browser", SYSTEMS.find(mentions)].filter(Boolean).join(" on ");
}

/**
 * Has the server show that it knows a token, and only then gives the session key for it. It gives
 * null if there is no token, or if the server says that it does not know it.
 * @param {string | null} token
 * @param {string} [invitation] The friend game in which the token holds a seat.
 */
async function authenticate(token, invitation) {
  if (token === null) {
    return null;
  }
  const sign = (/** @type {string} */ message) => hmac(token, message).slice(0, 32);
  const nonce = randomSecret();
  try {
    /** @type {{run: string, proof: string}} */
    const { run, proof } = await fetchJson("api/challenge", {
      body: { id: sign("id"), nonce, invitation },
    });
    const isOurs = proof === sign(`proof ${run} ${location.origin} ${nonce}`);
    return isOurs ? sign(`session ${run} ${location.origin}`) : noAnswer();
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) {
      return null;
    }
    throw error;
  }
}

/** Whether this browser has signed in with the owner's link. */
export function isOwner() {
  return localStorage.getItem("token") !== null;
}

/**
 * The session key for one request: the owner's, or else that of this browser's seat in a game.
 * @param {string} [invitation]
 */
export async function sessionKey(invitation) {
  const seat = invitation ? localStorage.getItem(`seat:${invitation}`) : null;
  return (await authenticate(localStorage.getItem("token"))) ?? authenticate(seat, invitation);
}

/**
 * Exchanges the printed link for a token, unless this browser has one that works.
 * @param {string} link
 */
export async function signIn(link) {
  if ((await sessionKey()) === null) {
    const body = { link, name: browserName() };
    localStorage.setItem("token", await fetchJson("api/sign-in", { body }));
  }
}

export function forgetToken() {
  localStorage.removeItem("token");
}

/**
 * The token with which this browser takes a seat. It is kept before it is sent, so the seat is not
 * lost even if the server's answer is.
 * @param {string} invitation
 */
export function seatToken(invitation) {
  const name = `seat:${invitation}`;
  const token = localStorage.getItem(name) ?? randomSecret();
  localStorage.setItem(name, token);
  return token;
}
