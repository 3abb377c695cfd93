// What is drawn over the discs: the preview of a play, threats, a suggestion and winning lines.

/** @import { Board, Cell, Effect } from "../wire.js" */
import { svg } from "../dom.js";
import { centre, disc, HOVER_Y, placed } from "./art.js";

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
 * The marks that stay for as long as a position is shown.
 * @param {Board} board
 */
export function marks({ rows, last, lines, threats, suggestion }) {
  /** @type {SVGElement[]} */
  const shapes = threats.map(({ side, cell }) => {
    const shared = threats.filter((other) => String(other.cell) === String(cell)).length > 1;
    const { x, y } = centre(cell, rows);
    const shape = svg("circle", { class: `threat side-${side}`, r: side === 1 ? 13 : 10 });
    return placed(shape, { x: x + (shared ? 32 * side - 48 : 0), y });
  });
  if (last && lines.length === 0) {
    shapes.push(placed(svg("circle", { class: "last", r: 44 }), centre(last, rows)));
  }
  if (suggestion) {
    const ghost = disc(suggestion.side, suggestion.disc);
    ghost.classList.add("ghost");
    const parts = [suggestion.disc !== "ordinary" && ghost, svg("circle", { r: 43 })];
    const shape = svg("g", { class: "suggestion" }, ...parts);
    shapes.unshift(placed(shape, centre(suggestion.landed, rows)));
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
