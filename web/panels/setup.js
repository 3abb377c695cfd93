// Chooses the game and its rules. The server checks them and puts them in words.

/** @import { Lobby, Preview, Setup } from "../wire.js" */
import { request } from "../api.js";
import { discIcon } from "../board/art.js";
import { html } from "../dom.js";

/**
 * A row of choices, of which this browser remembers the last.
 * @param {string} label
 * @param {{id: string, name: string}[]} choices
 */
export function segments(label, choices) {
  const kept = choices.find(({ id }) => id === localStorage.getItem(label)) ?? choices[0];
  const radios = choices.map(({ id }) =>
    html("input", {
      type: "radio",
      name: label,
      value: id,
      checked: id === kept?.id,
      change: () => localStorage.setItem(label, id),
    }),
  );
  const labels = choices.map(({ name }, index) => html("label", {}, radios[index], name));
  return {
    element: html("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...labels),
    value: () => radios.find((radio) => radio.checked)?.value ?? "",
  };
}

/**
 * A field's value as a whole number. The server says which sizes it allows.
 * @param {HTMLInputElement} field
 */
function whole(field) {
  return Math.max(0, Math.min(Math.trunc(Number(field.value)), Number(field.max)));
}

/**
 * @param {Lobby} lobby
 * @param {(preview: Preview) => void} changed Hears of each set of rules that the server allows.
 */
export async function setupPanel(lobby, changed) {
  const game = segments("Game", lobby.games);
  const number = (/** @type {number | null} */ value) =>
    html("input", { type: "number", inputmode: "numeric", min: 1, max: 999, value });
  const [rows, cols, win] = [number(6), number(7), number(null)];
  const boxes = lobby.specials.map(({ name }) =>
    html("input", { type: "checkbox", value: name, checked: true }),
  );
  const lineField = html("label", {}, "Line", win);
  const specialsField = html(
    "div",
    { class: "specials", role: "group", "aria-label": "Special discs" },
    ...lobby.specials.map(({ label, name, effect }, index) =>
      html("label", { title: effect }, boxes[index], discIcon(1, name), label),
    ),
  );
  const sizes = [html("label", {}, "Rows", rows), html("label", {}, "Columns", cols), lineField];
  const goal = html("p", { class: "goal", "aria-live": "polite" });
  const adjustable = () =>
    lobby.games.some(({ id, adjustable }) => id === game.value() && adjustable);

  /** @returns {Setup} */
  const value = () => ({
    game: game.value(),
    rows: whole(rows),
    cols: whole(cols),
    win: adjustable() && win.value ? whole(win) : null,
    specials: boxes.filter((box) => box.checked && adjustable()).map((box) => box.value),
  });

  const check = async () => {
    const asked = value();
    lineField.hidden = !adjustable();
    specialsField.hidden = !adjustable();
    /** @type {Preview | Error} */
    const answer = await request("api/rules", { body: asked }).catch((error) => error);
    if (JSON.stringify(asked) !== JSON.stringify(value())) {
      return;
    }
    goal.classList.toggle("bad", answer instanceof Error || answer.warning !== null);
    if (answer instanceof Error) {
      goal.textContent = answer.message;
    } else {
      goal.textContent = answer.warning ?? answer.goal;
      win.placeholder = String(answer.win);
      changed(answer);
    }
  };

  const element = html(
    "section",
    { class: "setup", input: check },
    game.element,
    goal,
    html(
      "details",
      {},
      html("summary", {}, "Change the rules"),
      html("div", { class: "sizes" }, ...sizes),
      specialsField,
    ),
  );
  await check();
  return { element, value };
}
