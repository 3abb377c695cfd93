// One player's clock. It counts down between two views, and only the server says when time is up.

/** @import { ClockView } from "../wire.js" */
import { html } from "../dom.js";

/** Under this, a clock shows tenths and turns red. */
const LOW_MS = 10000;

/** @param {number} millis */
function format(millis) {
  const seconds = String(Math.floor(millis / 1000) % 60).padStart(2, "0");
  const tenths = millis < LOW_MS ? `.${Math.floor(millis / 100) % 10}` : "";
  return `${Math.floor(millis / 60000)}:${seconds}${tenths}`;
}

/** @param {AbortSignal} closed */
export function clockFace(closed) {
  const element = html("div", { class: "clock", role: "timer", hidden: true });
  let timer = 0;
  closed.addEventListener("abort", () => clearInterval(timer));
  /** @param {ClockView | null} clock */
  const show = (clock) => {
    clearInterval(timer);
    element.hidden = clock === null;
    const { millis = 0, running = false } = clock ?? {};
    const since = Date.now();
    const draw = () => {
      const left = Math.max(0, millis - (Date.now() - since) * Number(running));
      element.textContent = format(left);
      element.classList.toggle("running", running);
      element.classList.toggle("low", left < LOW_MS && (running || left === 0));
    };
    draw();
    timer = running ? setInterval(draw, 100) : 0;
  };
  return { element, show };
}
