// Makes a double tap, a double click or a held key count once.
//
// The first tap often changes the screen, so the second would land on something that nobody chose.

const DOUBLE_TAP_MS = 500;
/** How far a finger strays between the two taps, in pixels. */
const REACH = 30;

let last = { time: -Infinity, x: 0, y: 0, control: "" };

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest("button, a") : null;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const element = controlOf(event);
  // A click by a key or by a script has no count.
  if (element === null || event.detail === 0) {
    return;
  }
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const control = element.getAttribute("data-repeat") ?? "";
  const isQuick = time - last.time < DOUBLE_TAP_MS;
  const isSecond = isQuick && Math.hypot(x - last.x, y - last.y) < REACH;
  if (isSecond && (control === "" || control !== last.control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = { time, x, y, control };
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.repeat && event.key === "Enter" && !controlOf(event)?.hasAttribute("data-repeat")) {
    event.preventDefault();
  }
}

/** A control that is meant to be pressed again and again has its name in `data-repeat`. */
export function ignoreDoubleTaps() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
