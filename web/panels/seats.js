// Who plays, what they hold, and how the game stands.

/** @import { Held, Seat, View } from "../wire.js" */
/** @import { Send } from "./actions.js" */
import { discIcon } from "../board/art.js";
import { fill, html, region } from "../dom.js";

/**
 * @param {Seat} seat
 * @param {Held} held
 * @param {Send | null} edit Takes a new count, while a position is set up.
 */
function heldDiscs({ side, name: owner }, { name, label, left }, edit) {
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
  const attributes = { class: left > 0 ? "held" : "held spent", title: label };
  return html("li", attributes, discIcon(side, name), count);
}

/**
 * @param {Seat} seat
 * @param {Send | null} edit
 */
function seatCard(seat, edit) {
  const { side, name, detail, hand, active, connected } = seat;
  const presence = connected !== null && (connected ? "here" : "away");
  return html(
    "div",
    { class: `seat side-${side} ${active ? "active" : ""}` },
    discIcon(side),
    html(
      "div",
      { class: "who" },
      html("bdi", { class: "name" }, name),
      detail && html("span", { class: `detail ${presence || ""}` }, detail),
    ),
    hand.length > 0 &&
      html(
        "ul",
        { class: edit ? "hand editing" : "hand", "aria-label": "Discs in hand" },
        ...hand.map((held) => heldDiscs(seat, held, edit)),
      ),
  );
}

/** @param {Send} send */
export function seatsPanel(send) {
  return region(
    html("section", { class: "seats", "aria-label": "Players" }),
    (/** @type {{seats: Seat[], editing: boolean}} */ { seats, editing }) =>
      seats.map((seat) => seatCard(seat, editing ? send : null)),
  );
}

export function statusPanel() {
  const headline = html("p", { class: "headline", role: "status" });
  const notes = region(
    html("div", { class: "notes", "aria-live": "polite" }),
    (/** @type {string[]} */ sentences) => sentences.map((note) => html("p", {}, note)),
  );
  const element = html("section", { class: "card status" }, headline, notes.element);
  // An upright phone shows the headline above the board instead, where it needs no scrolling.
  const caption = html("p", { class: "caption", "aria-hidden": "true" });
  return {
    element,
    caption,
    /** @param {View["status"]} status */
    show(status) {
      element.className = `card status ${status.tone} ${status.busy ? "busy" : ""}`;
      if (headline.textContent !== status.text) {
        fill(headline, status.text);
      }
      fill(caption, html("span", { class: status.tone }, status.text));
      notes.show(status.notes);
    },
  };
}
