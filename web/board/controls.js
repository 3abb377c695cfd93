// Chooses a play: a button over each column and one for each kind of disc, by mouse, touch or key.

/** @import { DiscKind, Effect, PageView, Side } from "../wire.js" */
/** @import { BoardPicture } from "./board.js" */
import { fill, html, region, set } from "../dom.js";
import { discIcon, kindOf } from "./art.js";

export class Controls {
  /** @type {PageView | null} */
  #view = null;
  /** @type {(DiscKind & {left: number})[]} */
  #discs = [];
  #kind = "ordinary";
  /** How many new positions the player has not had the time to see. */
  #holds = 0;
  /** The column that the pointer or the focus is on. */
  #aim = -1;
  /** The column in which a second tap drops a special disc. A finger cannot hover for a preview. */
  #armed = -1;
  #byTouch = false;
  #columns = html("div", { class: "columns", role: "group", "aria-label": "Board" });
  #picture;
  #choose;

  picker = region(
    html("div", { class: "picker" }),
    /** @param {{discs: (DiscKind & {left: number})[], side: Side, kind: string, armed: boolean, best: string}} data */
    ({ discs, side, kind, armed, best }) => [
      html(
        "div",
        { class: "kinds", role: "group", "aria-label": "Disc to play" },
        ...discs.map(({ name, label, left, effect }) =>
          html(
            "button",
            {
              class: name === best && name !== kind && "best",
              "data-key": name,
              "aria-pressed": String(name === kind),
              "aria-keyshortcuts": name[0],
              title: effect,
              disabled: left === 0,
              click: () => this.#pick(name),
            },
            discIcon(side, name),
            html("span", { class: "label" }, label),
            html("span", { class: "unseen" }, "disc,"),
            html("span", { class: "muted" }, String(left)),
            html("span", { class: "unseen" }, "left"),
          ),
        ),
      ),
      html(
        "p",
        { class: `effect muted ${armed ? "armed" : ""}`, "aria-live": "polite" },
        armed ? "Tap the column again to drop it." : discs.find((d) => d.name === kind)?.effect,
      ),
    ],
  );

