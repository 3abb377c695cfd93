// The plays so far with their variations, the value of each next play, and the position as a line.

/** @import { Move, PlayValue, Side } from "../wire.js" */
/** @import { Send } from "./actions.js" */
import { discIcon, kindOf } from "../board/art.js";
import { html, region } from "../dom.js";
import { icon } from "../icons.js";
import { ask, clearToast, copy } from "../notices.js";

/** Deeper variations are indented no further, so that they still fit a phone. */
const DEEPEST_INDENT = 4;

/**
 * @param {Move} move
 * @param {number} index
 * @param {Send} send
 */
function moveChip({ number, side, text, mark, current, node }, index, send) {
  const attributes = { class: `move ${mark ?? ""}`, "aria-current": current && "step" };
  const parts = [html("small", {}, `${number}.`), " ", discIcon(side), text];
  return node !== null
    ? html(
        "button",
        { ...attributes, "data-key": index, click: () => send({ do: "go_to", node }) },
        ...parts,
      )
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

/** @param {(play: string) => void} choose */
export function valuesPanel(choose) {
  return region(
    html("section", { class: "card values", "aria-label": "Values, best first" }),
    (/** @type {{values: PlayValue[], side: Side}} */ { values, side }) =>
      values.map(({ play, tone, sentence, words }, rank) =>
        html(
          "button",
          {
            class: rank === 0 ? `${tone} best` : tone,
            "data-key": play,
            title: sentence,
            click: () => choose(play),
          },
          discIcon(side, kindOf(play)),
          html("b", {}, kindOf(play) === "ordinary" ? play.slice(1) : play),
          " ",
          html("span", {}, words),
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
    const refusal = html("p", { class: "blunder", role: "alert" });
    const fields = html("div", { class: "stack" }, field, refusal);
    // A refused text comes back with the reason, so that it can be put right.
    while (await ask("Paste a position", "Set position", fields)) {
      refusal.textContent = await send({ do: "paste", text: field.value });
      if (!refusal.textContent) {
        return;
      }
      clearToast();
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
