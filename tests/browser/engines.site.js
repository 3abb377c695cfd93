// The main jobs on the static site in Firefox and in WebKit, which are driven through WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, SITE } from "./harness.js";
import { Host } from "./host.js";
import { LOOKOUT } from "./maps.js";

const ENGINES = {
  Firefox: [["geckodriver"], { "moz:firefoxOptions": { args: ["-headless"] } }],
  WebKit: [["xvfb-run", "-a", "WebKitWebDriver"], {}],
};
/** The page ignores a click so soon after another one, or after a new position. */
const DOUBLE_TAP_MS = 600;

/** Gives the first result that is neither false nor an error. */
async function until(what, attempt) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    const result = await attempt().catch((error) => error);
    if (result && !(result instanceof Error)) {
      return result;
    }
    assert(Date.now() < end, `${what}: ${result}`);
  }
}

/** Starts a browser that ends with the test, and gives a way to send it commands. */
async function startBrowser(t, [[program, ...words], alwaysMatch]) {
  const probe = new Host();
  const { port } = new URL(await probe.listen());
  probe.close();
  // WebKit's sandbox cannot start in a container.
  const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
  const options = { env, detached: true, stdio: "ignore" };
  const driver = spawn(program, [...words, `--port=${port}`], options);
  await once(driver, "spawn");
  let session = `http://127.0.0.1:${port}/session`;
  t.after(async () => {
    await fetch(session, { method: "DELETE" }).catch(() => {});
    process.kill(-driver.pid);
  });
  const send = async (path, body = {}) => {
    const response = await fetch(session + path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert(response.ok, value?.message);
    return value;
  };
  const { sessionId } = await until("start", () => send("", { capabilities: { alwaysMatch } }));
  session += `/${sessionId}`;
  return send;
}

async function doMainJobs(t, engine) {
  const host = new Host(SITE);
  const link = await host.listen();
  t.after(() => host.close());
  const send = await startBrowser(t, engine);
  const run = (code, ...args) =>
    send("/execute/sync", { script: `return (${code})(...arguments)`, args });
  const find = (value) => until(value, () => send("/element", { using: "xpath", value }));
  const sees = (text) => find(`//main[contains(., "${text}")]`);
  const click = async (path) => {
    await find(path);
    await sleep(DOUBLE_TAP_MS);
    await until(path, async () => {
      await send(`/element/${Object.values(await find(path))[0]}/click`);
      return true;
    });
  };
  const press = (label) =>
    click(
      `//*[self::button or self::a or self::label][not(@aria-disabled)][normalize-space()="${label}" or @aria-label="${label}"]`,
    );
  const hasPlays = (count) =>
    until("plays", () => run((n) => document.querySelectorAll(".moves .move").length === n, count));
  // Firefox's driver would reload past the offline copy.
  const reopen = async () => {
    for (const url of ["about:blank", await run(() => location.href)]) {
      await send("/url", { url });
    }
  };

  await send("/window/rect", { width: 1280, height: 900 });
  await send("/url", { url: link });
  await press("Play the computer");
  await press("Column 4");
  await hasPlays(2);
  await reopen();
  await hasPlays(2);

  await press("Play");
  await press("Connect 4");
  await press("Analysis board");
  for (const [index, column] of [4, 4, 5, 5].entries()) {
    await press(`Column ${column}`);
    await hasPlays(index + 1);
  }
  await sees("wins in 2");

  await press("Lessons");
  await press("Connect 4");
  await press("Lesson: Four in a line");
  await press("Column 6");
  await press("Next task");

  await press("Safepath");
  const origin = await find('//*[@aria-busy="false"]//canvas[@data-camera]');
  await sleep(DOUBLE_TAP_MS);
  const [x, y, zoom] = await run((canvas) => canvas.dataset.camera.split(",").map(Number), origin);
  const move = ([column, row]) => ({
    type: "pointerMove",
    origin,
    x: Math.round((column - x) * zoom),
    y: Math.round((row - y) * zoom),
  });
  const route = () =>
    run(() => document.querySelector('[aria-busy="false"] .route > p')?.textContent);
  const before = await until("the route", route);
  const actions = [
    move(LOOKOUT),
    { type: "pointerDown", button: 0 },
    move([12, 14]),
    { type: "pointerUp", button: 0 },
  ];
  await send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  await until("the kept scene", () => run(() => location.hash.includes("world")));
  const after = await until("a new route", () => route().then((now) => now !== before && now));

  await until("the offline copy", () =>
    run(async () => (await navigator.serviceWorker.ready).active.state === "activated"),
  );
  host.close();
  await reopen();
  assert.equal(await until("the route", route), after);
  await press("History");
  await sees("LineUp 6x7");
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name} plays, analyses, teaches and plans, and keeps all of it without a host`, async (t) => {
    // A driver cannot tell when the page is at rest, so on a busy machine a click may miss.
    const again = (failure) => {
      t.diagnostic(`starting again after: ${failure.message}`);
      return doMainJobs(t, engine);
    };
    await doMainJobs(t, engine).catch(again).catch(again);
  });
}
