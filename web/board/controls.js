// Chooses a play: a button over each column and one for each kind of disc, by mouse, touch or key.

/** @import { Option, View } from "../wire.js" */
/** @import { BoardPicture } from "./board.js" */
import { fill, html, region, set } from "../dom.js";
import { discIcon } from "./art.js";

export class Controls {
  /** @type {View | null} */
  #view = null;
  #kind = "ordinary";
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
    /** @param {{discs: View["discs"], side: View["side"], kind: string, armed: boolean}} data */
    ({ discs, side, kind, armed }) => [
      html(
        "div",
        { class: "kinds", role: "group", "aria-label": "Disc to play" },
        ...discs.map(({ name, label, left, effect }) =>
          html(
            "button",
            {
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
            html("span", { class: "count" }, String(left)),
            html("span", { class: "unseen" }, "left"),
          ),
        ),
      ),
      html(
        "p",
        { class: armed ? "effect armed" : "effect", "aria-live": "polite" },
        armed ? "Tap the column again to drop it." : discs.find((d) => d.name === kind)?.effect,
      ),
    ],
  );

  /**
   * @param {BoardPicture} picture
   * @param {(column: number, kind: string) => void} choose
   */
  constructor(picture, choose) {
    this.#picture = picture;
    this.#choose = choose;
    picture.element.append(this.#columns);
  }

  /** @param {View} view */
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
    const held = view.discs.filter(({ left }) => left > 0).map(({ name }) => name);
    this.#kind = held.includes(this.#kind) ? this.#kind : (held[0] ?? "ordinary");
    this.#draw();
  }

  /**
   * Acts on a key, and tells whether it meant anything here.
   * @param {string} key
   */
  press(key) {
    const buttons = [...this.#columns.querySelectorAll("button")];
    const kind = this.#view?.discs.find(({ name, left }) => name[0] === key && left > 0);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const focused = buttons.findIndex((button) => button.matches(":focus-visible"));
    // Where there are plays to step through, the arrows aim only once a column has the focus.
    const stepping = this.#view?.steps.length && focused < 0;
    if (kind) {
      this.#pick(kind.name);
    } else if (/^[1-9]$/.test(key) && buttons.length <= 9 && Number(key) <= buttons.length) {
      this.#drop(Number(key) - 1);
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
      html("span", { class: "number", "aria-hidden": "true" }, String(column + 1)),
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
    const kind = this.#kind;
    if (this.#option(column)) {
      this.#kind = "ordinary";
      this.#armed = -1;
    }
    this.#choose(column, kind);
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
    const wanted = (/** @type {Option} */ { disc, landed }) =>
      disc === this.#kind && landed[0] === column;
    return this.#view?.board.options.find(wanted);
  }

  #draw() {
    if (!this.#view) {
      return;
    }
    const { board, discs, side } = this.#view;
    const picker = { discs, side, kind: this.#kind, armed: this.#armed >= 0 };
    this.picker.show(discs.length > 1 ? picker : null);
    this.#columns.querySelectorAll("button").forEach((button, column) => {
      const option = this.#option(column);
      const value = option?.value;
      const [, , worth, description] = button.parentElement?.children ?? [];
      set(button, "aria-disabled", !option && !this.#view?.editing && "true");
      set(button, "title", value?.sentence);
      if (worth && description) {
        worth.className = value ? `worth ${value.tone} ${value.best ? "best" : ""}` : "worth";
        worth.textContent = value?.short ?? "";
        description.textContent = [board.columns[column], value?.sentence].join(" ");
      }
    });
    this.#aimAt(this.#aim);
  }
}
