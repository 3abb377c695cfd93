// The buttons that the server offers, and its questions.

/** @import { Action, Command, View } from "../wire.js" */
import { discIcon } from "../board/art.js";
import { html, region } from "../dom.js";
import { icon } from "../icons.js";
import { ask } from "../notices.js";

/** @typedef {(command: Command) => void} Send */

/**
 * Does what a button or its key stands for.
 * @param {Action} action
 * @param {Send} send
 */
export async function trigger(action, send) {
  if (action.confirm === null || (await ask(action.confirm, action.label))) {
    send(action.send);
  }
}

/**
 * @param {Action} action
 * @param {Send} send
 */
function button(action, send) {
  const { label, key, enabled, primary, pressed } = action;
  return html(
    "button",
    {
      class: primary && "primary",
      "data-key": label,
      // Unlike `disabled`, this lets a button keep the keyboard's focus.
      "aria-disabled": !enabled && "true",
      "aria-pressed": pressed !== null && String(pressed),
      "aria-keyshortcuts": key,
      title: key && `${label} (${key.replace("Arrow", "")})`,
      click: () => enabled && trigger(action, send),
    },
    action.icon.startsWith("disc-")
      ? discIcon(action.icon === "disc-1" ? 1 : 2)
      : icon(action.icon),
    html("span", {}, label),
  );
}

/**
 * @param {string} kind The panel's class.
 * @param {Send} send
 */
export function actionsPanel(kind, send) {
  return region(html("div", { class: kind }), (/** @type {Action[]} */ actions) =>
    actions.map((action) => button(action, send)),
  );
}

/** @param {Send} send */
export function questionPanel(send) {
  return region(
    html("section", { class: "card question", role: "alert" }),
    (/** @type {NonNullable<View["question"]>} */ { text, actions }) => [
      html("p", {}, text),
      html("div", { class: "buttons" }, ...actions.map((action) => button(action, send))),
    ],
  );
}
