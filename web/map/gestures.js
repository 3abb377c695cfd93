// Turns the mouse, fingers and the wheel into moves of the camera and commands for the editor.

/** @import { MapCommand } from "../wire.js" */
/** @import { Point } from "./camera.js" */
/** @import { Painter } from "./painter.js" */

/** How near to a figure a press must be, in pixels. */
const REACH = { touch: 22, other: 10 };
/** A finger has begun to drag once it has gone so far. Until then a second one may join it. */
const SLOP = 6;
const WHEEL_PIXELS_A_DOUBLING = 350;

/**
 * @typedef {object} Press
 * @property {Point} from The pixel where it began.
 * @property {Point} cell The cell that it holds.
 * @property {boolean} pans
 * @property {boolean} secondary
 * @property {boolean} hasBegun Whether it has moved the camera, or the editor has been told of it.
 */

/**
 * @param {Painter} painter
 * @param {() => boolean} isSelecting Whether the tool in hand picks things up.
 * @param {(command: MapCommand) => unknown} send
 */
export function listenToGestures(painter, isSelecting, send) {
  const { canvas, camera } = painter;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Press | null} */
  let press = null;
  let pointed = "";

  /** @type {(event: MouseEvent) => Point} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  /** @type {(pixel: Point) => Point} */
  const cellAt = (pixel) => {
    const [x, y] = camera.toWorld(pixel);
    return [Math.round(x), Math.round(y)];
  };
  const point = (/** @type {Point} */ at) => {
    if (String(at) !== pointed) {
      pointed = String(at);
      send({ act: "point", at });
    }
  };
  const begin = (/** @type {Press} */ press) => {
    press.hasBegun = true;
    pointed = String(press.cell);
    send({ act: "press", at: press.cell, secondary: press.secondary });
  };

  /** @type {(event: PointerEvent, press: Press, before: Point) => void} */
  const drag = (event, press, before) => {
    const [x, y] = pixelOf(event);
    if (!press.hasBegun && Math.hypot(x - press.from[0], y - press.from[1]) < SLOP) {
      return;
    }
    if (press.pans) {
      press.hasBegun = true;
      camera.pan([x - before[0], y - before[1]]);
      return painter.redraw();
    }
    press.hasBegun || begin(press);
    // What was picked up beside the pointer stays beside it.
    const [[fromX, fromY], [toX, toY]] = [cellAt(press.from), cellAt([x, y])];
    point([press.cell[0] + toX - fromX, press.cell[1] + toY - fromY]);
  };

  /** @type {(before: Point, after: Point, other: Point) => void} */
  const pinch = (before, after, other) => {
    const span = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    camera.pan([(after[0] - before[0]) / 2, (after[1] - before[1]) / 2]);
    camera.magnify(span(after) / span(before), [
      (after[0] + other[0]) / 2,
      (after[1] + other[1]) / 2,
    ]);
    painter.redraw();
  };

  const end = () => {
    if (press?.hasBegun && !press.pans) {
      send({ act: "release" });
    }
    press = null;
  };

  canvas.addEventListener("pointerdown", (event) => {
    const [from, isTouch] = [pixelOf(event), event.pointerType === "touch"];
    pointers.set(event.pointerId, from);
    canvas.setPointerCapture(event.pointerId);
    end();
    if (pointers.size === 1) {
      const held = isSelecting() ? painter.holdAt(from, REACH[isTouch ? "touch" : "other"]) : null;
      const secondary = event.button === 2;
      const pans = event.button === 1 || (isSelecting() && held === null);
      press = { from, cell: held ?? cellAt(from), pans, secondary, hasBegun: event.button === 1 };
      isTouch || pans || begin(press);
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, after] = [pointers.get(event.pointerId), pixelOf(event)];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (before) {
      pointers.set(event.pointerId, after);
      other ? pinch(before, after, other) : press && drag(event, press, before);
    } else if (isSelecting()) {
      canvas.style.cursor = painter.holdAt(after, REACH.other) ? "grab" : "";
    } else {
      canvas.style.cursor = "crosshair";
      point(cellAt(after));
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    if (press && !press.hasBegun) {
      press.pans = false;
      begin(press);
    }
    end();
  });
  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    end();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A pinch on a touch pad comes as small turns of the wheel with Ctrl.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
    camera.pan([-event.deltaX, 0]);
    camera.magnify(2 ** (-pixels / WHEEL_PIXELS_A_DOUBLING), pixelOf(event));
    painter.redraw();
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
