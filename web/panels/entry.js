// One game or analysis of the history, as a link with a small picture of its grid.

/** @import { Row } from "../wire.js" */
import { html, svg } from "../dom.js";

/** @param {string[]} grid */
function thumbnail(grid) {
  /** Each disc is a stroke of no length, which its round ends make a dot. */
  const dots = (/** @type {string} */ mark, /** @type {string} */ kind) => {
    const strokes = grid.flatMap((row, y) =>
      [...row].map((cell, x) => (cell === mark ? `M${x} ${y}h0` : "")),
    );
    return svg("path", { class: kind, d: strokes.join("") });
  };
  const viewBox = `-0.8 -0.8 ${(grid[0]?.length ?? 0) + 0.6} ${grid.length + 0.6}`;
  return svg(
    "svg",
    { class: "thumbnail", viewBox, "aria-hidden": "true" },
    dots(".", "hole"),
    dots("@", "side-1"),
    dots("#", "side-2"),
    dots("#", "ring"),
  );
}

/** @param {Row} entry */
export function entryLink({ game, opponent, result, tone, when, plays, rating, grid, id }) {
  const details = [when, plays === 1 ? "1 play" : `${plays} plays`, rating && `rating ${rating}`];
  return html(
    "a",
    { class: "entry", href: `#/open/${encodeURIComponent(id)}` },
    thumbnail(grid),
    html(
      "span",
      { class: "about" },
      html("b", {}, game, opponent && " · ", html("bdi", {}, opponent)),
      html("span", { class: "muted" }, details.filter(Boolean).join(" · ")),
      html("span", { class: `result ${tone}` }, result),
    ),
  );
}
