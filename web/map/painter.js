// Draws the map on its canvas, at most once a frame.

/** @import { Figure, MapView, Raster } from "../wire.js" */
/** @import { Box, Point } from "./camera.js" */
import { html } from "../dom.js";
import { PATHS } from "../icons.js";
import { Camera, clamp } from "./camera.js";
import { contextOf, hasObstacle, paint, readPalette } from "./palette.js";

/** Cells get lines between them from so many pixels on. */
const LINED_ZOOM = 12;
/** The side of a figure in pixels follows the zoom, between these. */
const FIGURE_SIZES = /** @type {const} */ ([13, 44]);

/** Shapes on a square of 24 units, around its middle. A lookout's points north. */
const SHAPES = {
  disc: new Path2D("M-11 0a11 11 0 1 0 22 0 11 11 0 1 0-22 0"),
  dot: new Path2D("M-7 0a7 7 0 1 0 14 0 7 7 0 1 0-14 0"),
  square: new Path2D("M-11-11h22v22h-22z"),
  diamond: new Path2D("M0-13 13 0 0 13-13 0z"),
  drop: new Path2D("M0-17 8.4-7.1A11 11 0 1 1-8.4-7.1z"),
};

/**
 * The shape, the colour and the icon of each figure. Any other is a dark disc with its own icon.
 * A hollow one is only outlined.
 * @type {Record<string, [shape: keyof typeof SHAPES, colour: string, icon?: string]>}
 */
const FIGURES = {
  agent: ["disc", "agent"],
  door: ["square", "door", "door"],
  key: ["disc", "key", "key"],
  "locked door": ["square", "door", "lock"],
  lookout: ["drop", "lookout", "lookout"],
  objective: ["diamond", "route"],
  "open door": ["square", "door", "hollow"],
  seen: ["disc", "alert"],
  start: ["dot", "route", "hollow"],
  wait: ["dot", "route", "pause"],
  waypoint: ["dot", "route"],
};
/** These follow from the route, so they cannot be picked up. */
const DERIVED = ["agent", "seen", "wait"];

export class Painter {
  canvas = html("canvas");
  camera = new Camera();
  /** Whether the cursor is drawn, which a user of the keyboard needs. */
  showsCursor = false;
  /** @type {MapView | null} */
  #view = null;
  /** @type {Raster | null} */
  #ground = null;
  #layers = { ground: html("canvas"), cover: html("canvas"), walls: html("canvas") };
  #palette = readPalette();
  #frame = 0;
  #drawn;

  /** @param {() => void} drawn Called after each frame. */
  constructor(drawn) {
    this.#drawn = drawn;
  }

  /** @param {MapView} view */
  show(view) {
    this.#view = view;
    if (view.ground || !view.grid) {
      this.#ground = view.ground;
      this.#paintGround();
    }
    paint(view.drawing.cover, this.#palette.cover, this.#layers.cover);
    this.redraw();
  }

  changeTheme() {
    this.#palette = readPalette();
    this.#paintGround();
    this.#view && this.show({ ...this.#view, ground: null });
  }

  #paintGround() {
    for (const layer of /** @type {const} */ (["ground", "walls"])) {
      this.#ground && paint(this.#ground, this.#palette[layer], this.#layers[layer]);
    }
  }

  /**
   * The cell that a press takes hold of: that of a figure within reach, or else of an obstacle.
   * @param {Point} pixel
   * @param {number} reach
   * @returns {Point | null}
   */
  holdAt(pixel, reach) {
    const [x, y] = this.camera.toWorld(pixel);
    const drawing = this.#view?.drawing;
    const distance = (/** @type {Figure} */ { at }) => Math.hypot(at[0] - x, at[1] - y);
    const near = (drawing?.figures ?? [])
      .filter((figure) => !DERIVED.includes(figure.kind))
      .filter((figure) => distance(figure) < Math.max(0.7, reach / this.camera.zoom))
      .sort((one, other) => distance(one) - distance(other));
    /** @type {Point} */
    const cell = [Math.round(x), Math.round(y)];
    return near[0]?.at ?? (drawing && hasObstacle(drawing.cover, this.#ground, cell) ? cell : null);
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#view && this.#draw(this.#view);
      this.#drawn();
    });
  }

