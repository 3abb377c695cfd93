// Which part of the world the canvas shows. It moves without asking the core, so it is smooth.

/** @import { MapRequest, Raster } from "../wire.js" */
/** @typedef {[number, number]} Point */
/** @typedef {[Point, Point]} Box The first and the last cell. */

/** The pixels of a cell, from a view of the largest world to the closest one. */
const ZOOMS = /** @type {const} */ ([1e-5, 72]);
const CLOSEST_FIT = 48;
/** No cell of a world lies further out. */
const REACH = 3e7;
/** A raster reaches this share of the canvas beyond each edge, so that panning finds it ready. */
const MARGIN = 0.3;
/** The most spots of a raster on a grid, and in an endless world, whose obstacles cost more. */
const MOST_SPOTS = { grid: 600000, endless: 250000 };

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  /** The place in the middle of the canvas. A cell's centre has whole coordinates. */
  x = 0;
  y = 0;
  zoom = 24;
  width = 0;
  height = 0;
  /** @type {Box | null} What is kept whole in view, until the user moves the camera. */
  #fitted = null;

  /** @type {(place: Point) => Point} */
  toCanvas = ([x, y]) => [
    (x - this.x) * this.zoom + this.width / 2,
    (y - this.y) * this.zoom + this.height / 2,
  ];

  /** @type {(pixel: Point) => Point} */
  toWorld = ([x, y]) => [
    (x - this.width / 2) / this.zoom + this.x,
    (y - this.height / 2) / this.zoom + this.y,
  ];

  /** @param {Point} pixels How far the world moves. */
  pan([east, south]) {
    this.#fitted = null;
    this.x = clamp(this.x - east / this.zoom, -REACH, REACH);
    this.y = clamp(this.y - south / this.zoom, -REACH, REACH);
  }

  /**
   * @param {number} factor
   * @param {Point} around The pixel that stays in its place.
   */
  magnify(factor, around = [this.width / 2, this.height / 2]) {
    const held = this.toWorld(around);
    this.zoom = clamp(this.zoom * factor, ...ZOOMS);
    const [x, y] = this.toCanvas(held);
    this.pan([around[0] - x, around[1] - y]);
  }

  /** @param {Box} box */
  fit(box) {
    const [[left, top], [right, bottom]] = box;
    this.#fitted = box;
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    const zoom = Math.min(this.width / (right - left + 3.5), this.height / (bottom - top + 3.5));
    this.zoom = clamp(zoom * 0.98, ZOOMS[0], CLOSEST_FIT);
  }

  /** @type {(width: number, height: number) => void} */
  resize = (width, height) => {
    [this.width, this.height] = [width, height];
    this.#fitted && this.fit(this.#fitted);
  };

  /** @param {Point} place Comes into view, by as small a move as will do. */
  reveal(place) {
    const [x, y] = this.toCanvas(place);
    const edge = Math.min(this.zoom + 16, this.width / 4, this.height / 4);
    this.pan([clamp(x, edge, this.width - edge) - x, clamp(y, edge, this.height - edge) - y]);
  }

  /**
   * The viewport to ask for, unless `raster` will do for now.
   * @param {Raster} raster
   * @param {Box | null} grid
   * @returns {MapRequest | null}
   */
  wanted(raster, grid) {
    const [[left, top], [right, bottom]] = this.#cells(MARGIN, grid);
    const area = (right - left + 1) * (bottom - top + 1);
    const least = Math.max(
      1,
      1 / this.zoom,
      Math.sqrt(area / MOST_SPOTS[grid ? "grid" : "endless"]),
    );
    const scale = 2 ** Math.ceil(Math.log2(least));
    const [first, last] = this.#cells(MARGIN / 3, grid);
    const spots = [raster.columns, raster.rows];
    const covers = (/** @type {0 | 1} */ axis) =>
      raster.origin[axis] <= first[axis] &&
      last[axis] < raster.origin[axis] + (spots[axis] ?? 0) * scale;
    if (raster.scale === scale && covers(0) && covers(1)) {
      return null;
    }
    const [x, y] = [Math.floor(left / scale), Math.floor(top / scale)];
    const [columns, rows] = [Math.floor(right / scale) - x + 1, Math.floor(bottom / scale) - y + 1];
    return { ask: "look", origin: [x * scale, y * scale], scale, columns, rows };
  }

  /**
   * The cells in view, with a margin, as far as they are on the grid.
   * @param {number} margin
   * @param {Box | null} grid
   * @returns {Box}
   */
  #cells(margin, grid) {
    const [first, last] = grid ?? [
      [-REACH, -REACH],
      [REACH, REACH],
    ];
    /** @type {(share: number) => Point} */
    const corner = (share) => {
      const [x, y] = this.toWorld([share * this.width, share * this.height]);
      return [clamp(Math.round(x), first[0], last[0]), clamp(Math.round(y), first[1], last[1])];
    };
    return [corner(-margin), corner(1 + margin)];
  }
}
