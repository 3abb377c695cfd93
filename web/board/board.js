// Draws one board after another. A board that follows from the one on show is reached by animation.

/** @import { Board, Cell, Effect, Marker, Side } from "../wire.js" */
/** @import { Stage } from "./effects.js" */
import { fill, html, set, svg } from "../dom.js";
import { CELL, centre, disc, EDGE, frame, placed, TRAY } from "./art.js";
import { celebrate, perform } from "./effects.js";
import { marks, preview } from "./marks.js";

/** How much faster animations run when somebody is waiting for them. */
const HURRY = 6;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The turns that lead from one board to another, if it follows from it.
 * @param {Board | null} from
 * @param {Board} to
 */
export function turnsBetween(from, to) {
  const first = to.trail.findLastIndex((turn) => turn.from === from?.key);
  return first < 0 || from?.key === to.key ? [] : to.trail.slice(first);
}

export class BoardPicture {
  #marks = svg("g");
  #preview = svg("g", { class: "preview" });
  /** @type {Stage} */
  #stage;
  /** @type {Board | null} */
  #shown = null;
  #marked = "";
  #queue = Promise.resolve();
  #waiting = 0;
  #speed = 1;

  /** @param {Stage["hand"]} hand */
  constructor(hand = () => null) {
    const root = svg("svg", { "aria-hidden": "true" });
    this.element = html("div", { class: "board" }, root);
    this.#stage = {
      root,
      hand,
      rows: 0,
      behind: svg("g", { class: "discs" }),
      front: svg("g"),
      discs: new Map(),
      animate: (target, frames, timing) => {
        const animation = target.animate(frames, timing);
        animation.playbackRate = this.#speed;
        return animation.finished.catch(() => null);
      },
    };
  }

  /**
   * Shows a board after those that were given before it, and resolves when it has come to rest.
   * @param {Board} board
   * @param {Marker[]} markers
   */
  show(board, markers = []) {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      await this.#reach(board, markers).catch(reportError);
      this.#waiting--;
      this.#speed = this.#waiting > 0 ? this.#speed : 1;
    });
    return this.#queue;
  }

  /** Rushes through the animations that are running or waiting. */
  hurry() {
    this.#speed = this.#waiting > 0 ? HURRY : 1;
    for (const animation of this.element.getAnimations({ subtree: true })) {
      animation.playbackRate = this.#speed;
    }
  }

  /** @param {Effect | undefined} effect */
  preview(effect) {
    fill(this.#preview, ...(effect ? preview(effect, this.#stage.rows) : []));
  }

  /**
   * Scrolls to a cell and its neighbours, if the board is too large to be seen whole.
   * @param {Cell} cell
   */
  #reveal(cell) {
    const { offsetWidth, offsetHeight, parentElement } = this.element;
    if (offsetWidth > (parentElement?.clientWidth ?? 0) || offsetHeight > innerHeight) {
      const around = placed(svg("circle", { r: 1.5 * CELL }), centre(cell, this.#stage.rows));
      this.#stage.front.append(around);
      around.scrollIntoView({ block: "nearest", inline: "nearest" });
      around.remove();
    }
  }

  /**
   * @param {Board} board
   * @param {Marker[]} markers
   */
  async #reach(board, markers) {
    const played = turnsBetween(this.#shown, board);
    const turns = reducedMotion.matches || document.hidden ? [] : played;
    for (const { landed } of played) {
      this.#reveal(landed);
    }
    if (turns.length > 0) {
      // A newer board that is waiting already has its own turn to show, at its own speed.
      this.#speed = this.#waiting > 3 ? HURRY : this.#waiting === 1 ? 1 : this.#speed;
      this.element.classList.add("moving");
      this.element.classList.remove("won");
      fill(this.#marks);
      for (const turn of turns) {
        await perform(this.#stage, turn);
      }
      this.element.classList.remove("moving");
      for (const line of board.lines) {
        celebrate(this.#stage, line);
      }
    }
    if (board.rows !== this.#shown?.rows || board.cols !== this.#shown.cols) {
      this.#resize(board);
    }
    this.#setDiscs(board);
    const marked = JSON.stringify([board.key, board.last, markers]);
    if (marked !== this.#marked || turns.length > 0) {
      this.#marked = marked;
      fill(this.#marks, ...marks(board, markers));
    }
    this.element.classList.toggle("won", board.lines.length > 0);
    this.element.dataset.grid = board.grid.join("/");
    this.#shown = board;
  }

  /** @param {Board} board */
  #resize({ rows, cols }) {
    const { root, behind, front, discs } = this.#stage;
    const { back, plate } = frame(rows, cols);
    const [width, height] = [cols * CELL + 2 * EDGE, rows * CELL + 2 * EDGE + TRAY];
    this.#stage.rows = rows;
    discs.clear();
    fill(behind);
    fill(root, back, behind, plate, this.#marks, this.#preview, front);
    set(root, "viewBox", `${-EDGE} ${-TRAY} ${width} ${height}`);
    this.element.style.setProperty("--cols", String(cols));
    this.element.style.setProperty("--aspect", String(width / height));
    this.element.style.setProperty("--edge", `${(100 * EDGE) / width}%`);
  }

  /**
   * Makes the discs match the grid, and leaves alone those that do.
   * @param {Board} board
   */
  #setDiscs({ rows, grid, lines }) {
    const { discs, behind } = this.#stage;
    const winners = new Set(lines.flat().map(String));
    grid.forEach((text, fromTop) => {
      [...text].forEach((mark, fromLeft) => {
        const [column, row] = [fromLeft + 1, rows - fromTop];
        const cell = String([column, row]);
        /** @type {Side} */
        const side = mark === "@" ? 1 : 2;
        if (mark === "." || !discs.get(cell)?.classList.contains(`side-${side}`)) {
          discs.get(cell)?.remove();
          discs.delete(cell);
        }
        if (mark !== "." && !discs.has(cell)) {
          discs.set(cell, behind.appendChild(placed(disc(side), centre([column, row], rows))));
        }
        discs.get(cell)?.classList.toggle("winning", winners.has(cell));
      });
    });
  }
}
