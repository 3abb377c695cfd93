// The plays so far with their variations, the value of each next play, and the position as a line.

/** @import { Move, View } from "../wire.js" */
/** @import { Send } from "./actions.js" */
import { discIcon } from "../board/art.js";
import { html, region } from "../dom.js";
import { icon } from "../icons.js";
import { ask, copy } from "../notices.js";

/** Deeper variations are indented no further, so that they still fit a phone. */
const DEEPEST_INDENT = 4;

/**
 * @param {Move} move
 * @param {number} index
 * @param {Send} send
 */
function moveChip({ number, side, text, mark, current, send: command }, index, send) {
  const attributes = { class: `move ${mark ?? ""}`, "aria-current": current && "step" };
  const parts = [html("small", {}, `${number}.`), " ", discIcon(side), text];
  return command
    ? html("button", { ...attributes, "data-key": index, click: () => send(command) }, ...parts)
    : html("span", attributes, ...parts);
}

/** @param {Send} send */
export function movesPanel(send) {
  const element = html("section", { class: "card moves", "aria-label": "Plays", tabindex: 0 });
  return region(element, (/** @type {Move[]} */ moves) => {
    /** @type {HTMLElement[]} */
    const lines = [];
    moves.forEach((move, index) => {
      if (move.opens || move.depth !== moves[index - 1]?.depth) {
        const line = html("div", { class: move.depth > 0 ? "line variation" : "line" });
        line.style.setProperty("--depth", String(Math.min(move.depth, DEEPEST_INDENT)));
        lines.push(line);
      }
      lines.at(-1)?.append(moveChip(move, index, send));
    });
    requestAnimationFrame(() => {
      const current = element.querySelector("[aria-current]");
      if (current instanceof HTMLElement) {
        element.scrollTop = current.offsetTop - element.clientHeight / 2;
      }
    });
    return lines;
  });
}

/** @param {(column: number, disc: string) => void} play */
export function valuesPanel(play) {
  return region(
    html("section", { class: "card values", "aria-label": "Values, best first" }),
    (/** @type {View["values"]} */ values) =>
      values.map(({ side, disc, column, text, value }) =>
        html(
          "button",
          {
            class: `${value.tone} ${value.best ? "best" : ""}`,
            "data-key": text,
            title: value.sentence,
            click: () => play(column, disc),
          },
          discIcon(side, disc),
          html("b", {}, text),
          " ",
          html("span", {}, value.words),
        ),
      ),
  );
}

/** @param {Send} send */
export function positionPanel(send) {
  const paste = async () => {
    const field = html("textarea", {
      rows: 7,
      "aria-label": "Position",
      placeholder: "Plays such as 4453 or O4,B5, a board, or a link to a solver",
      spellcheck: "false",
    });
    if (await ask("Paste a position", "Set position", field)) {
      send({ do: "paste", text: field.value });
    }
  };
  return region(html("section", { class: "position" }), (/** @type {string} */ line) => {
    const field = html("input", { readonly: true, value: line, "aria-label": "This position" });
    return [
      field,
      html("button", { "data-key": "copy", click: () => copy(field) }, icon("copy"), "Copy"),
      html("button", { "data-key": "paste", click: paste }, icon("paste"), "Paste"),
    ];
  });
}
