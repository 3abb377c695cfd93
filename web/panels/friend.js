// The two ends of an invitation: the link to send, and the form that accepts it.

/** @import { Invitation } from "../wire.js" */
/** @import { Send } from "./actions.js" */
import { html, region, svg } from "../dom.js";
import { icon } from "../icons.js";
import { copy } from "../notices.js";

const LONGEST_NAME = 24;
/** The white border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** A field for the visitor's name, which this browser remembers. */
export function nameField() {
  /** @type {HTMLInputElement} */
  const field = html("input", {
    value: localStorage.getItem("name"),
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    placeholder: "Optional",
    input: () => localStorage.setItem("name", field.value),
  });
  return field;
}

/** @param {Invitation["qr"]} code */
function qrCode({ size, path }) {
  const side = size + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" };
  return svg("svg", attributes, svg("path", { d: path }));
}

/** @param {string} part Some words, or a flag, which must not break between two lines. */
function withFlags(part) {
  return part.startsWith("--") ? html("code", {}, part) : part;
}

export function invitationPanel() {
  return region(
    html("section", { class: "card invitation" }),
    (/** @type {Invitation} */ { link, note, qr }) => {
      /** @type {HTMLInputElement} */
      const field = html("input", {
        readonly: true,
        value: link,
        "aria-label": "Invitation link",
        focus: () => field.select(),
      });
      const share = () => navigator.share({ url: link }).catch(() => null);
      return [
        html("h2", {}, "Send this link to your friend"),
        field,
        qrCode(qr),
        html(
          "div",
          { class: "sending" },
          html("button", { class: "primary", click: () => copy(field) }, icon("copy"), "Copy link"),
          "share" in navigator && html("button", { click: share }, icon("link"), "Share"),
          html("p", {}, ...note.split(/(--\w+)/).map(withFlags)),
        ),
      ];
    },
  );
}

/** @param {Send} send */
export function joiningPanel(send) {
  return region(html("section", { class: "card joining" }), (/** @type {string} */ title) => {
    const name = nameField();
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      send({ do: "join", name: name.value });
    };
    return [
      html("h2", {}, title),
      html(
        "form",
        { submit },
        html("label", {}, "Your name", name),
        html("button", { class: "primary" }, icon("check"), "Accept and play"),
      ),
    ];
  });
}
