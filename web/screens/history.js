// The player's ratings and weaknesses, and every game, analysis and world that is kept.

/** @import { Overview, RatingHistory, Request, Row } from "../wire.js" */
import { request } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { download, filePicker, readText } from "../files.js";
import { icon } from "../icons.js";
import { ask, toast } from "../notices.js";
import { entryLink } from "../panels/entry.js";
import { trendGraph } from "../panels/graph.js";
import { weaknessCard } from "../panels/topics.js";

/** As a JSON string, such a file must fit one request. */
const HISTORY_LIMIT = 14e6;

async function downloadHistory() {
  download("gridwright-history.json", await request({ ask: "export" }));
}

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
 * A link with a button that deletes what it leads to.
 * @param {HTMLElement} link
 * @param {{name: string, question: string, body: Request}} deletion
 * @param {() => unknown} deleted
 */
function row(link, { name, question, body }, deleted) {
  const remove = async () => {
    if (await ask(question, "Delete")) {
      await request(body);
      await deleted();
      byId("screen").focus({ preventScroll: true });
      toast("It is deleted.");
    }
  };
  const label = `Delete ${name}`;
  const button = html(
    "button",
    { class: "bare", "aria-label": label, click: remove },
    icon("trash"),
  );
  return html("li", {}, link, button);
}

/**
 * @param {Row} entry
 * @param {() => unknown} deleted
 */
function gameRow(entry, deleted) {
  const { game, when, delete_question: question, id } = entry;
  const name = `${game} of ${when}`;
  return row(entryLink(entry), { name, question, body: { ask: "delete", id } }, deleted);
}

/**
 * @param {Overview["worlds"][number]} world
 * @param {() => unknown} deleted
 */
function worldRow([id, title, when, question], deleted) {
  const about = [html("b", {}, title), html("span", { class: "muted" }, when)];
  const link = html(
    "a",
    { class: "entry", href: `#/map/${id}` },
    icon("route"),
    html("span", { class: "about stacked" }, ...about),
  );
  return row(link, { name: title, question, body: { ask: "delete_world", id } }, deleted);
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
    const { ratings, rows, total, damaged, worlds } = await request({
      ask: "history",
      analyses,
      pages,
    });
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
    const file = filePicker(async ([chosen]) => {
      const text = chosen ? await readText(chosen, HISTORY_LIMIT) : "";
      const added = await request({ ask: "import", text });
      await reload();
      toast(added);
    });
    const more = () => load({ pages: pages + 1 });
    fill(
      element,
      html("h1", {}, "History"),
      html("div", { class: "ratings" }, ...ratings.map(ratingCard), ...weaknesses),
      ...damaged.map((sentence) => html("p", { class: "card blunder" }, sentence)),
      html("div", { class: "buttons" }, tab("Games", false), tab("Analyses", true)),
      rows.length > 0
        ? html("ul", { class: "card entries" }, ...rows.map((entry) => gameRow(entry, reload)))
        : html("p", { class: "card muted" }, empty),
      rows.length < total && html("button", { click: more }, "Show older ones"),
      worlds.length > 0 && html("h2", {}, "Safepath worlds"),
      worlds.length > 0 &&
        html("ul", { class: "card entries" }, ...worlds.map((world) => worldRow(world, reload))),
      html(
        "div",
        { class: "buttons" },
        html("button", { click: downloadHistory }, icon("download"), "Download all"),
        html("button", { click: () => file.click() }, icon("open"), "Add from a file"),
        file,
      ),
    );
  };
  await load();
  document.title = "History · Gridwright";
  return element;
}
