// The course of one game, and how far the player has got.

import { request } from "../api.js";
import { fill, html } from "../dom.js";
import { segments } from "../panels/setup.js";
import { topicList } from "../panels/topics.js";
/** @import { Lobby, Progress } from "../wire.js" */
import { recall, remember } from "../preferences.js";

export async function lessonsScreen() {
  /** @type {Lobby} */
  const lobby = await request({ ask: "lobby" });
  const games = segments("Game", lobby.games, recall("Game"));
  const course = html("section", { class: "card" });
  const load = async () => {
    const game = games.value() ?? "";
    remember("Game", game);
    /** @type {Progress} */
    const { lessons } = await request({ ask: "progress", game, review: false });
    if (game === games.value()) {
      const next = lessons.findIndex(({ done }) => !done);
      fill(course, html("h2", {}, "The course"), topicList(game, lessons, next));
    }
  };
  games.element.addEventListener("input", load);
  await load();
  document.title = "Lessons · Gridwright";
  return html("div", { class: "history stack" }, html("h1", {}, "Lessons"), games.element, course);
}
