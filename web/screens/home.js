// The owner's first screen: starts every kind of game and study, and goes on with unfinished games.

/** @import { Child } from "../dom.js" */
/** @import { Lobby, Preview } from "../wire.js" */
import { request } from "../api.js";
import { BoardPicture, reducedMotion } from "../board/board.js";
import { html } from "../dom.js";
import { icon } from "../icons.js";
import { entryLink } from "../panels/entry.js";
import { nameField } from "../panels/friend.js";
import { segments, setupPanel } from "../panels/setup.js";

/** The rest after a play, and then how long the next caption stands before its own play. */
const READING_MS = 1000;

/** @param {number} milliseconds */
async function pause(milliseconds) {
  if (milliseconds > 0) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
  }
}

/**
 * A board that plays through a short game once, to show the rules.
 * @param {AbortSignal} closed
 */
function demonstration(closed) {
  const picture = new BoardPicture();
  const caption = html("figcaption");
  /** @type {Preview["demo"]} */
  let current = [];
  /** @param {Preview} preview */
  const show = async ({ demo }) => {
    if (JSON.stringify(demo) === JSON.stringify(current)) {
      return;
    }
    current = demo;
    picture.hurry();
    // It comes to rest on its first scene, which is all that there is under reduced motion.
    const scenes = [...(reducedMotion.matches ? [] : demo), ...demo.slice(0, 1)];
    const goesOn = () => current === demo && !closed.aborted;
    for (const [index, scene] of scenes.entries()) {
      await pause(index === 0 ? 0 : READING_MS);
      if (goesOn()) {
        caption.textContent = scene.caption;
        await pause(index === 0 ? 0 : READING_MS);
      }
      if (!goesOn()) {
        return;
      }
      await picture.show(scene.board);
    }
  };
  return { element: html("figure", { class: "demo" }, picture.element, caption), show };
}

/**
 * Opens the table that a request creates.
 * @param {string} path
 * @param {object} body
 */
async function open(path, body) {
  /** @type {{to: string}} */
  const { to } = await request(path, { body });
  location.assign(`#/${to}`);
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
  const lobby = await request("api/lobby");
  const demo = demonstration(closed);
  const setup = await setupPanel(lobby, demo.show);
  const first = segments("Who starts", [
    { id: "me", name: "I start" },
    { id: "opponent", name: "They start" },
    { id: "random", name: "Toss a coin" },
  ]);
  const name = nameField();
  const manner = html("span", { id: "manner", class: "manner" });
  const describe = () => {
    manner.textContent = lobby.levels[level.selectedIndex]?.description ?? "";
  };
  /** @type {HTMLSelectElement} */
  const level = html(
    "select",
    {
      "aria-describedby": manner.id,
      input: describe,
      change: () => localStorage.setItem("level", level.value),
    },
    ...lobby.levels.map(({ id, name }) =>
      html("option", { value: id, selected: id === localStorage.getItem("level") }, name),
    ),
  );
  describe();
  /** @type {HTMLInputElement} */
  const file = html("input", {
    type: "file",
    hidden: true,
    change: () => {
      const [chosen] = file.files ?? [];
      file.value = "";
      return chosen && open("api/saves", chosen);
    },
  });
  /** @param {string} kind */
  const start = (kind) => () => {
    const choices = { level: level.value, first: first.value(), name: name.value };
    return open("api/tables", { kind, rules: setup.value(), ...choices });
  };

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
      { class: "choices" },
      html(
        "div",
        { class: "card new-game" },
        setup.element,
        first.element,
        mode("computer", "Play the computer", start("computer"), html("label", {}, "Level", level)),
        manner,
        mode("link", "Play a friend", start("friend"), html("label", {}, "Your name", name)),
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
      lobby.unfinished.length > 0 &&
        html(
          "section",
          { class: "card continue" },
          html("h2", {}, "Continue"),
          html(
            "ul",
            { class: "entries" },
            ...lobby.unfinished.map((entry) => html("li", {}, entryLink(entry))),
          ),
        ),
      html("a", { class: "footnote", href: "#/browsers" }, "Signed-in browsers"),
    ),
  );
}
