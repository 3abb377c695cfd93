// Links that hold a save or a scene. It is compressed, and then written in Base64 for addresses.

import { html } from "./dom.js";
import { readBase64 } from "./files.js";
import { Refusal } from "./http.js";
import { ask, copy } from "./notices.js";

/** Mail and chat programs cut longer links. */
const LONGEST_LINK = 8000;
/** A short link could otherwise unpack to fill the memory. */
const MOST_BYTES = 2e6;

/**
 * Shows a link that opens this text, ready to be copied.
 * @param {"game" | "scene"} place
 * @param {string} text
 */
export async function shareLink(place, text) {
  const file = new Blob([text]);
  const packed = new Response(file.stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = await readBase64(await packed.blob());
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const value = new URL(`#/${place}/${data}`, location.href).href;
  if (value.length > LONGEST_LINK || file.size > MOST_BYTES) {
    throw new Refusal(413, "This is too large for a link. Download it, and send the file.");
  }
  const field = html("input", { readonly: true, value, "aria-label": "Link" });
  // The dialog has closed by the time of its answer, and a hidden field cannot be copied.
  const asking = ask("Whoever opens this link gets their own copy.", "Copy", field);
  field.form?.querySelector(".primary")?.addEventListener("click", () => copy(field));
  await asking;
}

/**
 * The text that a link holds. It is as untrusted as a file.
 * @param {string} data
 */
export async function unpack(data) {
  let size = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      size > MOST_BYTES ? output.error() : output.enqueue(chunk);
    },
  });
  try {
    const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
    const unpacked = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await new Response(unpacked).text();
  } catch {
    const cause = size > MOST_BYTES ? "holds more than 2 MB" : "is damaged, or was cut short";
    throw new Refusal(400, `This link ${cause}.`);
  }
}
