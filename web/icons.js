// Line icons, each one path on a square of 24 units.

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  analysis: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l5 5M8 12l2-2 2 2 2-3",
  back: "m15 5-7 7 7 7",
  check: "m5 13 4 4L19 7",
  close: "M6 6l12 12M18 6 6 18",
  computer: "M6 6h12v12H6zM10 10h4v4h-4zM9 3v3M15 3v3M9 18v3M15 18v3M3 9h3M3 15h3M18 9h3M18 15h3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  end: "m7 5 7 7-7 7M18 5v14",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  forward: "m9 5 7 7-7 7",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  history: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 3",
  lesson: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  link: "M10 14l4-4M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  open: "M3 19V5h6l2 3h10v11z",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  people:
    "M5 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M2 20a6 6 0 0 1 12 0M15 5a3 3 0 0 1 0 6M17 14a6 6 0 0 1 5 6",
  play: "M7 4v16l13-8z",
  puzzle: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M7 12a5 5 0 1 0 10 0 5 5 0 1 0-10 0M12 12h.01",
  redo: "m15 4 5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  rematch: "M4 11a8 8 0 0 1 15-3M20 4v5h-5M20 13a8 8 0 0 1-15 3M4 20v-5h5",
  review: "M4 4v16h16M8 14l3-4 3 3 5-7",
  start: "m17 5-7 7 7 7M6 5v14",
  theme: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  values: "M5 20v-7M12 20V4M19 20V9",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