  /** @param {MapView} view */
  #draw({ drawing, grid }) {
    const { camera, canvas } = this;
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const context = contextOf(canvas);
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.save();
    const all = grid ? this.#rectangle(grid) : this.#whole();
    context.beginPath();
    context.rect(...all);
    context.clip();
    context.fillStyle = this.#colour("floor");
    context.fillRect(...this.#whole());
    this.#drawLayer(context, this.#layers.ground, this.#ground);
    this.#drawLayer(context, this.#layers.cover, drawing.cover);
    this.#drawLines(context);
    this.#drawLayer(context, this.#layers.walls, this.#ground);
    context.restore();

    const thick = clamp(camera.zoom / 6, 2.5, 6);
    Object.assign(context, { lineJoin: "round", lineCap: "round" });
    for (const { patrol } of drawing.figures.filter(({ patrol }) => patrol.length > 1)) {
      this.#stroke(
        context,
        [...patrol, ...patrol.slice(0, patrol.length > 2 ? 1 : 0)],
        "lookout",
        1.5,
        [3, 6],
      );
    }
    this.#stroke(context, drawing.opened, "route", thick, [thick, 2.5 * thick]);
    this.#stroke(context, drawing.route, "floor", thick + 3);
    this.#stroke(context, drawing.route, "route", thick);
    for (const figure of drawing.figures) {
      this.#drawFigure(context, figure);
    }
    const outline = drawing.outline ?? (this.showsCursor && [drawing.cursor, drawing.cursor]);
    if (outline) {
      Object.assign(context, { strokeStyle: this.#colour("agent"), lineWidth: 2 });
      const [x, y, across, down] = this.#rectangle(outline);
      context.strokeRect(x - 2, y - 2, across + 4, down + 4);
    }
  }

  /** @param {string} name */
  #colour(name) {
    return this.#palette.named[name] ?? "";
  }

  /** @returns {[number, number, number, number]} */
  #whole() {
    return [0, 0, this.camera.width, this.camera.height];
  }

  /**
   * @param {Box} box
   * @returns {[number, number, number, number]}
   */
  #rectangle([[left, top], [right, bottom]]) {
    const { zoom, toCanvas } = this.camera;
    return [
      ...toCanvas([left - 0.5, top - 0.5]),
      (right - left + 1) * zoom,
      (bottom - top + 1) * zoom,
    ];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {HTMLCanvasElement} layer
   * @param {Raster | null} raster
   */
  #drawLayer(context, layer, raster) {
    if (raster?.columns) {
      const { origin, scale, columns, rows } = raster;
      context.imageSmoothingEnabled = scale * this.camera.zoom * devicePixelRatio < 1;
      const [right, bottom] = [origin[0] + columns * scale - 1, origin[1] + rows * scale - 1];
      context.drawImage(layer, ...this.#rectangle([origin, [right, bottom]]));
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawLines(context) {
    const { zoom, width, height, toCanvas, x, y } = this.camera;
    if (zoom >= LINED_ZOOM) {
      const [left, top] = toCanvas([Math.round(x) - 0.5, Math.round(y) - 0.5]);
      context.fillStyle = this.#colour("line");
      for (let at = left % zoom; at < width; at += zoom) {
        context.fillRect(Math.round(at), 0, 1, height);
      }
      for (let at = top % zoom; at < height; at += zoom) {
        context.fillRect(0, Math.round(at), width, 1);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Point[]} points
   * @param {string} colour
   * @param {number} lineWidth
   * @param {number[]} dashes
   */
  #stroke(context, points, colour, lineWidth, dashes = []) {
    context.save();
    Object.assign(context, { strokeStyle: this.#colour(colour), lineWidth });
    context.setLineDash(dashes);
    context.beginPath();
    for (const point of points) {
      context.lineTo(...this.camera.toCanvas(point));
    }
    context.stroke();
    context.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Figure} figure
   */
  #drawFigure(context, { kind, at, facing }) {
    const [shape, colour, icon] = FIGURES[kind] ?? ["disc", "ink", kind];
    const size = clamp(this.camera.zoom, ...FIGURE_SIZES) / 24;
    const turn = ((facing ?? 0) * Math.PI) / 180;
    const [fill, edge] = icon === "hollow" ? ["floor", colour] : [colour, "floor"];
    context.save();
    context.translate(...this.camera.toCanvas(at));
    context.scale(size, size);
    context.rotate(turn);
    const lineWidth = icon === "hollow" ? 3.5 : 1.5;
    Object.assign(context, {
      fillStyle: this.#colour(fill),
      strokeStyle: this.#colour(edge),
      lineWidth,
    });
    context.fill(SHAPES[shape]);
    context.stroke(SHAPES[shape]);
    if (icon && icon in PATHS && size > 0.6) {
      const scale = shape === "dot" ? 0.42 : 0.62;
      context.rotate(-turn);
      context.transform(scale, 0, 0, scale, -12 * scale, -12 * scale);
      context.lineWidth = 2.6;
      context.stroke(new Path2D(PATHS[icon]));
    }
    context.restore();
  }
}
