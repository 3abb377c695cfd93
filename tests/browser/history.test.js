// Work that leaves the page and comes back: as a link, and as a whole history.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { begin, button, PROGRAM, playAll, sees, showsGrid, toasts, useWorld } from "./harness.js";

const world = useWorld();

test("a link holds a game, and one that is cut, foreign or vast is refused", async () => {
  const page = await world.visit();
  await begin(page, "Connect 4", "Analysis board");
  await playAll([page], "4,3,5");
  await button(page, "Share a link").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  const holding = (text) => new URL(`#/game/${deflateSync(text).toString("base64url")}`, link).href;
  for (const [wrong, message] of [
    [link.slice(0, -9), "This link is damaged"],
    [holding("<img src=x>"), /not a saved game/],
    [holding(" ".repeat(3e6)), "holds more than 2 MB"],
  ]) {
    await page.goto(wrong);
    await sees(page, message);
  }
  await page.goto(link);
  await showsGrid(page, "..#@@..");
});

test("the history goes to the program as one file and comes back, and is added only once", async () => {
  const page = await world.visit();
  await begin(page, "Connect 4", "Two players at this screen");
  await playAll([page], "4,3");
  await page.getByRole("link", { name: "History" }).click();
  const downloading = page.waitForEvent("download");
  await button(page, "Download all").click();
  const env = { ...world.env, XDG_STATE_HOME: join(world.home, "other") };
  const history = (...words) => `${execFileSync(PROGRAM, ["history", ...words], { env })}`;
  assert.match(history("import", await (await downloading).path()), /Added 1 save/);
  const file = join(world.home, "history.json");
  history("export", file);

  await button(page, /^Delete Connect 4/).click();
  await button(page, "Delete").click();
  await sees(page, "No games yet");
  const picker = page.locator("input[type=file]");
  await picker.setInputFiles({
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("?"),
  });
  await toasts(page, /not a whole history/);
  for (const message of ["Added 1 save", "Added 0 saves"]) {
    await picker.setInputFiles(file);
    await toasts(page, message);
  }
  await page.locator(".entry").click();
  await showsGrid(page, "..#@...");
});
