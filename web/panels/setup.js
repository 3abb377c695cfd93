// The form for a new game. The server checks its settings, remembers them and puts them in words.

/** @import { Choice, First, GameChoice, Lobby, Preview, Settings } from "../wire.js" */
import { request } from "../api.js";
import { discIcon } from "../board/art.js";
import { html } from "../dom.js";

const FIRST = [
  { id: "me", name: "I start" },
  { id: "opponent", name: "They start" },
  { id: "random", name: "Toss a coin" },
];
const NO_CLOCK = { id: "", name: "No clock", description: "" };

/**
 * A row of choices.
 * @param {string} label
 * @param {{id: string, name: string}[]} choices
 * @param {string | null} chosen
 */
export function segments(label, choices, chosen) {
  const kept = choices.find(({ id }) => id === chosen) ?? choices[0];
  const radios = choices.map(({ id }) =>
    html("input", { type: "radio", name: label, value: id, checked: id === kept?.id }),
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
 * The fields for one game, as they were last left.
 * @param {Lobby} lobby
 * @param {GameChoice} game
 */
export function setupForm(lobby, { adjustable, settings }) {
  const { rules } = settings;
  const number = (/** @type {number | null} */ value) =>
    html("input", { type: "number", inputmode: "numeric", min: 1, max: 999, value });
  const [rows, cols, win] = [number(rules.rows), number(rules.cols), number(rules.win)];
  const specials = adjustable ? lobby.specials : [];
  const boxes = specials.map(({ name }) =>
    html("input", { type: "checkbox", value: name, checked: rules.specials.includes(name) }),
  );
  // A size brings its usual line with it, as on the command line.
  for (const size of [rows, cols]) {
    size.addEventListener("input", () => Object.assign(win, { value: "" }));
  }
  const first = segments("Who starts", FIRST, settings.first);
  const clock = segments("Clock", [NO_CLOCK, ...lobby.clocks], settings.clock);
  const option = (/** @type {Choice} */ { id, name }) =>
    html("option", { value: id, selected: id === settings.level }, name);
  const level = html("select", { "aria-describedby": "manner" }, ...lobby.levels.map(option));
  const manner = html("span", { id: "manner", class: "remark muted" });
  const timing = html("span", { class: "remark muted" });
  const goal = html("p", { class: "goal muted", "aria-live": "polite" });

  /** @returns {Settings} */
  const value = () => ({
    ...settings,
    rules: {
      game: rules.game,
      rows: whole(rows),
      cols: whole(cols),
      win: adjustable && win.value ? whole(win) : null,
      specials: boxes.filter((box) => box.checked).map((box) => box.value),
    },
    level: level.value,
    first: /** @type {First} */ (first.value()),
    clock: clock.value() || null,
  });

  const check = async () => {
    const asked = value();
    manner.textContent = lobby.levels[level.selectedIndex]?.description ?? "";
    timing.textContent = lobby.clocks.find(({ id }) => id === asked.clock)?.description ?? "";
    /** @type {Preview | Error} */
    const answer = await request({ ask: "configure", settings: asked }).catch((error) => error);
    if (JSON.stringify(asked) !== JSON.stringify(value())) {
      return;
    }
    goal.classList.toggle("bad", answer instanceof Error || answer.warning !== null);
    goal.textContent = answer instanceof Error ? answer.message : (answer.warning ?? answer.goal);
    win.placeholder = answer instanceof Error ? "" : String(answer.win);
  };

  const sizes = html(
    "div",
    { class: "sizes" },
    html("label", {}, "Rows", rows),
    html("label", {}, "Columns", cols),
    adjustable && html("label", {}, "Line", win),
  );
  const kinds = specials.map(({ label, name, effect }, index) =>
    html("label", { title: effect }, boxes[index], discIcon(1, name), label),
  );
  const details = html(
    "details",
    {},
    html("summary", {}, "Change the rules"),
    sizes,
    adjustable &&
      html("div", { class: "specials", role: "group", "aria-label": "Special discs" }, ...kinds),
  );
  const fields = [
    html("section", { class: "setup stack" }, goal, details),
    first.element,
    clock.element,
  ];
  return { fields: [...fields, timing], level, manner, value, check };
}
