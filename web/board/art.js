// The shapes of a board. A cell is 100 units wide, and the grid's top left corner is at 0,0.

/** @import { Cell, Side } from "../wire.js" */
import { svg } from "../dom.js";

/** @typedef {{x: number, y: number}} Point */

export const CELL = 100;
/** The width of the plate around the grid. */
export const EDGE = 14;
/** Where a disc waits above its column. */
export const HOVER_Y = -64;
/** The room above the grid for that disc. */
export const TRAY = 112;

const KINDS = ["boring", "magnetic", "exploding"];
const HOLE = 41;
const CORNER = 34;

/** @param {string} play Such as `B4`, which begins with the first letter of its disc's kind. */
export function kindOf(play) {
  return KINDS.find((kind) => kind[0] === play[0]?.toLowerCase()) ?? "ordinary";
}

/**
 * The centre of a cell.
 * @param {Cell} cell
 * @param {number} rows
 * @returns {Point}
 */
export function centre([column, row], rows) {
  return { x: (column - 0.5) * CELL, y: (rows - row + 0.5) * CELL };
}

/**
 * A CSS transform that puts a shape at a point.
 * @param {Point} point
 */
export function at({ x, y }, scale = 1, degrees = 0) {
  return `translate(${x}px, ${y}px) scale(${scale}) rotate(${degrees}deg)`;
}

/**
 * @template {SVGElement} Shape
 * @param {Shape} shape
 * @param {Point} point
 */
export function placed(shape, point) {
  shape.style.transform = at(point);
  return shape;
}

/**
 * A disc. A special one wears its emblem over the ordinary disc that it will become.
 * @param {Side} side
 */
export function disc(side, kind = "ordinary") {
  const emblem =
    kind !== "ordinary" &&
    svg(
      "g",
      { class: "emblem" },
      svg("use", { href: `#special-${side}` }),
      svg("use", { href: `#emblem-${kind}` }),
    );
  return svg("g", { class: `disc side-${side}` }, svg("use", { href: `#disc-${side}` }), emblem);
}

/**
 * A disc on its own, to stand beside text.
 * @param {Side} side
 */
export function discIcon(side, kind = "ordinary") {
  const attributes = { class: "disc-icon", viewBox: "-45 -45 90 90", "aria-hidden": "true" };
  return svg("svg", attributes, disc(side, kind));
}

/**
 * The back of the board, and the plate with holes that stands in front of the discs.
 * @param {number} rows
 * @param {number} cols
 */
export function frame(rows, cols) {
  const [width, height] = [cols * CELL + 2 * EDGE, rows * CELL + 2 * EDGE];
  const [across, down] = [width - 2 * CORNER, height - 2 * CORNER];
  const turn = `a${CORNER} ${CORNER} 0 0 1`;
  const outline =
    `M${CORNER - EDGE} ${-EDGE}h${across}${turn} ${CORNER} ${CORNER}v${down}` +
    `${turn} ${-CORNER} ${CORNER}h${-across}${turn} ${-CORNER} ${-CORNER}v${-down}` +
    `${turn} ${CORNER} ${-CORNER}z`;
  const holes = Array.from({ length: rows * cols }, (_, index) => {
    const { x, y } = centre([1 + (index % cols), 1 + Math.floor(index / cols)], rows);
    const half = `a${HOLE} ${HOLE} 0 1 0`;
    return `M${x - HOLE} ${y}${half} ${2 * HOLE} 0${half} ${-2 * HOLE} 0z`;
  });
  const grid = { width: cols * CELL, height: rows * CELL };
  return {
    back: svg(
      "g",
      {},
      svg("path", { class: "base", d: outline, transform: "translate(0 9)" }),
      svg("rect", { class: "back", ...grid }),
    ),
    plate: svg(
      "g",
      {},
      svg("path", { class: "plate", d: outline + holes.join("") }),
      svg("rect", { class: "holes", ...grid }),
    ),
  };
}
