// The two ends of an invitation: the link to send, and the form that accepts it.

import { fill, html, region, svg } from "../dom.js";
import { icon } from "../icons.js";
import { copy } from "../notices.js";
/** @import { Invitation } from "../wire.js" */
import { recall, remember } from "../preferences.js";

const LONGEST_NAME = 24;

/** A field for the visitor's name, which this browser remembers. */
export function nameField() {
  /** @type {HTMLInputElement} */
  const field = html("input", {
    value: recall("name"),
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    placeholder: "Optional",
    input: () => remember("name", field.value),
  });
  return field;
}

/** @param {Invitation["qr"]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}

/** @param {string} part Some words, or a flag, which must not break between two lines. */
function withFlags(part) {
  return part.startsWith("--") ? html("code", {}, part) : part;
}

/** The host's link. It is folded away once the seat is taken, and then lets people watch. */
export function invitationPanel() {
  const summary = html("summary");
  const body = html("div");
  const element = html("details", { class: "card invitation", hidden: true }, summary, body);
  return {
    element,
    /** @param {Invitation} invitation */
    fill({ link, note, qr }) {
      /** @type {HTMLInputElement} */
      const field = html("input", {
        readonly: true,
        value: link,
        "aria-label": "Invitation link",
        focus: () => field.select(),
      });
      const share = () => navigator.share({ url: link }).catch(() => null);
      const sending = html(
        "div",
        { class: "sending" },
        html("button", { class: "primary", click: () => copy(field) }, icon("copy"), "Copy link"),
        "share" in navigator && html("button", { click: share }, icon("link"), "Share"),
        html("p", { class: "muted" }, ...note.split(/(--\w+)/).map(withFlags)),
      );
      fill(body, field, qrCode(qr), sending);
      element.hidden = false;
    },
    /** @param {boolean} isWaiting */
    show(isWaiting) {
      const title = isWaiting ? "Send this link to your friend" : "Show the link";
      if (summary.textContent !== title) {
        summary.textContent = title;
        element.open = isWaiting;
        element.classList.toggle("waiting", isWaiting);
      }
    },
  };
}

/** @param {(name: string) => unknown} join */
export function joiningPanel(join) {
  return region(html("section", { class: "card joining stack" }), (/** @type {string} */ title) => {
    const name = nameField();
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      join(name.value);
    };
    return [
      html("h2", {}, title),
      html(
        "form",
        { submit, class: "stack" },
        html("label", {}, "Your name", name),
        html("button", { class: "primary" }, icon("check"), "Accept and play"),
      ),
    ];
  });
}
