// The controls around the map.

/** @import { MapCommand, MapView, Message } from "../wire.js" */
/** @typedef {(command: MapCommand) => unknown} Send */
import { html, region, set } from "../dom.js";
import { icon } from "../icons.js";

/**
 * The label and the key of each tool that is no obstacle. The obstacles have the digits.
 * @type {Record<string, [label: string, key: string]>}
 */
const TOOLS = {
  select: ["Move", "m"],
  brush: ["Brush", "b"],
  box: ["Box", "B"],
  gate: ["Gate", "G"],
  start: ["Start", "a"],
  objective: ["Objective", "x"],
  waypoint: ["Waypoint", "v"],
  "another objective": ["Other goal", "X"],
};
/** The label of each paint, and what the editor calls it. */
const PAINTS = {
  Wall: "wall",
  Free: "free ground",
  Glass: "glass",
  Water: "water",
  3: "cost 3",
  9: "cost 9",
};
/** @type {Record<string, [label: string, icon: string, key: string]>} */
export const CHOICES = {
  change: ["Change", "edit", "c"],
  draw_patrol: ["Patrol", "route", "P"],
  remove: ["Remove", "trash", "Delete"],
};

/**
 * Each tool's name, label and key.
 * @param {string[]} kinds
 * @returns {[string, string, string][]}
 */
export function tools(kinds) {
  const label = (/** @type {string} */ name) => name.replace(/^./, (first) => first.toUpperCase());
  const all = [
    ...Object.entries(TOOLS),
    ...kinds.map((name, i) => /** @type {const} */ ([name, [label(name), `${i + 1}`]])),
  ];
  return all.map(([name, [text, key]]) => [name, text, key]);
}

/**
 * @param {string} label
 * @param {string} picture
 * @param {() => unknown} click
 * @param {{key?: string, pressed?: boolean, bare?: boolean}} options
 */
export function button(label, picture, click, { key, pressed, bare } = {}) {
  const attributes = {
    class: bare && "bare",
    "data-key": label,
    "data-repeat": bare && label,
    "aria-pressed": pressed !== undefined && String(pressed),
    title: key ? `${label} (${key})` : bare && label,
    click,
  };
  return html(
    "button",
    attributes,
    picture && icon(picture),
    html("span", { class: bare && "unseen" }, label),
  );
}

/** @param {Send} send */
export function toolsPanel(send) {
  const element = html("div", { class: "tools card", role: "group", "aria-label": "Tools" });
  return region(element, (/** @type {{kinds: string[], tool: string}} */ { kinds, tool }) =>
    tools(kinds).map(([name, label, key]) => {
      const click = () => send({ act: "take", name });
      return button(label, name === "start" ? "origin" : name, click, {
        key,
        pressed: name === tool,
      });
    }),
  );
}

/** @param {Send} send */
export function paintsPanel(send) {
  const element = html("div", { class: "paints card", role: "group", "aria-label": "Paints" });
  return region(element, (/** @type {MapView["brush"]} */ [chosen]) => [
    ...Object.entries(PAINTS)
      .sort(([a], [b]) => Number(a < "A") - Number(b < "A"))
      .map(([label, name]) =>
        button(
          label < "A" ? `Cost ${label}` : label,
          "",
          () => send({ act: "paint", tile: label }),
          { pressed: name === chosen },
        ),
      ),
    button("Other…", "", () => send({ act: "ask_paint" }), {
      pressed: !Object.values(PAINTS).includes(chosen),
    }),
    button("Smaller brush", "minus", () => send({ act: "grow_brush", by: -1 }), {
      key: "[",
      bare: true,
    }),
    button("Larger brush", "plus", () => send({ act: "grow_brush", by: 1 }), {
      key: "]",
      bare: true,
    }),
  ]);
}

/** @param {Send} send */
export function timePanel(send) {
  const slider = html("input", { type: "range", "aria-label": "Tick" });
  slider.addEventListener("input", () => send({ act: "seek", tick: slider.valueAsNumber }));
  const toggle = region(html("span"), (/** @type {boolean} */ isPlaying) => {
    const [label, picture] = isPlaying ? ["Pause", "pause"] : ["Play the route", "play"];
    const control = button(label, picture, () => send({ act: "play" }), { key: "p", bare: true });
    set(control, "data-key", "play");
    return [control];
  });
  const label = html("output", { class: "muted", "aria-live": "off" });
  const element = html("div", { class: "time card", hidden: true }, toggle.element, slider, label);
  /** @param {MapView["time"]} time */
  const show = (time) => {
    element.hidden = time === null;
    if (time) {
      toggle.show(time.is_playing);
      Object.assign(slider, { min: time.first, max: time.last });
      // A slider that is being dragged is ahead of the editor.
      slider.matches(":active") || Object.assign(slider, { value: time.tick });
      label.textContent = `Tick ${time.tick} of ${time.last}`;
    }
  };
  return { element, show };
}

/** @param {Message} message */
export function line({ tone, text }) {
  return html("p", { class: tone }, text);
}

/** @param {Send} send */
export function routePanel(send) {
  const element = html("section", { class: "route card stack", "aria-label": "Route" });
  /** @param {Pick<MapView, "figures" | "status" | "has_removal">} route */
  const draw = ({ figures, status, has_removal }) => {
    const shown = figures.filter(([, { text }]) => text);
    const figure = (/** @type {[string, Message]} */ [name, { tone, text }]) =>
      html("p", { class: tone }, name && html("small", {}, name), html("b", {}, text));
    return [
      html("div", { class: "figures" }, ...shown.map(figure)),
      ...status.map(line),
      has_removal &&
        button("Show what to remove", "hint", () => send({ act: "next_removal" }), { key: "!" }),
    ];
  };
  return region(element, draw);
}

/** @param {Send} send */
export function cursorPanel(send) {
  const element = html("section", { class: "card stack", "aria-label": "Selection" });
  /** @param {Pick<MapView, "at_cursor" | "choices">} selection */
  const draw = ({ at_cursor: [place, what], choices }) => {
    const choice = (/** @type {string} */ name) => {
      const [label = name, picture = "", key] = CHOICES[name] ?? [];
      return button(label, picture, () => send(/** @type {MapCommand} */ ({ act: name })), { key });
    };
    return [
      html("p", {}, what || `The marker at ${place}`),
      html("div", { class: "menu" }, ...choices.map(choice)),
    ];
  };
  return region(element, draw);
}

/** @param {Send} send */
export function formPanel(send) {
  return region(
    html("section", { class: "form card" }),
    (/** @type {NonNullable<MapView["form"]>} */ { title, rows }) => [
      html(
        "header",
        {},
        html("h2", {}, title),
        button("Close", "close", () => send({ act: "cancel" }), { bare: true }),
      ),
      ...rows.map(([name, value], row) => {
        const attributes = {
          "data-key": name,
          "data-repeat": name,
          click: () => send({ act: "choose", row }),
        };
        return html("button", attributes, html("span", {}, name), " ", html("b", {}, value));
      }),
    ],
  );
}
