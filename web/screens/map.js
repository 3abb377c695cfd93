// Safepath's editor. The core holds the scene and says what is on the map, and this draws it.

/** @import { MapCommand, MapRequest, MapView, ServerMessage } from "../wire.js" */
import { Socket } from "../api.js";
import { reducedMotion } from "../board/board.js";
import { fill, html, region } from "../dom.js";
import { checkSize, download, filePicker, readBase64 } from "../files.js";
import { shareLink } from "../links.js";
import { askReading, askValue } from "../map/dialogs.js";
import { listenToGestures } from "../map/gestures.js";
import { Outbox } from "../map/outbox.js";
import { Painter } from "../map/painter.js";
import * as panels from "../map/panels.js";
import { announce, clearToast, failureCard, toast } from "../notices.js";

const EXAMPLES = ["Building", "Warehouse", "Maze"];
/** As in `uploads.rs`. */
const UPLOAD_LIMIT = 14e6;
const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;
/** @type {Record<string, [way: string, east: number, south: number]>} */
const ARROWS = {
  ArrowUp: ["n", 0, -1],
  ArrowDown: ["s", 0, 1],
  ArrowLeft: ["w", -1, 0],
  ArrowRight: ["e", 1, 0],
};
/** @type {Record<string, MapCommand>} */
const KEYS = {
  ...Object.fromEntries(
    Object.entries(panels.CHOICES).map(([act, [, , key]]) => [
      key,
      /** @type {MapCommand} */ ({ act }),
    ]),
  ),
  Enter: { act: "use" },
  " ": { act: "use" },
  Escape: { act: "cancel" },
  Backspace: { act: "remove" },
  u: { act: "undo" },
  r: { act: "redo" },
  p: { act: "play" },
  g: { act: "ask_place" },
  M: { act: "list_settings" },
  0: { act: "fit" },
  "!": { act: "next_removal" },
  "[": { act: "grow_brush", by: -1 },
  "]": { act: "grow_brush", by: 1 },
};

class MapScreen {
  /** @type {MapView | null} */
  #view = null;
  #isLooking = false;
  #isAsking = false;
  /** Whether the user has yet to do anything. */
  #isFresh = true;
  /** @type {File | undefined} */
  #linked;
  /** @type {string} */
  #name;
  #socket;
  #outbox = new Outbox((request) => this.#socket.send({ do: "map", request, at: "" }));
  #painter = new Painter(() => this.#afterFrame());

  /**
   * Gives the reason for a refusal, which the view shows too.
   * @param {MapCommand} input
   */
  #send = async (input) => {
    const isPointing = ["point", "press", "release"].includes(input.act);
    if (input.act !== "point") {
      this.#isFresh = false;
      clearToast();
    }
    const before = String(this.#view?.drawing.cursor);
    const answer = await this.#outbox.add({ ask: "edit", input });
    const cursor = this.#view?.drawing.cursor;
    if (cursor && !isPointing && (String(cursor) !== before || input.act === "next_removal")) {
      this.#painter.showsCursor = true;
      this.#painter.camera.reveal(cursor);
      this.#painter.redraw();
    }
    return answer?.type === "refused" ? answer.message : null;
  };

