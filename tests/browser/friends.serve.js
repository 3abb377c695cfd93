// What needs `gridwright serve`: friend games, connections that fail, and its state folder.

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
  showsGrid,
  useWorld,
} from "./harness.js";
import { countPlays, doubleTap, IMPATIENT, isInView, isReady } from "./phone.js";

const world = useWorld();

test("two friends play, take back, finish, review and have a rematch, while a third watches", async () => {
  const [ada, ben, link] = await friends(world, "Connect 4");
  const watcher = await world.visit(link);
  await sees(watcher, "You are watching");
  await playAll([ada, ben], "4,1");
  await button(watcher, "Column 4").click({ force: true });
  await watcher.locator("#toast").getByText("You are watching.").waitFor();
  assert.equal(await button(ada, /Hint|Values|Analyze|Review/).count(), 0);

  await button(ben, "Take back").tap();
  await button(ada, "Accept").click();
  await playAll([ben, ada], "5,4,5,4,5,4");
  for (const page of [ada, ben, watcher]) {
    await sees(page, "Ada wins!");
    await showsGrid(page, "...@...", "...@#..", "...@#..", "...@#..");
  }
  for (const page of [ada, ben]) {
    await button(page, "Review").click();
    await page.locator(".review .graph").waitFor();
  }
  await sees(ben, /^Connected/);
  await ben.goBack();
  await button(ben, "Rematch").tap();
  await ada.reload();
  await button(ada, "Accept").click();
  await hasPlays(ben, 0);
  await play(ben, "2");
  await button(ada, "Resign").click();
  await button(ada.getByRole("dialog"), "Resign").click();
  await sees(watcher, "Ada resigned. Ben wins!");

  await ben.goto(new URL("#/history", link).href);
  await sees(ben, "This page needs its link");
});

test("a reload, a lost network and a killed server lose neither a play nor a seat", async () => {
  const [ada, ben] = await friends(world, "Connect 4");
  await playAll([ada, ben], "4,4");
  await ben.reload();
  await playAll([ada, ben], "5,5");

  await ben.context().setOffline(true);
  await sees(ada, "Disconnected");
  await play(ada, "3");
  await ben.context().setOffline(false);
  await sees(ada, /^Connected/);
  await play(ben, "3");
  await hasPlays(ada, 6);

  // Ben is behind a tunnel, which has a page of its own for a server that is down.
  const asked = new Promise((resolve) =>
    ben.route("**/api/**", (route) =>
      route.fulfill({ status: 404, body: "<h1>Offline</h1>" }).then(resolve, resolve),
    ),
  );
  await world.kill();
  await sees(ada, "Reconnecting");
  await button(ada, "Column 6").click();
  await asked;
  await ben.unrouteAll();
  await world.start();
  for (const page of [ada, ben]) {
    await showsGrid(page, "..###..", "..@@@@.");
    await sees(page, "Ada wins!");
  }
});

test("a name with markup stays text on every screen", async () => {
  const name = "<img src=x onerror=a()>";
  const [ada, friend] = await friends(world, "Connect 4", name);
  await playAll([ada, friend], "4,4");
  await sees(ada, `${name} plays column 4.`);
  assert.equal(await ada.locator("main img").count(), 0);
  await ada.getByRole("link", { name: "History" }).click();
  await ada.locator(".history").getByText(name).waitFor();
  assert.equal(await ada.locator("main img").count(), 0);
});

test("the first load is under 300 kB, all from the server, and leaves no secret in the address", async (t) => {
  const page = await world.visit();
  await button(page, "Play a friend").waitFor();
  const loads = await page.evaluate(() =>
    performance.getEntries().flatMap((entry) => (entry.transferSize ? [entry.toJSON()] : [])),
  );
  const { origin } = new URL(world.link);
  assert(loads.length > 10 && loads.every(({ name }) => name.startsWith(origin)));
  const bytes = loads.reduce((sum, { transferSize }) => sum + transferSize, 0);
  t.diagnostic(`the first load is ${bytes} bytes in ${loads.length} requests`);
  assert(bytes < 300_000);
  assert.equal(page.url(), `${origin}/#/`);

  await page.goto(`${origin}/#/owner/${"0".repeat(32)}`);
  await button(page, "Play a friend").waitFor();
  await page.goto(`${origin}/#/history`);
  await sees(page, "No games yet");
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
