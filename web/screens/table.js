// The screen with a board: a game, an analysis, a review or a puzzle. The server says what is on it.

/** @import { Action, Command, News, View } from "../wire.js" */
import { BoardPicture, turnsBetween } from "../board/board.js";
import { Controls } from "../board/controls.js";
import { fill, html } from "../dom.js";
import { announce, clearToast, messageCard, toast } from "../notices.js";
import { actionsPanel, questionPanel, trigger } from "../panels/actions.js";
import { invitationPanel, joiningPanel } from "../panels/friend.js";
import { graphPanel } from "../panels/graph.js";
import { guidePanel } from "../panels/guide.js";
import { movesPanel, positionPanel, valuesPanel } from "../panels/moves.js";
import { seatsPanel, statusPanel } from "../panels/seats.js";
import { Socket } from "../socket.js";

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

class Table {
  /** @type {View | null} */
  #view = null;
  /**
   * Plays that were chosen while an earlier one was still on its way.
   * @type {[number, string][]}
   */
  #ahead = [];
  #socket;

  /** @param {Command} command */
  #send = (command) => {
    clearToast();
    if (!this.#socket.send(command)) {
      toast("There is no connection to the server just now. Try again in a moment.");
    }
  };

  /**
   * @param {number} column
   * @param {string} disc
   */
  #play = (column, disc) => {
    if (this.#socket.waiting) {
      if (this.#banner.hidden) {
        this.#ahead.push([column, disc]);
      } else {
        toast("Your play will be made as soon as the connection is back.");
      }
      return;
    }
    this.#picture.hurry();
    this.#send({ do: "play", disc, column, at: this.#view?.at });
  };

  #title = html("h1");
  #subtitle = html("p");
  #banner = html("p", { class: "banner", role: "alert", hidden: true });
  #seats = seatsPanel(this.#send);
  #picture = new BoardPicture((side) =>
    this.#seats.element.querySelector(`.seat.side-${side} .held`),
  );
  #controls = new Controls(this.#picture, this.#play);
  #status = statusPanel();
  #question = questionPanel(this.#send);
  #invitation = invitationPanel();
  #joining = joiningPanel(this.#send);
  #steps = actionsPanel("steps", this.#send);
  #actions = actionsPanel("actions", this.#send);
  #graph = graphPanel(this.#send);
  #values = valuesPanel(this.#play);
  #moves = movesPanel(this.#send);
  #position = positionPanel(this.#send);
  #guide = guidePanel();

  #layout = html(
    "div",
    { class: "table", hidden: true },
    html(
      "div",
      { class: "arena" },
      this.#status.caption,
      html("div", { class: "stage" }, this.#picture.element),
      this.#controls.picker.element,
    ),
    html(
      "div",
      { class: "side" },
      html("header", { class: "heading" }, this.#title, this.#subtitle),
      this.#seats.element,
      this.#invitation.element,
      this.#joining.element,
      this.#question.element,
      this.#steps.element,
      this.#status.element,
      this.#actions.element,
      this.#graph.element,
      this.#moves.element,
      this.#values.element,
      this.#position.element,
      this.#guide.element,
    ),
  );

  element = html("div", {}, this.#banner, this.#layout);

  /**
   * @param {string} path
   * @param {AbortSignal} closed
   */
  constructor(path, closed) {
    const listener = {
      news: (/** @type {News} */ news) => this.#receive(news),
      lost: (/** @type {string} */ reason) => {
        this.#banner.hidden = false;
        if (this.#banner.textContent !== reason) {
          this.#banner.textContent = reason;
        }
      },
      refused: (/** @type {string} */ reason) => {
        this.#view = null;
        fill(this.element, messageCard("That did not open", reason));
      },
    };
    this.#socket = new Socket(path, listener, closed);
    addEventListener("keydown", (event) => this.#press(event), { signal: closed });
    // The game may have gone on in the terminal meanwhile.
    addEventListener("focus", () => this.#socket.send({ do: "refresh" }), { signal: closed });
  }

  /** @param {News} news */
  #receive(news) {
    this.#banner.hidden = true;
    switch (news.type) {
      case "view":
        return this.#show(news);
      case "made": {
        const next = this.#ahead.shift();
        return next && this.#play(...next);
      }
      case "refused":
        this.#ahead = [];
        return toast(news.message);
      case "go":
        return location.assign(`#/${news.to}`);
      case "file":
        return download(news.name, news.text);
    }
  }

  /** @param {View} view */
  #show(view) {
    const before = this.#view;
    const turns = turnsBetween(before?.board ?? null, view.board);
    this.#view = view;
    for (const turn of turns) {
      announce(turn.said);
    }
    document.title = `${view.status.text} · ${view.title} · Gridwright`;
    this.#title.textContent = view.title;
    this.#subtitle.textContent = view.subtitle;
    this.#layout.hidden = false;
    this.#layout.style.setProperty("--cols", String(view.board.cols));
    this.#layout.dataset.at = view.at;
    this.#controls.show(view);
    this.#question.show(view.question);
    this.#invitation.show(view.invitation);
    this.#joining.show(view.joining);
    this.#steps.show(view.steps);
    this.#graph.show(view.graph);
    this.#values.show(view.values);
    this.#moves.show(view.moves);
    this.#position.show(view.position);
    this.#guide.show({ ...view.guide, open: view.joining !== null });

    // A result, its buttons and the discs that return to a hand wait for the animation.
    const settle = () => {
      this.#status.show(view.status);
      this.#actions.show(view.actions);
      this.#seats.show({ seats: view.seats, editing: view.editing });
    };
    const special = turns.some(({ disc }) => disc !== "ordinary");
    if (!before || !(special || view.board.lines.length > 0)) {
      settle();
    }
    this.#picture.show(view.board).then(() => view === this.#view && settle());
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing = event.target instanceof Element && event.target.closest("input, dialog");
    if (!this.#view || typing || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const bound = (/** @type {Action} */ action) => action.key === key && action.enabled;
    const action = [...this.#view.steps, ...this.#view.actions].find(bound);
    if (this.#controls.press(key)) {
      event.preventDefault();
    } else if (action) {
      event.preventDefault();
      this.#picture.hurry();
      trigger(action, this.#send);
    }
  }
}

/**
 * @param {string} path The table's name on the server.
 * @param {AbortSignal} closed
 */
export function tableScreen(path, closed) {
  return new Table(path, closed).element;
}
