// Who plays, what they hold, and how the game stands.

/** @import { PageView, Seat } from "../wire.js" */
/** @import { Send } from "./actions.js" */
import { discIcon } from "../board/art.js";
import { fill, html, region } from "../dom.js";
import { clockFace } from "./clock.js";

/**
 * @param {Seat} seat
 * @param {[disc: string, left: number]} held
 * @param {Send | null} edit Takes a new count, while a position is set up.
 */
function heldDiscs({ side, name: owner }, [name, left], edit) {
  const count = edit
    ? html("input", {
        type: "number",
        min: 0,
        value: left,
        "data-key": `${side} ${name}`,
        "aria-label": `${owner}'s ${name} discs`,
        change: ({ target }) =>
          target instanceof HTMLInputElement &&
          target.reportValidity() &&
          edit({ do: "hand", side, disc: name, count: Number(target.value) }),
      })
    : html("span", {}, String(left), html("span", { class: "unseen" }, ` ${name}`));
  const attributes = { class: left > 0 ? "held" : "held spent", title: `${name} discs` };
  return html("li", attributes, discIcon(side, name), count);
}

/**
 * @param {Seat} seat
 * @param {boolean | null | undefined} connected
 * @param {HTMLElement} clock
 * @param {Send | null} edit
 */
function seatCard(seat, connected, clock, edit) {
  const { side, name, detail, hand, active } = seat;
  const presence = typeof connected === "boolean" && (connected ? "here" : "away");
  return html(
    "div",
    { class: `seat side-${side} ${active ? "active" : ""}` },
    discIcon(side),
    html(
      "div",
      { class: "who" },
      html("b", {}, html("bdi", {}, name)),
      detail && html("span", { class: `detail ${presence || ""}` }, detail),
    ),
    clock,
    hand.length > 0 &&
      html(
        "ul",
        { class: edit ? "hand editing" : "hand", "aria-label": "Discs in hand" },
        ...hand.map((held) => heldDiscs(seat, held, edit)),
      ),
  );
}

/**
 * @param {Send} send
 * @param {AbortSignal} closed
 */
export function seatsPanel(send, closed) {
  const clocks = { 1: clockFace(closed), 2: clockFace(closed) };
  const { element, show } = region(
    html("section", { class: "seats", "aria-label": "Players" }),
    (/** @type {[Seat[], (boolean | null)[], boolean]} */ [seats, connected, editing]) =>
      seats.map((seat, index) =>
        seatCard(seat, connected[index], clocks[seat.side].element, editing ? send : null),
      ),
  );
  return {
    element,
    /** @param {PageView} view */
    show({ seats, friend, kind }) {
      const untimed = seats.map((seat) => ({ ...seat, clock: null }));
      show([untimed, friend?.connected ?? [], kind === "editor"]);
    },
    /** @param {Seat[]} seats The clocks wait for no animation. */
    showClocks(seats) {
      for (const { side, clock } of seats) {
        clocks[side].show(clock);
      }
    },
  };
}

export function statusPanel() {
  const headline = html("p", { class: "headline", role: "status" });
  const notes = region(
    html("div", { class: "notes", "aria-live": "polite" }),
    (/** @type {string[]} */ sentences) => sentences.map((note) => html("p", {}, note)),
  );
  const warning = html("p", { class: "warning blunder", role: "alert" });
  const element = html("section", { class: "card status" }, headline, warning, notes.element);
  // An upright phone shows the headline above the board instead, where it needs no scrolling.
  const caption = html("p", { class: "caption", "aria-hidden": "true" });
  return {
    element,
    caption,
    /** @param {PageView} view */
    show({ status, tone, busy, ...view }) {
      element.className = `card status ${tone} ${busy ? "busy" : ""}`;
      if (headline.textContent !== status) {
        fill(headline, status);
      }
      if (warning.textContent !== (view.warning ?? "")) {
        fill(warning, view.warning);
      }
      fill(caption, html("span", { class: tone }, status));
      notes.show(view.notes);
    },
  };
}
