// The screen with a board: a game, an analysis, a review or a puzzle. The core says what is on it.

/** @import { Action, Navigation, PageView, ServerMessage } from "../wire.js" */
/** @import { Send } from "../panels/actions.js" */
import { Socket } from "../api.js";
import { seatToken } from "../auth.js";
import { BoardPicture, turnsBetween } from "../board/board.js";
import { Controls } from "../board/controls.js";
import { fill, html } from "../dom.js";
import { download } from "../files.js";
import { icon } from "../icons.js";
import { shareLink } from "../links.js";
import { announce, clearToast, failureCard, toast } from "../notices.js";
import { actionsPanel, keyOf, questionPanel, repeats, trigger } from "../panels/actions.js";
import { invitationPanel, joiningPanel } from "../panels/friend.js";
import { graphPanel } from "../panels/graph.js";
import { guidePanel } from "../panels/guide.js";
import { movesPanel, positionPanel, valuesPanel } from "../panels/moves.js";
import { seatsPanel, statusPanel } from "../panels/seats.js";

/** Nobody answers a position sooner than this, so an earlier tap was meant for something else. */
const REACTION_MS = 250;
const SLOW_MS = 1000;
const UNSENT = { play: "Your play", resign: "Your resignation", join: "Your acceptance" };

/** @param {Navigation} navigation */
function navigate(navigation) {
  if (navigation.type === "download") {
    download(navigation.name, navigation.text);
  } else if (navigation.type === "go") {
    location.assign(`#/${navigation.to}`);
  } else if (history.state?.hasEarlier) {
    history.back();
  } else {
    location.assign("#/");
  }
}

class BoardScreen {
  /** @type {PageView | null} */
  #view = null;
  /** Why the connection is down, if it is. */
  #trouble = "";
  /** Whether a command has waited long for its answer. */
  #isSlow = false;
  #address;
  #socket;
  #seats;

