// The browsers that the owner has signed in, each of which can be signed out.

import { forgetToken, sessionKey } from "../auth.js";
import { html } from "../dom.js";
import { fetchJson } from "../http.js";
import { ask } from "../notices.js";

/** @typedef {{id: string, name: string, since: string, current: boolean}} SignedIn */

/** @param {SignedIn} browser */
function row({ id, name, since, current }) {
  const date = new Date(since).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const signOut = async () => {
    const question = current
      ? "Sign this browser out? It will need the printed link again."
      : `Sign out ${name}? The printed link stops working too, until the server starts again.`;
    if (await ask(question, "Sign out")) {
      await fetchJson(`api/browsers/${id}`, { method: "DELETE", key: await sessionKey() });
      if (current) {
        forgetToken();
      }
      location.reload();
    }
  };
  const about = [
    html("b", {}, current ? `${name} (this one)` : name),
    html("span", { class: "muted" }, date),
  ];
  return html(
    "li",
    { class: "entry" },
    html("span", { class: "about stacked" }, ...about),
    html("button", { click: signOut }, "Sign out"),
  );
}

export async function browsersScreen() {
  /** @type {SignedIn[]} */
  const browsers = await fetchJson("api/browsers", { key: await sessionKey() });
  return html(
    "div",
    { class: "history stack" },
    html("h1", {}, "Signed-in browsers"),
    html("p", {}, "Each of these opens your history without a link, also after a restart."),
    html("ul", { class: "card entries" }, ...browsers.map(row)),
  );
}
