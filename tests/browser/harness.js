// Starts a real browser, and either `gridwright serve` or a file server for the site in `SITE`.
// Waits are for conditions, but for the gap between two taps.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, beforeEach } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Host } from "./host.js";

export const PROGRAM =
  process.env.GRIDWRIGHT ??
  fileURLToPath(new URL("../../target/debug/gridwright", import.meta.url));
export const SITE = process.env.SITE;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser"].flatMap((n) => folders.map((f) => join(f, n)));
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  assert(executablePath, "put chromium on PATH, or set CHROMIUM");
  return chromium.launch({ executablePath, timeout: PATIENCE_MS, args: ["--disable-quic"] });
}

/** A server with a state folder of its own, and the pages that visit it. */
export class World {
  /** Every script error and every breach of the security policy. */
  faults = [];
  #contexts = [];

  constructor(browser) {
    this.browser = browser;
  }

  /** Starts the server: the first time on a free port, and later on the same one. */
  async start() {
    this.home ??= mkdtempSync(join(tmpdir(), "gridwright-"));
    this.env = { ...process.env, HOME: this.home, XDG_STATE_HOME: this.home };
    const port = this.link ? new URL(this.link).port : "0";
    if (SITE) {
      this.host = new Host(SITE);
      this.link = await this.host.listen(port);
      return this;
    }
    const stdio = ["ignore", "pipe", "pipe"];
    this.server = spawn(PROGRAM, ["serve", "--port", port], { env: this.env, stdio });
    this.server.stderr.on("data", (text) => /panicked/.test(text) && this.faults.push(`${text}`));
    for await (const line of createInterface(this.server.stdout)) {
      this.link = line;
      return this;
    }
    throw new Error("the server printed no link");
  }

  async kill() {
    this.host?.close();
    if (this.server?.exitCode === null && this.server.kill("SIGKILL")) {
      await once(this.server, "exit");
    }
  }

  /** Opens a link in a browser context of its own. Animations are off unless a test asks. */
  async visit(link = this.link, { impatient = false, ...options } = DESKTOP) {
    const context = await this.browser.newContext({ reducedMotion: "reduce", ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    // As on plain HTTP over a local network.
    await context.addInitScript(() => delete Crypto.prototype.subtle);
    if (!impatient) {
      // The page is to take a test's quick clicks for those of a person, a second apart.
      await context.addInitScript(() => {
        let time = 0;
        Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => 1000 * time++ });
      });
    }
    const page = await context.newPage();
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => {
      if (/Content.Security.Policy|Trusted/i.test(message.text())) {
        this.faults.push(message.text());
      }
    });
    await page.goto(link);
    return page;
  }

  async close() {
    await Promise.all(this.#contexts.splice(0).map((context) => context.close()));
    await this.kill();
    rmSync(this.home, { recursive: true, force: true });
    [this.home, this.link] = [];
    assert.deepEqual(this.faults.splice(0), []);
  }
}

/** Gives each test of a file a new server and state folder, and all of them one browser. */
export function useWorld() {
  const world = new World();
  before(async () => {
    world.browser = await launch();
  });
  after(() => world.browser.close());
  beforeEach(() => world.start());
  afterEach(() => world.close());
  return world;
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: typeof name === "string" });
}

/** Waits until some text is on the screen. */
export function sees(page, text) {
  return page.locator("main").getByText(text).filter({ visible: true }).first().waitFor();
}

export function toasts(page, text) {
  return page.locator("#toast").getByText(text).waitFor();
}

/** Waits until the board has come to rest with these rows at its foot, and nothing above them. */
export function showsGrid(page, ...rows) {
  const grid = [...Array(6 - rows.length).fill("......."), ...rows].join("/");
  return page.locator(`.table .board[data-grid="${grid}"]`).waitFor();
}

export function hasPlays(page, count) {
  return page.waitForFunction((n) => document.querySelectorAll(".moves .move").length === n, count);
}

const lastColumns = new WeakMap();

/** The server takes two plays in one column within a moment for a double tap. */
export async function outlastDoubleTap(page, text) {
  const column = text.replace(/\D/, "");
  if (lastColumns.get(page) === column) {
    await page.waitForTimeout(450);
  }
  lastColumns.set(page, column);
}

/** Makes a play such as `4` or `B4` with the mouse, and waits until the server has confirmed it. */
export async function play(page, text) {
  const kind = { B: /^Boring disc/, M: /^Magnetic disc/, E: /^Exploding disc/ }[text[0]];
  const column = button(page, `Column ${text.replace(/\D/, "")}`);
  await column.and(page.locator(":not([aria-disabled])")).waitFor();
  const before = await page.locator(".table").getAttribute("data-at");
  if (kind) {
    await button(page, kind).click();
  }
  await outlastDoubleTap(page, text);
  await column.click();
  await page.locator(`.table:not([data-at="${before}"])`).waitFor();
}

/** Makes plays, separated by commas, on each page in turn. */
export async function playAll(pages, plays) {
  for (const [index, text] of plays.split(",").entries()) {
    const mover = pages[index % pages.length];
    await play(mover, text);
    const at = await mover.locator(".table").getAttribute("data-at");
    await Promise.all(pages.map((page) => page.locator(`.table[data-at="${at}"]`).waitFor()));
  }
}

/** Chooses a game on the home screen, and presses one of its buttons. */
export async function begin(page, game, label) {
  await page.getByRole("radio", { name: game }).check();
  await button(page, label).click();
  await page.locator(".table").waitFor();
}

/** Creates a friend game as Ada, and gives its link. */
export async function invite(page, game) {
  await page.getByLabel("Your name").fill("Ada");
  await begin(page, game, "Play a friend");
  return page.getByLabel("Invitation link").inputValue();
}

export async function accept(page, name) {
  await page.getByLabel("Your name").fill(name);
  await button(page, "Accept and play").click();
  await button(page, "Resign").waitFor();
}

/** Ada on a desktop, and a friend on a phone who has accepted her link. */
export async function friends(world, game, name = "Ben") {
  const ada = await world.visit();
  const link = await invite(ada, game);
  const friend = await world.visit(link, PHONE);
  await accept(friend, name);
  return [ada, friend, link];
}
