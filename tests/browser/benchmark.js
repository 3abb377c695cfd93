// Times the static site in Chromium: SITE=FOLDER node benchmark.js POSITIONS LEVEL [PEER...]
//
// POSITIONS has a 6×7 position and its score on each line, and LEVEL is a world file with lookouts.
// Each PEER is a shell command that solves the positions on its standard input.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { begin, button, launch, World } from "./harness.js";
import { openMap, pixel, planned, upload } from "./maps.js";
import { loadSolver } from "./solver.js";

const [positions, level, ...peers] = process.argv.slice(2);
const FRAMES = 240;

async function timeSolver(world) {
  const input = readFileSync(positions, "utf8");
  const lines = input
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  const page = await world.visit("about:blank");
  await loadSolver(page);
  const found = await page.evaluate(
    (all) => window.solveAll(6, 7, all),
    lines.map(([plays]) => plays),
  );
  assert.deepEqual(
    found.scores,
    lines.map(([, score]) => Number(score)),
  );
  console.log(`The solver: ${found.milliseconds.toFixed(0)} ms for ${found.nodes} nodes`);
  for (const peer of peers) {
    const began = performance.now();
    execSync(peer, { input, stdio: ["pipe", "ignore", "ignore"] });
    console.log(`${peer}: ${(performance.now() - began).toFixed(0)} ms`);
  }
}

/** Holds the mouse down, and moves it at every frame, to and fro along a line of pixels. */
async function timeDrag(name, page, from, to, button = "left") {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  const inPage = async ([from, to, frames]) => {
    const [canvas, map] = [".ground canvas", ".map"].map((name) => document.querySelector(name));
    let routes = 0;
    new MutationObserver((changes) => {
      routes +=
        changes.filter(({ oldValue }) => oldValue === "true").length > 0 &&
        map.ariaBusy === "false";
    }).observe(map, { attributeFilter: ["aria-busy"], attributeOldValue: true });
    const began = await new Promise(requestAnimationFrame);
    for (let frame = 1; frame <= frames; frame++) {
      const share = 1 - Math.abs((frame % 40) / 20 - 1);
      const [clientX, clientY] = from.map((start, axis) => start + share * (to[axis] - start));
      canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, pointerId: 1 }));
      await new Promise(requestAnimationFrame);
    }
    return [frames, routes].map((count) => (1000 * count) / (performance.now() - began));
  };
  const [frames, routes] = await page.evaluate(inPage, [from, to, FRAMES]);
  await page.mouse.up({ button });
  console.log(`${name}: ${frames.toFixed(0)} frames and ${routes.toFixed(0)} routes a second`);
}

async function open(page, name, text) {
  await upload(page, { [name]: text });
  await page.locator(".heading").getByText(name.replace(/\..*/, "")).waitFor();
  await planned(page);
}

async function timeMaps(world) {
  const page = await openMap(world, "blank");
  const scene = JSON.parse(readFileSync(level, "utf8"));
  const lookouts = scene.obstacles.filter(({ type }) => type === "lookout");
  const at = lookouts[0].at;
  for (const [name, obstacles] of [
    ["still", [{ type: "sensor", at, range: 6 }]],
    ["patrols", [{ type: "lookout", at, range: 8, facing: "east" }, ...scene.obstacles]],
  ]) {
    await open(page, `${name}.json`, JSON.stringify({ ...scene, obstacles }));
    await timeDrag(
      `A drag, ${name}`,
      page,
      await pixel(page, at),
      await pixel(page, [at[0] + 20, at[1]]),
    );
  }
  const row = (y) =>
    Array.from({ length: 1024 }, (_, x) => ((x * x + 3 * x * y + y * y * y) % 11 < 2 ? "#" : "."));
  await open(page, "large.txt", Array.from({ length: 1024 }, (_, y) => row(y).join("")).join("\n"));
  const corner = await pixel(page, [-20, 400]);
  await timeDrag("Panning, all in view", page, corner, [corner[0] + 400, corner[1] + 200]);
  await page.mouse.wheel(0, -1400);
  await timeDrag("Panning, close up", page, [300, 200], [900, 600], "middle");
}

async function timeThinking(world) {
  const page = await world.visit();
  await page.getByLabel("Level").selectOption("best");
  await begin(page, "LineUp", "Play the computer");
  await button(page, "Values").click();
  await page.evaluate(() => {
    let last = performance.now();
    window.longest = 0;
    setInterval(() => {
      window.longest = Math.max(window.longest, performance.now() - last);
      last = performance.now();
    });
  });
  // Looking for a button would itself be work for the page's thread.
  for (const column of "4352") {
    await page.keyboard.press(column);
    await page.waitForTimeout(2500);
  }
  const longest = await page.evaluate(() => window.longest);
  console.log(
    `The page's thread is busy for at most ${longest.toFixed(0)} ms while the engine thinks`,
  );
}

const browser = await launch();
for (const part of [timeSolver, timeMaps, timeThinking]) {
  const world = await new World(browser).start();
  await part(world).finally(() => world.close());
}
await browser.close();
