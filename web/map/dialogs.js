// The editor's questions: for a value, and for the meaning of a file.

/** @import { FileQuestion, Prompt } from "../wire.js" */
import { html } from "../dom.js";
import { ask } from "../notices.js";
import { paint, readPalette } from "./palette.js";

/**
 * Asks until an answer is taken or the user gives up, and tells whether one was taken.
 * @param {Prompt} prompt
 * @param {(text: string) => Promise<string | null>} answer Gives the reason for a refusal.
 */
export async function askValue({ title, text, offer }, answer) {
  const field = html("input", { value: offer, autocomplete: "off", spellcheck: "false" });
  const refusal = html("p", { class: "blunder", role: "alert" });
  const fields = html("div", { class: "stack" }, html("label", {}, text, field), refusal);
  field.addEventListener("focus", () => field.select());
  while (
    await ask(
      title.replace(/^./, (first) => first.toUpperCase()),
      "OK",
      fields,
    )
  ) {
    refusal.textContent = await answer(field.value);
    if (!refusal.textContent) {
      return true;
    }
  }
  return false;
}

/**
 * Shows each way to read a file with the grid that it gives. It gives the flags of the one that is
 * chosen, or null.
 * @param {FileQuestion} question
 */
export async function askReading({ cause, readings }) {
  const { ground } = readPalette();
  const field = html("input", { value: readings[0]?.flags, spellcheck: "false" });
  const choices = readings.map(({ label, flags, preview }, index) => {
    const change = () => Object.assign(field, { value: flags });
    const radio = html("input", { type: "radio", name: "reading", checked: index === 0, change });
    return html("label", {}, preview && paint(preview, ground), html("span", {}, radio, label));
  });
  const fields = html(
    "div",
    { class: "stack" },
    html("p", {}, cause),
    html("div", { class: "readings" }, ...choices),
    html("label", {}, "The same as flags, which you may change", field),
  );
  return (await ask("What do this file's symbols mean?", "Open", fields)) ? field.value : null;
}
