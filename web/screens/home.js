// The owner's first screen: starts every kind of game and study, and goes on with unfinished games.

import { HAS_SERVER, request } from "../api.js";
import { BoardPicture, reducedMotion } from "../board/board.js";
import { fill, html } from "../dom.js";
import { filePicker, readText } from "../files.js";
import { icon } from "../icons.js";
import { entryLink } from "../panels/entry.js";
import { nameField } from "../panels/friend.js";
import { segments, setupForm } from "../panels/setup.js";
/** @import { Child } from "../dom.js" */
/** @import { Activity, GameChoice, Lobby, Request } from "../wire.js" */
import { recall, remember } from "../preferences.js";

/** The rest after a play, and then how long the next caption stands before its own play. */
const READING_MS = 1000;

/**
 * A board that plays through a short game once, to show the rules.
 * @param {AbortSignal} closed
 */
function demonstration(closed) {
  const picture = new BoardPicture();
  const caption = html("figcaption", { class: "muted" });
  let latest = 0;
  /** @param {GameChoice} game */
  const show = async ({ demo }) => {
    const run = ++latest;
    const goesOn = async (/** @type {number} */ index) => {
      await (index > 0 && new Promise((resolve) => setTimeout(resolve, READING_MS)));
      return run === latest && !closed.aborted;
    };
    picture.hurry();
    // It comes to rest on its first scene, which is all that there is under reduced motion.
    const scenes = [...(reducedMotion.matches ? [] : demo), ...demo.slice(0, 1)];
    for (const [index, [board, text]] of scenes.entries()) {
      if (await goesOn(index)) {
        caption.textContent = text;
      }
      if (await goesOn(index)) {
        await picture.show(board);
      }
    }
  };
  return { element: html("figure", { class: "demo" }, picture.element, caption), show };
}

/** Whether a request for a new board is on its way. On a slow connection, people press again. */
let isOpening = false;

/**
 * Opens the board that a request creates.
 * @param {Request} body
 */
async function open(body) {
  if (!isOpening) {
    isOpening = true;
    const to = await request(body).catch((error) => {
      isOpening = false;
      throw error;
    });
    location.assign(`#/${to}`);
  }
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => unknown} click
 */
function tile(picture, label, click) {
  return html("button", { class: "tile", click }, icon(picture), label);
}

/**
 * A way to play, with its one setting.
 * @param {string} picture
 * @param {string} label
 * @param {() => unknown} start
 * @param {Child} setting
 */
function mode(picture, label, start, setting) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    start();
  };
  const button = html("button", { class: "primary" }, icon(picture), label);
  return html("form", { class: "mode", submit }, setting, button);
}

/** @param {AbortSignal} closed */
export async function homeScreen(closed) {
  /** @type {Lobby} */
  const lobby = await request({ ask: "lobby" });
  isOpening = false;
  const demo = demonstration(closed);
  const name = nameField();
  const games = segments("Game", lobby.games, recall("Game"));
  const forms = lobby.games.map((game) => ({ game, ...setupForm(lobby, game) }));
  const chosen = () => forms.find(({ game }) => game.id === games.value());
  /** @param {Activity} kind */
  const start = (kind) => () => {
    const settings = chosen()?.value();
    return settings && open({ ask: "start", kind, settings, name: name.value });
  };
  const settings = html("div", { class: "stack", input: () => chosen()?.check() });
  const showForm = () => {
    const form = chosen();
    if (form) {
      remember("Game", form.game.id);
      const level = html("label", {}, "Level", form.level);
      const computer = mode("computer", "Play the computer", start("computer"), level);
      fill(settings, ...form.fields, computer, form.manner);
      demo.show(form.game);
      form.check();
    }
  };
  games.element.addEventListener("input", showForm);
  showForm();
  const file = filePicker(async ([save]) => {
    await (save && open({ ask: "upload", text: await readText(save, lobby.save_limit) }));
  });
  const friend = HAS_SERVER
    ? mode("link", "Play a friend", start("friend"), html("label", {}, "Your name", name))
    : html(
        "p",
        { class: "muted" },
        "To play a friend by a link, run gridwright serve on a computer.",
      );

  return html(
    "div",
    { class: "home" },
    html(
      "div",
      { class: "welcome" },
      html("h1", {}, "Four in a line, ", html("em", {}, "with a bang.")),
      demo.element,
    ),
    html(
      "div",
      { class: "stack" },
      html(
        "div",
        { class: "card new-game stack" },
        games.element,
        settings,
        friend,
        html("button", { click: start("two") }, icon("people"), "Two players at this screen"),
      ),
      html(
        "div",
        { class: "tiles" },
        tile("puzzle", "Puzzles", start("puzzles")),
        tile("review", "My mistakes", start("mistakes")),
        tile("analysis", "Analysis board", start("analysis")),
        tile("open", "Open a save", () => file.click()),
        file,
      ),
      html(
        "a",
        { class: "card teaser", href: "#/map" },
        icon("route"),
        html(
          "span",
          {},
          html("b", {}, "Safepath"),
          " finds the way past the lookouts. Drag one, and see.",
        ),
        icon("forward"),
      ),
      lobby.recent.length > 0 &&
        html(
          "section",
          { class: "card continue" },
          html("h2", {}, "Continue"),
          html(
            "ul",
            { class: "entries" },
            ...lobby.recent.map((entry) => html("li", {}, entryLink(entry))),
          ),
        ),
      HAS_SERVER &&
        html("a", { class: "footnote muted", href: "#/browsers" }, "Signed-in browsers"),
    ),
  );
}
