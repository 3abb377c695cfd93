// An impatient player on a phone, with a bad connection.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  accept,
  begin,
  button,
  friends,
  hasPlays,
  invite,
  PHONE,
  play,
  playAll,
  sees,
  useWorld,
} from "./harness.js";

const world = useWorld();
const IMPATIENT = { ...PHONE, impatient: true };

/**
 * Taps a control, waits for what that brings up, and taps the same spot again. The second tap is
 * stamped 300 ms after the first, however slow the machine is.
 */
async function doubleTap(page, control, between) {
  await control.tap({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const session = await page.context().newCDPSession(page);
  const spot = { x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1 };
  const start = Date.now() / 1000 + 1;
  const tap = async (timestamp) => {
    for (const type of ["mousePressed", "mouseReleased"]) {
      await session.send("Input.dispatchMouseEvent", { type, timestamp, ...spot });
    }
  };
  await tap(start);
  await between();
  await tap(start + 0.3);
  await page.waitForTimeout(1600);
}

function isReady(page) {
  return page.locator(".columns button:not([aria-disabled])").first().waitFor();
}

function countPlays(page) {
  return page.locator(".moves .move").count();
}

async function isInView(page, locator) {
  const [box, screen] = [await locator.boundingBox(), page.viewportSize()];
  return (
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= screen.width &&
    box.y + box.height <= screen.height
  );
}

test("a double tap or a held key plays one disc, against the computer and at one screen", async () => {
  const page = await world.visit(world.link, IMPATIENT);
  await page.getByLabel("Level").selectOption("random");
  await begin(page, "LineUp", "Play the computer");
  await doubleTap(page, button(page, "Column 4"), () =>
    hasPlays(page, 2).then(() => isReady(page)),
  );
  assert.equal(await countPlays(page), 2);

  await page.goBack();
  await begin(page, "LineUp", "Two players at this screen");
  await doubleTap(page, button(page, "Column 4"), () =>
    hasPlays(page, 1).then(() => page.waitForTimeout(450)),
  );
  await button(page, "Column 6").focus();
  for (const [key, plays] of [
    ["2", 2],
    ["Enter", 3],
  ]) {
    await page.keyboard.down(key);
    await hasPlays(page, plays);
    await page.waitForTimeout(450);
    await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  await play(page, "1");
  assert.deepEqual(await page.locator(".moves .move").allTextContents(), [
    "1. O4",
    "2. O2",
    "3. O6",
    "4. O1",
  ]);
});

test("a double tap makes one invitation, takes the seat without a play, and only declines", async () => {
  const ada = await world.visit(world.link, IMPATIENT);
  await ada.getByRole("radio", { name: "They start" }).check();
  await ada.getByLabel("Your name").fill("W".repeat(24));
  await doubleTap(ada, button(ada, "Play a friend"), () => null);
  const ben = await world.visit(await ada.getByLabel("Invitation link").inputValue(), IMPATIENT);
  await button(ben, "Accept and play").waitFor();
  assert(await isInView(ben, button(ben, "Accept and play")));
  await doubleTap(ben, button(ben, "Accept and play"), () => isReady(ben));
  assert.equal(await countPlays(ben), 0);

  await button(ada, "Resign").tap();
  await ada.waitForTimeout(550);
  await button(ada.getByRole("dialog"), "Resign").tap();
  await ada.waitForTimeout(550);
  await button(ada, "Rematch").tap();
  await doubleTap(ben, button(ben, "Decline"), () => sees(ada, "declined the rematch"));
  assert.equal(await button(ada, "Accept").count(), 0);
  await ada.getByRole("link", { name: "History" }).tap();
  await ada.locator(".entry").first().waitFor();
  assert.equal(await ada.locator(".entry").count(), 1);
});

test("on a dead connection a second tap is dropped, and a resignation waits and says so", async () => {
  const page = await world.visit(world.link, PHONE);
  await begin(page, "Connect 4", "Two players at this screen");
  await isReady(page);
  await world.kill();
  await button(page, "Column 4").tap();
  await button(page, "Column 5").tap();
  await sees(page, "Your play is not confirmed yet");
  await world.start();
  await hasPlays(page, 1);

  await button(page, "Resign").tap();
  await world.kill();
  await button(page.getByRole("dialog"), "Resign").tap();
  await sees(page, "Your resignation is not confirmed yet");
  await world.start();
  await sees(page, "Player 2 resigned");
  assert.equal(await countPlays(page), 1);
});

test("a proxy that blocks WebSockets is named, and a ninth tab closes the first for good", async () => {
  const page = await world.visit(world.link, PHONE);
  const link = await invite(page, "Connect 4");
  const blocked = await page.context().newPage();
  await blocked.routeWebSocket(/./, (socket) => socket.close());
  await blocked.goto(link);
  await sees(blocked, "does not pass WebSockets");
  await blocked.close();

  const tabs = [];
  while (tabs.length < 8) {
    tabs.push(await page.context().newPage());
    await tabs.at(-1).goto(link);
    await tabs.at(-1).locator(".table").waitFor();
  }
  await sees(page, "8 newer tabs");
  await accept(await world.visit(link), "Ben");
  await button(tabs[0], "Resign").waitFor();
});

test("the link is shown again, a seat is freed, and a guest is told of a deletion", async () => {
  const [ada, ben, link] = await friends(world, "Connect 4");
  await playAll([ada], "4");
  await ada.getByText("Show the link").click();
  assert.equal(await ada.getByLabel("Invitation link").inputValue(), link);
  await button(ada, "Free the seat").click();
  await button(ada.getByRole("dialog"), "Free the seat").click();
  await accept(await world.visit(link), "Cy");
  await sees(ben, "You are watching");
  await ada.getByRole("link", { name: "History" }).click();
  await button(ada, /^Delete Connect 4/).click();
  await ada.getByRole("dialog").getByText("against Cy").waitFor();
  await button(ada, "Delete").click();
  await sees(ben, "has deleted this game");
});

test("the set-up is remembered, its clock runs, and a play on a wide grid is scrolled to", async () => {
  const page = await world.visit(world.link, PHONE);
  await page.getByRole("radio", { name: "10+5" }).check();
  await page.getByText("Change the rules").tap();
  await page.getByLabel("Columns").fill("30");
  await sees(page, "6 rows by 30 columns");
  await page.reload();
  await sees(page, "6 rows by 30 columns");
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Play a friend").tap();
  const ben = await world.visit(await page.getByLabel("Invitation link").inputValue());
  await accept(ben, "Ben");
  await playAll([page, ben], "1,30");
  await page.locator(".stage").evaluate(async (stage) => {
    while (stage.scrollLeft < 300) {
      await new Promise(requestAnimationFrame);
    }
  });
  await page.locator(".side-1 .clock.running").getByText(/^9:/).waitFor();
  assert.equal(await page.locator(".side-2 .clock").textContent(), "10:00");
});

test("on its side a phone shows the whole board and the discs", async () => {
  const page = await world.visit(world.link, { ...PHONE, viewport: { width: 740, height: 360 } });
  await begin(page, "LineUp", "Two players at this screen");
  await isReady(page);
  for (const part of [
    page.locator(".table .board"),
    page.locator(".kinds"),
    page.locator(".held").last(),
  ]) {
    assert(await isInView(page, part));
  }
});

test("Back returns to the same place in a long history", async () => {
  const folder = join(world.home, "gridwright", "games");
  const save = {
    format: "gridwright-game",
    version: 1,
    game: "connect4",
    rows: 6,
    cols: 7,
    win_length: 4,
    specials: [],
    mode: "hvh",
    moves: ["4"],
    undone: [],
  };
  mkdirSync(folder, { recursive: true });
  for (let number = 0; number < 60; number++) {
    writeFileSync(join(folder, `game (${number}).json`), JSON.stringify(save));
  }
  const page = await world.visit(world.link, PHONE);
  await page.getByRole("link", { name: "History" }).tap();
  await button(page, "Show older ones").tap();
  const late = page.locator(".entry").nth(57);
  await late.tap();
  await hasPlays(page, 1);
  await page.goBack();
  await late.waitFor();
  assert(await isInView(page, late));
});