  /** @type {Send} */
  #send = async (command) => {
    clearToast();
    const answering = this.#socket.send({ ...command, at: this.#view?.at ?? "" });
    this.#showConnection();
    const timer = setTimeout(() => {
      this.#isSlow = true;
      this.#showConnection();
    }, SLOW_MS);
    const answer = await answering;
    clearTimeout(timer);
    this.#isSlow = false;
    this.#showConnection();
    if (answer.type === "refused") {
      toast(answer.message);
      return answer.message;
    }
    if (answer.then) {
      navigate(answer.then);
    } else if (answer.said.length > 0) {
      toast(answer.said.join(" "));
    }
    return null;
  };

  /**
   * Makes a play only in a position that the player has seen, so none is ever queued.
   * @param {string} play
   */
  #play = (play) => {
    this.#picture.hurry();
    if (this.#controls.isReady && this.#socket.waiting.length === 0) {
      this.#send({ do: "play", play });
    } else if (this.#view && !this.#view.can_play) {
      toast(this.#view.friend?.is_watching ? "You are watching." : this.#view.status);
    }
  };

  #title = html("h1");
  #subtitle = html("p", { class: "muted" });
  #banner = html("p", { class: "banner", role: "alert", hidden: true });
  #picture = new BoardPicture((side) => this.#layout.querySelector(`.seat.side-${side} .held`));
  #controls = new Controls(this.#picture, this.#play);
  #status = statusPanel();
  #question = questionPanel(this.#send);
  #invitation = invitationPanel();
  #joining = joiningPanel((name) => {
    const seat = seatToken(this.#address.split("/")[1] ?? "");
    return this.#send({ do: "join", name, seat });
  });
  #steps = actionsPanel("steps", this.#send);
  #actions = actionsPanel("actions", this.#send);
  #graph = graphPanel(this.#send);
  #values = valuesPanel(this.#play);
  #moves = movesPanel(this.#send);
  #position = positionPanel(this.#send);
  #guide = guidePanel();
  #share = html(
    "button",
    { class: "share", click: () => this.#copyLink() },
    icon("link"),
    "Share a link",
  );
  #layout = html("div", { class: "table", hidden: true });

  element = html("div", {}, this.#banner, this.#layout);

  /**
   * @param {string} address
   * @param {AbortSignal} closed
   */
  constructor(address, closed) {
    this.#address = address;
    this.#seats = seatsPanel(this.#send, closed);
    const stage = html("div", { class: "stage" }, this.#picture.element);
    const panels = [
      this.#seats,
      this.#joining,
      this.#question,
      this.#steps,
      this.#status,
      this.#actions,
      this.#invitation,
      this.#graph,
      this.#moves,
      this.#values,
      this.#position,
      this.#guide,
    ];
    const heading = html("header", { class: "heading" }, this.#title, this.#subtitle);
    this.#layout.append(
      html(
        "div",
        { class: "arena stack" },
        this.#status.caption,
        stage,
        this.#controls.picker.element,
      ),
      html("div", { class: "side" }, heading, ...panels.map((panel) => panel.element), this.#share),
    );
    const listener = {
      message: (/** @type {ServerMessage} */ message) => this.#receive(message),
      lost: (/** @type {string} */ reason) => {
        this.#trouble = reason;
        this.#showConnection();
      },
    };
    this.#socket = new Socket(() => address, listener, closed);
    const options = { signal: closed };
    addEventListener("keydown", (event) => this.#press(event), options);
    // The game may have gone on in the terminal meanwhile.
    addEventListener("focus", () => this.#socket.send({ do: "refresh", at: "" }), options);
    addEventListener("beforeunload", (event) => this.#unsent() && event.preventDefault(), options);
    closed.addEventListener("abort", () => {
      if (this.#unsent()) {
        toast(`${this.#unsent()} was not confirmed, so it may not have reached the server.`);
      }
    });
  }

  async #copyLink() {
    const answer = await this.#socket.send({ do: "download", at: this.#view?.at ?? "" });
    if (answer.type === "refused") {
      toast(answer.message);
    } else if (answer.then?.type === "download") {
      await shareLink("game", answer.then.text);
    }
  }

  /** What the player has done that the server has not confirmed, if it matters. */
  #unsent() {
    const waiting = this.#view ? this.#socket.waiting : [];
    return Object.entries(UNSENT).find(([name]) => waiting.some((sent) => sent === name))?.[1];
  }

  #showConnection() {
    const unsent = (this.#trouble || this.#isSlow) && this.#unsent();
    const text = `${this.#trouble} ${unsent ? `${unsent} is not confirmed yet.` : ""}`.trim();
    this.#banner.hidden = text === "";
    if (this.#banner.textContent !== text) {
      this.#banner.textContent = text;
    }
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#trouble = "";
    this.#showConnection();
    if (message.type === "view") {
      this.#show(message);
    } else if (message.type === "invitation") {
      this.#invitation.fill(message);
    } else if (message.type === "ended") {
      const title = this.#view ? "This board is closed" : "That did not open";
      this.#view = null;
      fill(this.element, failureCard(title, message.message));
    }
  }

  /** @param {PageView} view */
  #show(view) {
    if (view.kind === "game" && this.#address.endsWith("/review")) {
      // The next game has begun, or this visitor has no review.
      return location.replace(`#/${this.#address.replace("/review", "")}`);
    }
    const before = this.#view;
    const turns = turnsBetween(before?.board ?? null, view.board);
    this.#view = view;
    for (const turn of turns) {
      announce(turn.said);
    }
    document.title = `${view.status} · ${view.title} · Gridwright`;
    this.#title.textContent = view.title;
    this.#subtitle.textContent = view.subtitle;
    this.#layout.hidden = false;
    this.#layout.style.setProperty("--cols", String(view.board.cols));
    this.#layout.dataset.at = view.at;
    this.#controls.show(view);
    this.#seats.showClocks(view.seats);
    this.#question.show(view.friend?.question);
    this.#invitation.show(view.friend?.has_begun === false);
    this.#joining.show(view.friend?.joining);
    this.#steps.show(view.steps);
    this.#graph.show(view.review && { ...view.review, moves: view.moves });
    this.#values.show({ values: view.values, side: view.side });
    this.#moves.show(view.moves);
    this.#position.show(view.position);
    this.#share.hidden =
      view.friend !== null || !view.actions.some(({ command }) => command.do === "download");
    this.#guide.show({ ...view.guide, open: Boolean(view.friend?.joining) });

    // A result, its buttons and the discs that return to a hand wait for the animation.
    const settle = () => {
      this.#status.show(view);
      this.#actions.show(view.actions);
      this.#seats.show(view);
    };
    const special = turns.some(({ disc }) => disc !== "ordinary");
    if (!before || !(special || view.board.lines.length > 0)) {
      settle();
    }
    if (turns.length > 0 && view.seats.some(({ clock }) => clock?.running)) {
      // A player whose clock is running must not wait for the end of an earlier play.
      this.#picture.hurry();
    }
    const shown = this.#picture.show(view.board, view.markers);
    shown.then(() => view === this.#view && settle());
    const isOwnChange = before?.can_play && this.#socket.waiting.length > 0;
    if (!isOwnChange && (view.at !== before?.at || !before.can_play)) {
      const reaction = new Promise((resolve) => setTimeout(resolve, REACTION_MS));
      this.#controls.holdUntil(Promise.all([shown, reaction]));
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing = event.target instanceof Element && event.target.closest("input, dialog");
    if (!this.#view || typing || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const bound = (/** @type {Action} */ action) => keyOf(action) === key && action.enabled;
    const action = [...this.#view.steps, ...this.#view.actions].find(bound);
    if (this.#controls.press(key, event.repeat)) {
      event.preventDefault();
    } else if (action && (!event.repeat || repeats(action))) {
      event.preventDefault();
      this.#picture.hurry();
      trigger(action, this.#send);
    }
  }
}

/**
 * @param {string} address The board's address, after `#/`.
 * @param {AbortSignal} closed
 */
export function boardScreen(address, closed) {
  return new BoardScreen(address, closed).element;
}
