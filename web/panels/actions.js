// The buttons that the server offers, and its questions.

/** @import { Action, Command } from "../wire.js" */
import { discIcon } from "../board/art.js";
import { html, region } from "../dom.js";
import { icon } from "../icons.js";
import { ask } from "../notices.js";

/** @typedef {(command: Command) => Promise<string | null>} Send Gives the reason for a refusal. */

/**
 * The icon of each command, and its key as the browser names it.
 * @type {Partial<Record<Command["do"], [icon: string, key?: string]>>}
 */
const LOOKS = {
  analyze: ["analysis"],
  back: ["back", "ArrowLeft"],
  better_line: ["hint"],
  brush: ["close"],
  cancel: ["back"],
  clear: ["trash"],
  delete: ["trash"],
  download: ["download"],
  edit: ["edit"],
  end: ["end", "End"],
  forward: ["forward", "ArrowRight"],
  free_seat: ["people"],
  hint: ["hint", "h"],
  leave: ["back"],
  lesson: ["lesson", "l"],
  next: ["end", "n"],
  next_mistake: ["forward", "n"],
  play_best: ["hint"],
  play_on: ["computer"],
  practise: ["puzzle"],
  previous_mistake: ["back", "p"],
  reason_line: ["play", "w"],
  redo: ["redo", "r"],
  rematch: ["rematch", "n"],
  resign: ["flag"],
  retry: ["rematch", "t"],
  review: ["review"],
  solution: ["check", "s"],
  start: ["start", "Home"],
  swap_turn: ["rematch"],
  undo: ["undo", "u"],
  values: ["values", "v"],
};
const REPEATED = [
  "back",
  "forward",
  "undo",
  "redo",
  "previous_mistake",
  "next_mistake",
  "reason_line",
];

/** @param {Action} action */
export function keyOf({ command }) {
  return LOOKS[command.do]?.[1];
}

/**
 * Whether an action is meant to be done several times in a row.
 * @param {Action} action
 */
export function repeats({ command }) {
  return REPEATED.includes(command.do);
}

/** @param {Command} command */
function picture(command) {
  if (command.do === "brush" && command.side !== null) {
    return discIcon(command.side);
  }
  if (command.do === "offer") {
    return icon(command.offer === "rematch" ? "rematch" : "undo");
  }
  const declines = command.do === "answer" && !command.agrees;
  return icon(declines ? "close" : (LOOKS[command.do]?.[0] ?? "check"));
}

/**
 * Does what a button or its key stands for.
 * @param {Action} action
 * @param {Send} send
 */
export async function trigger(action, send) {
  if (action.confirm === null || (await ask(action.confirm, action.label))) {
    send(action.command);
  }
}

/**
 * @param {Action} action
 * @param {Send} send
 */
function button(action, send, showsLabel = true) {
  const { label, enabled, primary, pressed } = action;
  const key = keyOf(action);
  return html(
    "button",
    {
      class: primary && "primary",
      "data-key": label,
      "data-repeat": repeats(action) && label,
      // Unlike `disabled`, this lets a button keep the keyboard's focus.
      "aria-disabled": !enabled && "true",
      "aria-pressed": pressed !== null && String(pressed),
      "aria-keyshortcuts": key,
      title: key && `${label} (${key.replace("Arrow", "")})`,
      click: () => enabled && trigger(action, send),
    },
    picture(action.command),
    html("span", { class: !showsLabel && "unseen" }, label),
  );
}

/**
 * @param {string} kind The panel's class.
 * @param {Send} send
 */
export function actionsPanel(kind, send) {
  return region(html("div", { class: kind }), (/** @type {Action[]} */ actions) =>
    actions.map((action) => button(action, send, kind !== "steps")),
  );
}

/** @param {Send} send */
export function questionPanel(send) {
  return region(
    html("section", { class: "card question stack", role: "alert" }),
    (/** @type {[string, Action[]]} */ [text, actions]) => [
      html("b", {}, text),
      html("div", { class: "buttons" }, ...actions.map((action) => button(action, send))),
    ],
  );
}