  #title = html("h1");
  #contents = html("p", { class: "muted" });
  #banner = html("p", { class: "banner", role: "alert", hidden: true });
  /** A ring that shows a first visitor what can be dragged. */
  #beacon = html("span", { class: "beacon", hidden: true });
  #notice = region(
    html("div", { class: "notice" }),
    (/** @type {import("../wire.js").Message} */ notice) => [panels.line(notice)],
  );
  #tools = panels.toolsPanel(this.#send);
  #paints = panels.paintsPanel(this.#send);
  #time = panels.timePanel(this.#send);
  #route = panels.routePanel(this.#send);
  #cursor = panels.cursorPanel(this.#send);
  #form = panels.formPanel(this.#send);
  #keepsScene = false;
  #picker = filePicker((files) => this.#open(files, this.#keepsScene), true);
  #layout = html("div", { class: "map", hidden: true });

  element = html("div", {}, this.#banner, this.#layout);

  /**
   * @param {string} name
   * @param {AbortSignal} closed
   * @param {File} [linked]
   */
  constructor(name, closed, linked) {
    [this.#name, this.#linked] = [name, linked];
    const { canvas, camera } = this.#painter;
    const label = "The map. Arrows move the cursor, and Enter uses the tool.";
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: label });
    const stage = html(
      "div",
      { class: "ground card" },
      canvas,
      this.#beacon,
      this.#corner(),
      this.#notice.element,
    );
    const heading = html("header", { class: "heading" }, this.#title, this.#contents);
    const cards = [this.#route, this.#cursor, this.#form].map((panel) => panel.element);
    this.#layout.append(
      this.#tools.element,
      html("div", { class: "middle" }, stage, this.#paints.element, this.#time.element),
      html("div", { class: "aside" }, heading, ...cards, ...this.#menus()),
    );

    const tab = Math.random().toString(36).slice(2);
    const listener = {
      message: (/** @type {ServerMessage} */ message) => this.#receive(message),
      lost: (/** @type {string} */ reason) =>
        Object.assign(this.#banner, { textContent: reason, hidden: false }),
    };
    this.#socket = new Socket(() => `map/${this.#name}/${tab}`, listener, closed);
    listenToGestures(this.#painter, () => this.#view?.tool === "select", this.#send);
    canvas.addEventListener("pointerdown", () =>
      Object.assign(this.#painter, { showsCursor: false }),
    );
    const sizes = new ResizeObserver(() => {
      camera.resize(canvas.clientWidth, canvas.clientHeight);
      this.#painter.redraw();
    });
    const themes = new MutationObserver(() => this.#painter.changeTheme());
    sizes.observe(canvas);
    themes.observe(document.documentElement, { attributeFilter: ["style"] });
    closed.addEventListener("abort", () => {
      sizes.disconnect();
      themes.disconnect();
    });
    const options = { signal: closed };
    matchMedia("(prefers-color-scheme: dark)").addEventListener(
      "change",
      () => this.#painter.changeTheme(),
      options,
    );
    addEventListener("keydown", (event) => this.#press(event), options);
    addEventListener("dragover", (event) => event.preventDefault(), options);
    const drop = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      this.#open([...(event.dataTransfer?.files ?? [])], false);
    };
    addEventListener("drop", drop, options);
  }

  /** The buttons in the corner of the canvas. */
  #corner() {
    /** @type {[string, string, string, () => unknown][]} */
    const buttons = [
      ["Undo", "undo", "u", () => this.#send({ act: "undo" })],
      ["Redo", "redo", "r", () => this.#send({ act: "redo" })],
      ["Zoom out", "minus", "-", () => this.#magnify(1 / ZOOM_STEP)],
      ["Zoom in", "plus", "+", () => this.#magnify(ZOOM_STEP)],
      ["Show all", "fit", "0", () => this.#send({ act: "fit" })],
    ];
    const made = buttons.map(([label, picture, key, click]) =>
      panels.button(label, picture, click, { key, bare: true }),
    );
    return html("div", { class: "corner" }, ...made);
  }

  #menus() {
    const { button } = panels;
    const choose = (/** @type {boolean} */ keeps) => () => {
      this.#keepsScene = keeps;
      this.#picker.click();
    };
    const example = (/** @type {string} */ name) =>
      html("button", { click: () => location.assign(`#/map/${name.toLowerCase()}`) }, name);
    const picture = () =>
      this.#painter.canvas.toBlob(
        (png) => png && download(`${this.#view?.title.replace(/\.\w+$/, "")}.png`, png),
      );
    /** @type {(title: string, ...buttons: HTMLElement[]) => HTMLElement} */
    const menu = (title, ...buttons) =>
      html("section", { class: "menu" }, html("h2", { class: "muted" }, title), ...buttons);
    return [
      menu("Examples", ...EXAMPLES.map(example)),
      menu(
        "This scene",
        button("Settings", "settings", () => this.#send({ act: "list_settings" }), { key: "M" }),
        button("Go to", "waypoint", () => this.#send({ act: "ask_place" }), { key: "g" }),
        button("Clear", "trash", () => this.#send({ act: "clear" })),
        button("New", "plus", () => this.#send({ act: "new_world" })),
        button("Open", "open", choose(false)),
        button("Add a file", "paste", choose(true)),
        this.#picker,
      ),
      menu(
        "Take it with you",
        button("Download", "download", () => this.#download(false, download)),
        button("Share a link", "link", () =>
          this.#download(false, (_, text) => shareLink("scene", text)),
        ),
        button("SVG", "picture", () => this.#download(true, download)),
        button("PNG", "picture", picture),
      ),
    ];
  }

  /**
   * Gives what the page is to do next, and says why if the request is refused.
   * @param {MapRequest} request
   */
  async #ask(request) {
    const answer = await this.#outbox.add(request);
    if (answer?.type === "refused") {
      toast(answer.message);
    }
    return answer?.type === "done" ? answer.then : null;
  }

  /**
   * @param {boolean} svg
   * @param {(name: string, text: string) => unknown} use
   */
  async #download(svg, use) {
    const then = await this.#ask({ ask: "download", svg });
    await (then?.type === "download" && use(then.name, then.text));
  }

  /**
   * @param {File[]} chosen
   * @param {boolean} keeps
   */
  async #open(chosen, keeps) {
    this.#isFresh = false;
    checkSize(chosen, UPLOAD_LIMIT);
    /** @type {[string, string][]} */
    const files = await Promise.all(
      chosen.map(async (file) => [file.name, await readBase64(file)]),
    );
    for (let flags = /** @type {string | null} */ (""); flags !== null; ) {
      const then = await this.#ask({ ask: "open", files, flags, keeps });
      flags = then?.type === "ask" ? await askReading(then) : null;
    }
  }

  /** @param {number} factor */
  #magnify(factor) {
    this.#painter.camera.magnify(factor);
    this.#painter.redraw();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#banner.hidden = true;
    if (message.type === "map") {
      this.#show(message);
    } else if (message.type === "ended") {
      this.#view = null;
      fill(this.element, failureCard("That did not open", message.message));
    }
  }

  /** @param {MapView} view */
  #show(view) {
    const before = this.#view;
    this.#view = view;
    this.#outbox.awaitsRoute = !view.is_planned && view.tool === "select";
    if (view.address !== this.#name || !before) {
      this.#name = view.address;
      history.replaceState(history.state, "", `#/map/${view.address}`);
    }
    if (view.title !== before?.title || view.contents !== before.contents) {
      document.title = `${view.title} · Safepath · Gridwright`;
      [this.#title.textContent, this.#contents.textContent] = [view.title, view.contents];
      this.#picker.accept = view.extensions.map((ending) => `.${ending}`).join();
    }
    this.#layout.hidden = false;
    this.#layout.ariaBusy = String(!view.is_planned);
    const { kinds, tool, figures, status, has_removal, at_cursor, choices } = view;
    this.#tools.show({ kinds, tool });
    this.#paints.show(["brush", "box"].includes(tool) ? view.brush : null);
    this.#time.show(view.time);
    // The last answer stays while the next is sought, so that nothing flickers during a drag.
    if (view.is_planned || !before) {
      this.#route.show({ figures, status, has_removal });
    }
    this.#cursor.show(choices.length > 0 && !this.#isFresh ? { at_cursor, choices } : null);
    this.#form.show(view.form);
    if (view.form && !before?.form) {
      this.#form.element.scrollIntoView({ block: "nearest" });
    }
    this.#notice.show(view.notice);
    if (this.#painter.showsCursor) {
      const said = (/** @type {MapView | null} */ one) =>
        `${one?.at_cursor.join(" ")} ${one?.notice?.text ?? ""}`;
      said(view) === said(before) || announce(said(view));
    }
    this.#painter.show(view);
    view.fit && this.#painter.camera.fit(view.fit);
    this.#prompt();
    if (this.#linked) {
      this.#open([this.#linked], false);
      this.#linked = undefined;
    } else if (
      this.#isFresh &&
      view.time &&
      view.is_planned &&
      !before?.is_planned &&
      !reducedMotion.matches
    ) {
      this.#outbox.add({ ask: "edit", input: { act: "play" } });
    }
  }

  async #afterFrame() {
    const [view, { camera, canvas }] = [this.#view, this.#painter];
    if (!view || camera.width === 0) {
      return;
    }
    canvas.dataset.camera = String([camera.x, camera.y, camera.zoom]);
    const lookout = this.#isFresh && view.drawing.figures.find(({ kind }) => kind === "lookout");
    this.#beacon.hidden = !lookout;
    if (lookout) {
      this.#beacon.style.translate = camera
        .toCanvas(lookout.at)
        .map((pixel) => `${pixel}px`)
        .join(" ");
    }
    const wanted = !this.#isLooking && camera.wanted(view.drawing.cover, view.grid);
    if (wanted) {
      this.#isLooking = true;
      await this.#outbox.add(wanted);
      this.#isLooking = false;
    }
  }

  /** Puts the editor's question, if it has one. An answer may lead to the next. */
  async #prompt() {
    while (this.#view?.prompt && !this.#isAsking) {
      this.#isAsking = true;
      if (!(await askValue(this.#view.prompt, (text) => this.#send({ act: "answer", text })))) {
        // Without a connection the question stays open, and comes back with the next view.
        const refusal = await this.#send({ act: "cancel" });
        this.#isAsking = false;
        return refusal;
      }
      this.#isAsking = false;
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = event.target instanceof Element ? event.target : null;
    const isForControl = target?.closest("button, a") && ["Enter", " "].includes(event.key);
    if (!this.#view || target?.closest("input, dialog") || isForControl || event.altKey) {
      return;
    }
    const action =
      event.ctrlKey || event.metaKey ? this.#shortcut(event) : this.#action(event, this.#view);
    if (action) {
      event.preventDefault();
      typeof action === "function" ? action() : this.#send(action);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {MapCommand | undefined}
   */
  #shortcut({ key, shiftKey }) {
    return key.toLowerCase() === "z" ? { act: shiftKey ? "redo" : "undo" } : undefined;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {MapView} view
   * @returns {MapCommand | (() => void) | undefined}
   */
  #action({ key, shiftKey }, view) {
    const [way, east = 0, south = 0] = ARROWS[key] ?? [];
    const tool = panels.tools(view.kinds).find(([, , own]) => own === key);
    const tick = (view.time?.tick ?? 0) + (key === "," ? -1 : 1);
    if (way && shiftKey) {
      return () => {
        this.#painter.camera.pan([-east * PAN_PIXELS, -south * PAN_PIXELS]);
        this.#painter.redraw();
      };
    }
    if (way) {
      // Enter is then for the map, and not for the button that was last pressed.
      this.#painter.canvas.focus({ preventScroll: true });
      return view.wants_direction && view.tool !== "patrol"
        ? { act: "face", way }
        : { act: "step", way };
    }
    if (view.wants_direction && "nsew".includes(key)) {
      return { act: "face", way: key };
    }
    if (["+", "=", "-"].includes(key)) {
      return () => this.#magnify(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    }
    if ([",", "."].includes(key)) {
      return { act: "seek", tick: Math.max(tick, 0) };
    }
    return tool ? { act: "take", name: tool[0] } : KEYS[key];
  }
}

/**
 * @param {string} name An example, a kept world, `latest` or `blank`.
 * @param {AbortSignal} closed
 * @param {File} [linked] A scene to open in it.
 */
export function mapScreen(name, closed, linked) {
  return new MapScreen(name, closed, linked).element;
}
