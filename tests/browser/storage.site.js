// What only the static site does: it keeps the history in the browser, and works offline.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  begin,
  button,
  hasPlays,
  play,
  playAll,
  SITE,
  sees,
  showsGrid,
  toasts,
  useWorld,
} from "./harness.js";
import { cost } from "./maps.js";
import { loadSolver } from "./solver.js";

const world = useWorld();

function isKeptOffline(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller !== null);
}

async function countEntries(page) {
  await page.getByRole("link", { name: "History" }).click();
  await page.locator(".history").waitFor();
  return page.locator(".entry").count();
}

test("the first screen needs no core, and the first play no book", async (t) => {
  const size = (wanted) =>
    [...world.host.sent]
      .filter(([path]) => wanted(path))
      .reduce((sum, [, contents]) => sum + gzipSync(contents).length, 0);
  const early = await world.visit("about:blank");
  await early.context().route(/\.wasm$/, () => {});
  await early.goto(world.link);
  await sees(early, "run gridwright serve");
  const first = size((path) => !path.endsWith(".wasm"));

  const page = await world.visit();
  await begin(page, "Connect 4", "Play the computer");
  await play(page, "4");
  await hasPlays(page, 2);
  await isKeptOffline(page);
  // Safepath's module is only fetched for the offline copy, and nothing waits for it.
  const all = size((path) => !path.endsWith("maps.wasm"));
  t.diagnostic(`gzipped, the first screen is ${first} bytes, and the first play ${all}`);
  assert(first < 300_000 && all < 1_500_000);
});

test("after one visit it plays, solves and plans with no host", async () => {
  const page = await world.visit();
  await isKeptOffline(page);
  await world.kill();
  await page.reload();
  await begin(page, "LineUp", "Play the computer");
  await play(page, "4");
  await hasPlays(page, 2);
  await page.goBack();
  await begin(page, "Connect 4", "Analysis board");
  await playAll([page], "4,4,5,5");
  await sees(page, "wins in 2");
  await page.getByRole("link", { name: "Safepath", exact: true }).click();
  assert(Number(await cost(page)) > 0);
});

test("two tabs share one game and lose none, and a closed tab's game goes on", async () => {
  const one = await world.visit();
  await begin(one, "Connect 4", "Two players at this screen");
  const [two, three] = [await one.context().newPage(), await one.context().newPage()];
  await two.goto(one.url());
  await three.goto(world.link);
  await begin(three, "LineUp", "Two players at this screen");
  await Promise.all([playAll([one, two], "4,3,5,2"), playAll([three], "1,2,3")]);
  const link = one.url();
  await Promise.all([one.close(), two.close()]);
  assert.equal(await countEntries(three), 2);
  await three.goto(link);
  await showsGrid(three, ".##@@..");
});

test("a full store is announced, the work is downloaded, and it is stored once there is room", async () => {
  const page = await world.visit();
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(world.link);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.reload();
  await begin(page, "Connect 4", "Two players at this screen");
  await playAll([page], "4,3");
  const downloading = page.waitForEvent("download");
  await button(page.getByRole("alert"), "Download it").click();
  const file = await (await downloading).path();

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await play(page, "5");
  await page.locator(".unstored").waitFor({ state: "hidden" });
  await page.reload();
  await showsGrid(page, "..#@@..");

  const other = await world.visit(new URL("#/history", world.link).href);
  await other.locator("input[type=file]").setInputFiles(file);
  await toasts(other, "Added 1 save");
  await other.locator(".entry").click();
  await showsGrid(other, "..#@...");
});

test("a new version takes over at a later load, while an open tab goes on with its own", async () => {
  const old = await world.visit();
  await begin(old, "Connect 4", "Two players at this screen");
  await play(old, "4");
  await isKeptOffline(old);

  const folder = join(world.home, "newer");
  const [before, after] = [readdirSync(SITE).find((name) => /^v-/.test(name)), "v-000000000000"];
  cpSync(SITE, folder, { recursive: true });
  renameSync(join(folder, before), join(folder, after));
  for (const path of ["index.html", "service-worker.js"].map((name) => join(folder, name))) {
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(before, after));
  }
  world.host.folder = folder;
  await old.evaluate(async () => {
    const { serviceWorker } = navigator;
    const changed = new Promise((done) => serviceWorker.addEventListener("controllerchange", done));
    await (await serviceWorker.ready).update();
    await changed;
  });

  const page = await old.context().newPage();
  await page.goto(old.url());
  await play(page, "3");
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((e) => e.name),
  );
  assert(loaded.length > 10 && !loaded.some((name) => name.includes(before)));
  await showsGrid(old, "..#@...");
  await old.getByRole("link", { name: "Safepath", exact: true }).click();
  assert(Number(await cost(old)) > 0);
});

test("WebAssembly searches the very nodes that every processor does", async () => {
  const page = await world.visit("about:blank");
  await loadSolver(page);
  const recorded = new URL("../../crates/solver/tests/nodes.txt", import.meta.url);
  for (const line of readFileSync(recorded, "utf8").trim().split(/\r?\n/)) {
    const [rows, cols, plays, score, nodes] = line.split(" ");
    const found = await page.evaluate((all) => window.solveAll(...all), [rows, cols, [plays]]);
    assert.deepEqual([found.scores, found.nodes], [[Number(score)], Number(nodes)], line);
  }
});
