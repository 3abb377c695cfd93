// The player's ratings, and every game that is kept.

/** @import { Entry, History } from "../wire.js" */
import { request } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { icon } from "../icons.js";
import { ask, toast } from "../notices.js";
import { entryLink } from "../panels/entry.js";
import { ratingGraph } from "../panels/graph.js";

/** @param {History["ratings"][number]} rating */
function ratingCard({ game, rating, summary, points }) {
  return html(
    "section",
    { class: "card rating" },
    html("h2", {}, game, " ", html("b", {}, rating)),
    html("p", {}, summary),
    points.length > 0 && ratingGraph(points),
  );
}

/**
 * @param {Entry} entry
 * @param {() => unknown} deleted
 */
function row(entry, deleted) {
  const remove = async () => {
    if (await ask("Delete this game for good?", "Delete")) {
      await request(`api/history/${entry.id}`, { method: "DELETE" });
      await deleted();
      byId("screen").focus({ preventScroll: true });
      toast("The game is deleted.");
    }
  };
  const label = `Delete the game of ${entry.when}`;
  return html(
    "li",
    {},
    entryLink(entry),
    html("button", { class: "bare", "aria-label": label, click: remove }, icon("trash")),
  );
}

export async function historyScreen() {
  const element = html("div", { class: "history" });
  let pages = 1;
  const more = () => {
    pages++;
    return load();
  };
  const load = async () => {
    /** @type {History} */
    const { ratings, games, total, damaged } = await request(`api/history?pages=${pages}`);
    fill(
      element,
      html("h1", {}, "History"),
      html("div", { class: "ratings" }, ...ratings.map(ratingCard)),
      ...damaged.map((sentence) => html("p", { class: "card warning" }, sentence)),
      games.length > 0
        ? html("ul", { class: "card entries" }, ...games.map((entry) => row(entry, load)))
        : html("p", { class: "card empty" }, "No games yet. Each game that you play is kept here."),
      games.length < total && html("button", { click: more }, "Show older games"),
    );
  };
  await load();
  document.title = "History · Gridwright";
  return element;
}
