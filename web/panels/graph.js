// Graphs: who was ahead in a game, and a rating or an accuracy over time.

/** @import { Move, ReviewView } from "../wire.js" */
/** @import { Send } from "./actions.js" */
import { html, region, svg } from "../dom.js";

/** @typedef {ReviewView & {moves: Move[]}} Graph */

const [WIDTH, HEIGHT, MARGIN] = [360, 96, 8];

/**
 * Spreads values across the graph, with `low` at its foot and `high` at its top.
 * @param {number[]} values
 * @param {number} low
 * @param {number} high
 */
function plot(values, low, high) {
  const points = values.map((value, index) => ({
    x: MARGIN + ((WIDTH - 2 * MARGIN) * index) / Math.max(1, values.length - 1),
    y: MARGIN + ((HEIGHT - 2 * MARGIN) * (high - value)) / (high - low),
  }));
  const line = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  /** @param {number} base */
  const area = (base) => `${line}V${base}H${MARGIN}z`;
  return { points, line, area };
}

/**
 * @param {string} label
 * @param {(SVGElement | false | null | undefined)[]} shapes
 */
function canvas(label, shapes) {
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return svg("svg", { class: "graph", viewBox, role: "img", "aria-label": label }, ...shapes);
}

/**
 * @param {Graph} graph
 * @param {Send} send
 */
function advantageGraph({ graph: advantages, moves, current }, send) {
  const marks = moves.filter(({ depth }) => depth === 0).map(({ mark }) => mark);
  const { points, line, area } = plot(advantages, -1, 1);
  const middle = HEIGHT / 2;
  /** A nested picture clips the area to its upper or its lower half. */
  const half = (/** @type {number} */ y, /** @type {string} */ kind) =>
    svg(
      "svg",
      { y, width: WIDTH, height: middle, viewBox: `0 ${y} ${WIDTH} ${middle}` },
      svg("path", { class: `area ${kind}`, d: area(middle) }),
    );
  const now = current === null ? undefined : points[current];
  const width = (WIDTH - 2 * MARGIN) / Math.max(1, points.length - 1);
  return canvas("Who was ahead after each play. Player 1 is above the middle.", [
    half(0, "side-1"),
    half(middle, "side-2"),
    svg("path", { class: "axis", d: `M0 ${middle}H${WIDTH}` }),
    svg("path", { class: "curve", d: line }),
    now && svg("path", { class: "cursor", d: `M${now.x} 0V${HEIGHT}` }),
    ...points.map(({ x, y }, index) =>
      marks[index] ? svg("circle", { class: `dot ${marks[index]}`, cx: x, cy: y, r: 4 }) : null,
    ),
    ...points.map(({ x }, index) =>
      svg("rect", {
        class: "target",
        x: x - width / 2,
        width,
        height: HEIGHT,
        click: () => send({ do: "main_line", plays: index + 1 }),
      }),
    ),
  ]);
}

/** @param {Send} send */
export function graphPanel(send) {
  return region(html("section", { class: "card review muted" }), (/** @type {Graph} */ graph) => [
    graph.progress ? html("p", {}, graph.progress) : advantageGraph(graph, send),
    ...graph.summary.map((sentence) => html("p", {}, sentence)),
  ]);
}

/**
 * @param {string} label
 * @param {[date: string, value: number][]} history Oldest first.
 * @param {number} room How far the graph reaches beyond the highest and the lowest value.
 */
export function trendGraph(label, history, room) {
  const ratings = history.map(([, rating]) => rating);
  const dates = [history[0], history.at(-1)].map((point) => html("span", {}, point?.[0]));
  const values = ratings.length === 1 ? [...ratings, ...ratings] : ratings;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const { points, line, area } = plot(values, low - room, high + room);
  const end = points.at(-1);
  const graph = canvas(`${label}, between ${low} and ${high}.`, [
    svg("path", { class: "area rating", d: area(HEIGHT) }),
    svg("path", { class: "curve rating", d: line }),
    end && svg("circle", { class: "dot rating", cx: end.x, cy: end.y, r: 4 }),
    svg("text", { x: MARGIN, y: 10 }, String(high)),
    low < high && svg("text", { x: MARGIN, y: HEIGHT - 4 }, String(low)),
  ]);
  return html("div", {}, graph, html("p", { class: "dates muted" }, ...dates));
}
