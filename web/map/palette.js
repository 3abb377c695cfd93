// The map's colours, which come from the style sheet, and rasters as pictures in those colours.

/** @import { Raster } from "../wire.js" */
import { html } from "../dom.js";

/** The colour of each code of the ground, as `raster.rs` numbers them. Shades of cost follow. */
const GROUND = ["none", "wall", "some-wall", "glass", "water", "cheap", "floor"];
const SHADES = 8;
/** The codes below this one hide what lies over the ground. */
const FIRST_OPEN = 4;
const COLOURS = ["red", "green", "yellow", "blue", "magenta", "cyan", "grey"];

/** A colour of `map.css`, or a mix of it with another, as the theme has it now. */
export function colour(/** @type {string} */ name, percent = 100, other = "none") {
  const probe = document.body.appendChild(html("span", { hidden: true }));
  probe.style.color = `color-mix(in srgb, var(--map-${name}) ${percent}%, var(--map-${other}))`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** @param {string[]} colours Each as the four bytes of a pixel. */
function pixels(colours) {
  const canvas = html("canvas", { width: colours.length, height: 1 });
  const context = contextOf(canvas);
  for (const [index, fill] of colours.entries()) {
    context.fillStyle = fill;
    context.fillRect(index, 0, 1, 1);
  }
  return new Uint32Array(context.getImageData(0, 0, colours.length, 1).data.buffer);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** The pixel for each code of each layer, and the colours of lines and figures. */
export function readPalette() {
  const shades = Array.from({ length: SHADES }, (_, i) => colour("dear", 16 + 12 * i, "floor"));
  const ground = pixels([...GROUND.map((name) => colour(name)), ...shades]);
  const marks = [colour("none"), colour("grey", 30), colour("alert", 50), colour("alert", 90)];
  const obstacles = COLOURS.flatMap((name) => [colour(name, 62), colour(name, 32)]);
  const names = ["floor", "line", "route", "alert", "lookout", "door", "key", "agent", "ink"];
  return {
    ground,
    walls: ground.map((pixel, code) =>
      code < FIRST_OPEN && GROUND[code] !== "some-wall" ? pixel : 0,
    ),
    cover: pixels([...marks, colour("agent", 40), colour("view", 34), ...obstacles]),
    /** @type {Record<string, string>} */
    named: Object.fromEntries(names.map((name) => [name, colour(name)])),
  };
}

/**
 * Draws a raster on a canvas, with a pixel for each spot.
 * @param {Raster} raster
 * @param {Uint32Array} palette
 */
export function paint({ columns, rows, runs }, palette, canvas = html("canvas")) {
  const image = new ImageData(Math.max(columns, 1), Math.max(rows, 1));
  const spots = new Uint32Array(image.data.buffer);
  for (let index = 0, next = 0; index < runs.length; index += 2) {
    const end = next + (runs[index + 1] ?? 0);
    spots.fill(palette[runs[index] ?? 0] ?? 0, next, end);
    next = end;
  }
  if (canvas.width !== image.width || canvas.height !== image.height) {
    [canvas.width, canvas.height] = [image.width, image.height];
  }
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/**
 * The code of the spot that holds a cell, or 0 outside the raster.
 * @param {Raster | null} raster
 * @param {[number, number]} cell
 */
function codeAt(raster, [x, y]) {
  const { origin, scale, columns, runs } = raster ?? {
    origin: [0, 0],
    scale: 1,
    columns: 0,
    runs: [],
  };
  const [column, row] = [Math.floor((x - origin[0]) / scale), Math.floor((y - origin[1]) / scale)];
  let left = column >= 0 && column < columns && row >= 0 ? row * columns + column : Infinity;
  for (let index = 0; index < runs.length; index += 2) {
    left -= runs[index + 1] ?? 0;
    if (left < 0) {
      return runs[index] ?? 0;
    }
  }
  return 0;
}

/**
 * Whether an obstacle shows in a cell.
 * @param {Raster} cover
 * @param {Raster | null} ground
 * @param {[number, number]} cell
 */
export function hasObstacle(cover, ground, cell) {
  return codeAt(cover, cell) > 1 && (ground === null || codeAt(ground, cell) >= FIRST_OPEN);
}
