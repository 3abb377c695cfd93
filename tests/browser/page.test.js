// Whole games in a real browser. `.ci/browser` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import {
  begin,
  button,
  DESKTOP,
  hasPlays,
  outlastDoubleTap,
  PHONE,
  PROGRAM,
  play,
  playAll,
  sees,
  showsGrid,
  useWorld,
} from "./harness.js";
import { tour } from "./tour.js";

const ANIMATED = { reducedMotion: "no-preference" };

const world = useWorld();

test("each special disc is previewed, and its animation ends where the rules say", async () => {
  const page = await world.visit(world.link, { ...PHONE, ...ANIMATED });
  await begin(page, "LineUp", "Two players at this screen");
  await playAll([page], "5,5,6,3,3,3,4,2,4,1,6,7,2,4,3,6,6,4");
  const plays = ["5,5,6,3,3,3,4,2,4,1,6,7,2,4,3,6,6,4"];
  // The board puts right whatever an animation leaves wrong, so this looks just before it does.
  await page.evaluate(() => {
    const { prototype } = DOMTokenList;
    const remove = prototype.remove;
    prototype.remove = function (...names) {
      if (names.includes("moving")) {
        const grid = Array.from({ length: 6 }, () => Array(7).fill("."));
        for (const disc of document.querySelectorAll(".table .discs > .disc")) {
          const { e: x, f: y } = new DOMMatrix(disc.style.transform);
          grid[(y - 50) / 100][(x - 50) / 100] = disc.matches(".side-1") ? "@" : "#";
        }
        window.animated = grid.map((row) => row.join("")).join("/");
      }
      remove.apply(this, names);
    };
  });
  for (const [kind, column, removed, moved] of [
    ["Magnetic", 4, 0, 2],
    ["Exploding", 5, 7, 1],
    ["Boring", 3, 4, 0],
  ]) {
    await button(page, new RegExp(`^${kind} disc`)).tap();
    await button(page, `Column ${column}`).tap();
    await sees(page, "Tap the column again");
    const badges = (kind) => page.locator(`.badge.${kind}`).count();
    assert.deepEqual([await badges("removed"), await badges("moved")], [removed, moved]);
    await outlastDoubleTap(page, `${column}`);
    await button(page, `Column ${column}`).tap();

    plays.push(kind[0] + column);
    const { grid } = JSON.parse(execFileSync(PROGRAM, ["lineup", "test", "--json", plays.join()]));
    await showsGrid(page, ...grid);
    assert.equal(await page.evaluate(() => window.animated), grid.join("/"));
  }
  await sees(page, "Player 1 wins!");
});

test("a game is played by keyboard and announced, and nothing moves under reduced motion", async () => {
  const page = await world.visit();
  await page.evaluate(() => {
    Element.prototype.animate = () => reportError(new Error("something was animated"));
  });
  await begin(page, "LineUp", "Two players at this screen");
  for (const [index, keys] of [
    ["ArrowRight", "Enter"],
    ["ArrowLeft", "Space"],
    ["4"],
    ["e", "5"],
  ].entries()) {
    await page.locator(".columns button:not([aria-disabled])").first().waitFor();
    for (const key of keys) {
      await page.keyboard.press(key);
    }
    await hasPlays(page, index + 1);
  }
  await showsGrid(page, "..#....");
  assert.deepEqual(await page.getByRole("log").locator("p").allTextContents(), [
    "Player 1 plays O4: ordinary disc, column 4.",
    "Player 2 plays O3: ordinary disc, column 3.",
    "Player 1 plays O4: ordinary disc, column 4.",
    "Player 2 plays E5: exploding disc, column 5. The explosion destroys 2 other discs.",
  ]);
  await page.keyboard.press("u");
  await showsGrid(page, "...@...", "..#@...");
});

test("a whole game against the computer on a phone is rated, listed, reviewed and deleted", async () => {
  const page = await world.visit(world.link, PHONE);
  await page.getByRole("radio", { name: "Connect 4" }).check();
  await page.getByLabel("Level").selectOption("random");
  await begin(page, "Connect 4", "Play the computer");
  const open = page.locator(".columns button:not([aria-disabled])");
  const over = button(page, "Rematch");
  while ((await over.count()) === 0) {
    await play(page, (await open.first().getAttribute("aria-label")).replace("Column ", ""));
    await open.or(over).first().waitFor();
  }
  await sees(page, "Your rating is now");
  await page.getByRole("link", { name: "History" }).tap();
  await page.locator(".rating .graph").waitFor();
  await page.getByRole("link", { name: /Connect 4 6x7/ }).tap();
  await page.locator(".review .graph").waitFor();
  await page.goBack();
  await button(page, /^Delete Connect 4/).tap();
  await button(page, "Delete").tap();
  await sees(page, "No games yet");
});

test("an analysis is pasted, varied, reloaded, downloaded and opened again", async () => {
  const page = await world.visit();
  await begin(page, "Connect 4", "Analysis board");
  await button(page, "Paste").click();
  const pasted = page.getByRole("textbox", { name: "Position", exact: true });
  await pasted.fill("4493");
  await button(page, "Set position").click();
  await page.getByRole("dialog").getByText("no column 9").waitFor();
  assert.equal(await pasted.inputValue(), "4493");
  await pasted.fill("4453");
  await button(page, "Set position").click();
  await hasPlays(page, 4);
  await page.keyboard.press("ArrowLeft");
  await showsGrid(page, "...#...", "...@@..");
  await play(page, "7");
  await page.reload();
  await showsGrid(page, "...#...", "...@@.#");
  await sees(page, "wins in 2");

  const downloading = page.waitForEvent("download");
  await button(page, "Download").click();
  const file = await (await downloading).path();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  const wrong = join(world.home, "notes.txt");
  writeFileSync(wrong, "shopping list");
  await page.locator("input[type=file]").setInputFiles(wrong);
  await page.getByText("it is not a saved game").waitFor();
  await page.locator("input[type=file]").setInputFiles(file);
  await page.locator(".moves .variation").waitFor();

  await page.getByRole("link", { name: "History" }).click();
  await button(page, "Analyses").click();
  await page
    .getByRole("link", { name: /Connect 4 6x7 analysis/ })
    .first()
    .click();
  await page.locator(".moves .variation").waitFor();
});

for (const [name, options] of [
  ["a desktop in the light", { ...DESKTOP, colorScheme: "light" }],
  ["a phone in the dark", { ...PHONE, colorScheme: "dark" }],
]) {
  test(`every screen fits ${name}, and passes the accessibility rules`, () =>
    tour(world, options, async (screen, page) => {
      await page.evaluate(`window.axe || (() => {${axe.source}})()`);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      const faults = violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html}`));
      assert.deepEqual(faults, [], screen);
      const width = await page.evaluate(() => document.body.scrollWidth);
      assert(width <= options.viewport.width, `${screen} is ${width} pixels wide`);
    }));
}
