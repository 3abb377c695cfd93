// Files that the user chooses, and files that they are given.

import { html } from "./dom.js";
import { Refusal } from "./http.js";

/** Some browsers read a download long after the click. */
const DOWNLOAD_MS = 60000;

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * A hidden field, a click on which lets the user choose files.
 * @param {(files: File[]) => unknown} chosen
 */
export function filePicker(chosen, multiple = false) {
  const field = html("input", { type: "file", hidden: true, multiple });
  field.addEventListener("change", () => {
    const files = [...(field.files ?? [])];
    field.value = "";
    return files.length > 0 && chosen(files);
  });
  return field;
}

/**
 * @param {Blob} file
 * @param {"readAsText" | "readAsDataURL"} method
 * @returns {Promise<string>}
 */
function read(file, method) {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal(400, "That file cannot be read."));
    reader[method](file);
  });
}

/**
 * Refuses files that are too large, before they are read.
 * @param {Blob[]} files
 * @param {number} limit
 */
export function checkSize(files, limit) {
  if (files.reduce((sum, { size }) => sum + size, 0) > limit) {
    throw new Refusal(413, `That file is over the limit of ${limit / 1e6} MB.`);
  }
}

/**
 * Unlike `file.text()`, this follows a byte order mark.
 * @param {File} file
 * @param {number} limit
 */
export function readText(file, limit) {
  checkSize([file], limit);
  return read(file, "readAsText");
}

/** @param {Blob} file */
export async function readBase64(file) {
  return (await read(file, "readAsDataURL")).split(";base64,")[1] ?? "";
}
