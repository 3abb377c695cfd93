// The player's ratings and weaknesses, and every game and analysis that is kept.

/** @import { Overview, RatingHistory, Row } from "../wire.js" */
import { request } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { icon } from "../icons.js";
import { ask, toast } from "../notices.js";
import { entryLink } from "../panels/entry.js";
import { trendGraph } from "../panels/graph.js";
import { weaknessCard } from "../panels/topics.js";

/** @param {RatingHistory} rating */
function ratingCard({ game, rating, summary, points }) {
  return html(
    "section",
    { class: "card rating" },
    html("h2", {}, game, " ", html("b", {}, rating)),
    html("p", { class: "muted" }, summary),
    points.length > 0 && trendGraph("Your rating after each rated game", points, 40),
  );
}

/**
 * @param {Row} entry
 * @param {() => unknown} deleted
 */
function row(entry, deleted) {
  const remove = async () => {
    if (await ask(entry.delete_question, "Delete")) {
      await request({ ask: "delete", id: entry.id });
      await deleted();
      byId("screen").focus({ preventScroll: true });
      toast("It is deleted.");
    }
  };
  const label = `Delete ${entry.game} of ${entry.when}`;
  return html(
    "li",
    {},
    entryLink(entry),
    html("button", { class: "bare", "aria-label": label, click: remove }, icon("trash")),
  );
}

/** @param {AbortSignal} closed */
export async function historyScreen(closed) {
  const element = html("div", { class: "history stack" });
  /** @type {HTMLElement[] | undefined} */
  let weaknesses;
  /**
   * The browser's own history keeps which list is open and how far, so Back returns to it.
   * @param {{analyses?: boolean, pages?: number}} change
   */
  const load = async (change = {}) => {
    history.replaceState({ analyses: false, pages: 1, ...history.state, ...change }, "");
    const { analyses, pages } = history.state;
    /** @type {Overview} */
    const { ratings, rows, total, damaged } = await request({ ask: "history", analyses, pages });
    const tab = (/** @type {string} */ label, /** @type {boolean} */ wanted) => {
      const click = () => load({ analyses: wanted, pages: 1 });
      return html("button", { "aria-pressed": String(wanted === analyses), click }, label);
    };
    const empty = analyses
      ? "No analyses yet. Each is kept here from its first change."
      : "No games yet. Each game that you play is kept here.";
    weaknesses ??= await Promise.all(ratings.map(({ id }) => weaknessCard(id, closed)));
    const reload = () => {
      weaknesses = undefined;
      return load();
    };
    const more = () => load({ pages: pages + 1 });
    fill(
      element,
      html("h1", {}, "History"),
      html("div", { class: "ratings" }, ...ratings.map(ratingCard), ...weaknesses),
      ...damaged.map((sentence) => html("p", { class: "card blunder" }, sentence)),
      html("div", { class: "buttons" }, tab("Games", false), tab("Analyses", true)),
      rows.length > 0
        ? html("ul", { class: "card entries" }, ...rows.map((entry) => row(entry, reload)))
        : html("p", { class: "card muted" }, empty),
      rows.length < total && html("button", { click: more }, "Show older ones"),
    );
  };
  await load();
  document.title = "History · Gridwright";
  return element;
}
