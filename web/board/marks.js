// What is drawn over the discs: the preview of a play, threats, a reason, a suggestion and winning lines.

/** @import { Board, Cell, Effect, Marker, Side } from "../wire.js" */
import { svg } from "../dom.js";
import { centre, disc, HOVER_Y, kindOf, placed } from "./art.js";

/**
 * A round badge with a symbol, on a cell.
 * @param {string} kind
 * @param {string} symbol A path.
 * @param {Cell} cell
 * @param {number} rows
 */
function badge(kind, symbol, cell, rows) {
  const parts = [svg("circle", { r: 27 }), svg("path", { d: symbol })];
  return placed(svg("g", { class: `badge ${kind}` }, ...parts), centre(cell, rows));
}

/**
 * The disc above its column, where it would land, and what it would remove and move.
 * @param {Effect} effect
 * @param {number} rows
 */
export function preview(effect, rows) {
  const landing = centre(effect.landed, rows);
  const others = (/** @type {Cell} */ cell) => String(cell) !== String(effect.landed);
  const removed = effect.steps.flatMap((step) => step.removed).filter(others);
  const moved = effect.steps.flatMap((step) => step.moved).filter(([from]) => others(from));
  const ghost = placed(disc(effect.side, effect.disc), landing);
  ghost.classList.add("ghost");
  return [
    placed(disc(effect.side, effect.disc), { x: landing.x, y: HOVER_Y }),
    ghost,
    ...removed.map((cell) => badge("removed", "M-10-10 10 10M10-10-10 10", cell, rows)),
    ...moved.map(([from, to]) => {
      const arrow = to[1] > from[1] ? "M0 14V-13M-11-3 0-14 11-3" : "M0-14V13M-11 3 0 14 11 3";
      return badge("moved", arrow, from, rows);
    }),
  ];
}

/**
 * A ring where a play lands. A special disc is shown in it.
 * @param {string} play
 * @param {Side | undefined} side
 */
function suggestion(play, side = 1) {
  const ghost = kindOf(play) !== "ordinary" && disc(side, kindOf(play));
  const parts = [svg("g", { class: "ghost" }, ghost), svg("circle", { r: 43 })];
  return svg("g", { class: "suggestion" }, ...parts);
}

/**
 * The marks that stay for as long as a position is shown.
 * @param {Board} board
 * @param {Marker[]} markers
 */
export function marks({ rows, last, lines, options, trail }, markers) {
  const threats = markers.flatMap(({ cell, kind }) =>
    kind !== "reason" && "threat" in kind ? String(cell) : [],
  );
  /** @type {SVGElement[]} */
  const shapes = markers.flatMap(({ cell, kind }) => {
    const { x, y } = centre(cell, rows);
    if (kind === "reason") {
      const frame = { class: "reason", x: -46, y: -46, width: 92, height: 92, rx: 18 };
      return placed(svg("rect", frame), { x, y });
    }
    if ("threat" in kind) {
      const side = kind.threat;
      const shared = threats.filter((other) => other === String(cell)).length > 1;
      const shape = svg("circle", { class: `threat side-${side}`, r: side === 1 ? 13 : 10 });
      return placed(shape, { x: x + (shared ? 32 * side - 48 : 0), y });
    }
    // The best play is the next player's, and a better one is that of the player who just played.
    return "best" in kind
      ? placed(suggestion(kind.best, options[0]?.side), { x, y })
      : placed(suggestion(kind.better, trail.at(-1)?.side), { x, y });
  });
  if (last && lines.length === 0) {
    shapes.push(placed(svg("circle", { class: "last", r: 44 }), centre(last, rows)));
  }
  for (const line of lines) {
    const points = line.map((cell) => centre(cell, rows));
    const d = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
    shapes.push(
      ...points.map((point) => placed(svg("circle", { class: "winner", r: 44 }), point)),
      svg("path", { class: "winning-line", d, pathLength: 1 }),
    );
  }
  return shapes;
}
