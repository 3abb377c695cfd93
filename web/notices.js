// What is said over a screen: brief messages, questions, and announcements for screen readers.

import { byId, fill, html } from "./dom.js";

const TOAST_MS = 5000;
const ANNOUNCEMENTS_KEPT = 12;

let toastTimer = 0;

/**
 * Shows a message for a few seconds.
 * @param {unknown} message A sentence or an error.
 */
export function toast(message) {
  const text = message instanceof Error ? message.message : String(message);
  fill(byId("toast"), html("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  fill(byId("toast"));
}

/**
 * Has a screen reader say a sentence.
 * @param {string} sentence
 */
export function announce(sentence) {
  const log = byId("announcer");
  log.append(html("p", {}, sentence));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) {
    log.firstElementChild?.remove();
  }
}

/**
 * Asks a question in a dialog, and tells whether the answer was yes.
 * @param {string} question
 * @param {string} yes The label of the button that agrees.
 * @param {HTMLElement} [field] Something to fill in.
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, field) {
  const dialog = html("dialog", { class: "card", "aria-label": question });
  const buttons = html(
    "div",
    { class: "buttons" },
    // Enter in a field presses the form's first submit button, which must not be this one.
    html("button", { type: "button", click: () => dialog.close("no") }, "Cancel"),
    html("button", { value: "yes", class: "primary" }, yes),
  );
  dialog.append(
    html("form", { method: "dialog", class: "stack" }, html("h2", {}, question), field, buttons),
  );
  byId("screen").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/**
 * Copies a field's text. Browsers offer the newer clipboard interface only over HTTPS and loopback.
 * @param {HTMLInputElement} field
 */
export function copy(field) {
  field.select();
  toast(document.execCommand("copy") ? "Copied." : "The text is selected, ready for you to copy.");
}

/**
 * A screen that holds only a message.
 * @param {string} title
 * @param {string} text
 */
export function messageCard(title, text) {
  return html(
    "section",
    { class: "card message stack" },
    html("h1", {}, title),
    html("p", {}, text),
  );
}

/**
 * A screen that says what went wrong, and offers to load the address again.
 * @param {string} title
 * @param {string} text
 */
export function failureCard(title, text) {
  const card = messageCard(title, text);
  card.append(html("button", { class: "primary", click: () => location.reload() }, "Try again"));
  return card;
}
