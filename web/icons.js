// Line icons, each one path on a square of 24 units.

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
export const PATHS = {
  "another objective": "M10 6l7 7-7 7-7-7zM19 3v6M16 6h6",
  box: "M4 5h16v14H4zM4 12h16M12 5v7M8 12v7M16 12v7",
  brush: "M20 4 10 14M10 14c-3-2-6 1-5 3 0 2-1 3-2 3 4 2 10 0 7-6",
  camera: "M3 7h12v10H3zM15 11l6-4v10l-6-4",
  door: "M6 21V3h12v18M3 21h18M14 12h.01",
  fence: "M6 4v16M12 4v16M18 4v16M3 9h18M3 15h18",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  gate: "M5 4v16M19 4v16M2 9h6M2 15h6M16 9h6M16 15h6",
  guard: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  key: "M3 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M11 12h10v4M17 12v3",
  lock: "M6 11h12v9H6zM8 11V8a4 4 0 0 1 8 0v3",
  lookout: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  minus: "M5 12h14",
  objective: "M12 3l9 9-9 9-9-9z",
  pause: "M8 5v14M16 5v14",
  picture: "M4 5h16v14H4zM4 16l5-5 5 5 2-2 4 4M15 9h.01",
  plus: "M5 12h14M12 5v14",
  quicksand: "M3 7q3-3 6 0t6 0 6 0M3 12q3-3 6 0t6 0 6 0M3 17q3-3 6 0t6 0 6 0",
  route:
    "M3 18a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 18h8a3 3 0 0 0 0-6H9a3 3 0 0 1 0-6h8M19 3l3 3-3 3-3-3z",
  select: "M6 3l13 9-6 1 3 7-3 1-3-7-4 4z",
  sensor:
    "M12 12h.01M8 8a6 6 0 0 0 0 8M16 8a6 6 0 0 1 0 8M5 5a10 10 0 0 0 0 14M19 5a10 10 0 0 1 0 14",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  spotlight: "M3 9h5v6H3zM8 9l13-5v16L8 15",
  origin: "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
  waypoint: "M12 21c-9-9-7-18 0-18s9 9 0 18M12 9h.01",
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
