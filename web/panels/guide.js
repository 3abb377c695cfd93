// The rules, folded away except for a friend who has just been invited.

/** @import { Guide } from "../wire.js" */
import { discIcon } from "../board/art.js";
import { html, region } from "../dom.js";

export function guidePanel() {
  return region(
    html("section", { class: "guide muted" }),
    (/** @type {Guide & {open: boolean}} */ { goal, judging, discs, open }) => [
      html(
        "details",
        { open },
        html("summary", {}, "How to play"),
        html("p", {}, goal),
        ...discs
          .slice(1)
          .map(({ name, label, effect }) =>
            html("p", {}, discIcon(1, name), html("span", {}, html("b", {}, `${label}. `), effect)),
          ),
        html("p", {}, judging),
      ),
    ],
  );
}