  /**
   * @param {BoardPicture} picture
   * @param {(play: string) => void} choose
   */
  constructor(picture, choose) {
    this.#picture = picture;
    this.#choose = choose;
    picture.element.append(this.#columns);
  }

  /** Whether a play is wanted, in a position that the player has seen. */
  get isReady() {
    return this.#holds === 0 && this.#view?.can_play === true;
  }

  /** @param {Promise<unknown>} seen */
  async holdUntil(seen) {
    this.#holds++;
    this.#draw();
    await seen;
    this.#holds--;
    this.#draw();
  }

  /** @param {PageView} view */
  show(view) {
    const before = this.#view;
    this.#view = view;
    this.#picture.element.classList.toggle("valued", view.valued);
    if (view.board.cols !== before?.board.cols) {
      const columns = Array.from({ length: view.board.cols }, (_, column) => this.#column(column));
      fill(this.#columns, ...columns);
    }
    if (view.at !== before?.at) {
      this.#armed = -1;
      this.#aim = this.#byTouch ? -1 : this.#aim;
    }
    const isSeated = !view.friend || (view.friend.has_begun && !view.friend.is_watching);
    const hand = new Map(isSeated && view.kind !== "editor" ? view.seats[view.side - 1]?.hand : []);
    const kinds = view.guide.discs.filter(({ name }) => hand.has(name));
    this.#discs = kinds.map((disc) => ({ ...disc, left: hand.get(disc.name) ?? 0 }));
    const held = this.#discs.filter(({ left }) => left > 0).map(({ name }) => name);
    this.#kind = held.includes(this.#kind) ? this.#kind : (held[0] ?? "ordinary");
    this.#draw();
  }

  /**
   * Acts on a key, and tells whether it meant anything here.
   * @param {string} key
   * @param {boolean} isHeld
   */
  press(key, isHeld) {
    const buttons = [...this.#columns.querySelectorAll("button")];
    const kind = this.#discs.find(({ name, left }) => name[0] === key && left > 0);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const focused = buttons.findIndex((button) => button.matches(":focus-visible"));
    // Where there are plays to step through, the arrows aim only once a column has the focus.
    const stepping = this.#view?.steps.length && focused < 0;
    if (kind) {
      this.#pick(kind.name);
    } else if (/^[1-9]$/.test(key) && buttons.length <= 9 && Number(key) <= buttons.length) {
      if (!isHeld) {
        this.#drop(Number(key) - 1);
      }
    } else if (step && !stepping) {
      const from = focused < 0 ? this.#aim : focused;
      buttons.at(from < 0 ? buttons.length >> 1 : (from + step) % buttons.length)?.focus();
    } else {
      return false;
    }
    return true;
  }

  /** @param {number} column */
  #column(column) {
    const leave = () => this.#aimAt(this.#aim === column ? this.#armed : this.#aim);
    const button = html("button", {
      "aria-label": `Column ${column + 1}`,
      "aria-describedby": `column-${column}`,
      pointerenter: (event) => {
        this.#byTouch = event instanceof PointerEvent && event.pointerType === "touch";
        this.#aimAt(column);
      },
      keydown: () => {
        this.#byTouch = false;
      },
      pointerleave: leave,
      focus: () => this.#aimAt(column),
      blur: leave,
      click: () => this.#click(column),
    });
    return html(
      "div",
      { class: "column" },
      button,
      html("span", { class: "muted", "aria-hidden": "true" }, String(column + 1)),
      html("span", { class: "worth", "aria-hidden": "true" }),
      html("span", { id: `column-${column}`, hidden: true }),
    );
  }

  /** @param {number} column */
  #click(column) {
    const special = this.#kind !== "ordinary" && this.#option(column);
    if (this.#byTouch && special && this.#armed !== column) {
      this.#armed = column;
      this.#aim = column;
      this.#draw();
    } else {
      this.#drop(column);
    }
  }

  /** @param {number} column */
  #drop(column) {
    const play = this.#play(column);
    if (this.isReady && this.#option(column)) {
      this.#kind = "ordinary";
      this.#armed = -1;
    }
    this.#choose(play);
  }

  /** @param {number} column */
  #play(column) {
    return `${this.#kind[0]?.toUpperCase()}${column + 1}`;
  }

  /** @param {string} kind */
  #pick(kind) {
    this.#kind = kind;
    this.#armed = -1;
    this.#draw();
  }

  /** @param {number} column */
  #aimAt(column) {
    this.#aim = column;
    this.#picture.preview(this.#option(column));
  }

  /** @param {number} column */
  #option(column) {
    const wanted = (/** @type {Effect} */ { disc, landed }) =>
      disc === this.#kind && landed[0] === column + 1;
    return this.#view?.board.options.find(wanted);
  }

  #draw() {
    if (!this.#view) {
      return;
    }
    const { board, side, values, kind } = this.#view;
    const [discs, best] = [this.#discs, values[0] ? kindOf(values[0].play) : ""];
    const picker = { discs, side, kind: this.#kind, armed: this.#armed >= 0, best };
    this.picker.show(discs.length > 1 ? picker : null);
    this.#columns.querySelectorAll("button").forEach((button, column) => {
      const isOpen = this.isReady && (kind === "editor" || this.#option(column));
      const value = values.find(({ play }) => play === this.#play(column));
      const [, , worth, description] = button.parentElement?.children ?? [];
      set(button, "aria-disabled", !isOpen && "true");
      set(button, "data-repeat", kind === "editor" && column + 1);
      set(button, "title", value?.sentence);
      if (worth && description) {
        worth.className = value
          ? `worth ${value.tone} ${value === values[0] ? "best" : ""}`
          : "worth";
        worth.textContent = value?.short ?? "";
        description.textContent = [board.columns[column], value?.sentence].join(" ");
      }
    });
    this.#aimAt(this.#aim);
  }
}
