// Lists of lessons and of weaknesses. Each leads to its lesson and to its puzzles.

/** @import { Progress, Topic } from "../wire.js" */
import { request } from "../api.js";
import { html, region } from "../dom.js";
import { icon } from "../icons.js";
import { trendGraph } from "./graph.js";

/**
 * @param {string} game
 * @param {Topic[]} topics
 * @param {number} next The index of the one to take first.
 */
export function topicList(game, topics, next) {
  const row = (/** @type {Topic} */ topic, /** @type {number} */ index) => {
    const { theme, title, detail, meaning, done } = topic;
    /** @type {(label: string, puzzles: boolean) => HTMLElement} */
    const button = (label, puzzles) => {
      const click = async () => {
        location.assign(`#/${await request({ ask: "learn", game, theme, puzzles })}`);
      };
      const name = `${label}: ${title}`;
      const kind = index === next && !puzzles && "primary";
      return html("button", { class: kind, "aria-label": name, "data-key": name, click }, label);
    };
    return html(
      "li",
      { class: done && "done" },
      html(
        "div",
        {},
        html("h3", {}, title, " ", html("small", {}, done && icon("check"), detail)),
        html("p", {}, meaning),
      ),
      html("div", { class: "buttons" }, button("Lesson", false), button("Puzzles", true)),
    );
  };
  return html("ol", { class: "topics" }, ...topics.map(row));
}

/**
 * The player's accuracy and commonest mistakes in one game. It fills in as the games are reviewed.
 * @param {string} game
 * @param {AbortSignal} closed
 */
export async function weaknessCard(game, closed) {
  const card = region(
    html("section", { class: "card weaknesses" }),
    (/** @type {Progress} */ p) => [
      html("h2", {}, "Your weaknesses"),
      html("p", {}, p.summary),
      p.accuracy.length > 0 && trendGraph("Your accuracy in each game", p.accuracy, 10),
      p.weaknesses.length > 0 && topicList(game, p.weaknesses, -1),
    ],
  );
  const load = async (/** @type {boolean} */ review) => {
    /** @type {Progress} */
    const progress = await request({ ask: "progress", game, review });
    card.show(progress);
    if (progress.waiting > 0 && !closed.aborted) {
      load(true);
    }
  };
  await load(false);
  return card.element;
}
