// Visits every screen of the page, for the tests that check each of them and for screenshots.

import assert from "node:assert/strict";
import { accept, begin, button, invite, play, playAll, SITE, sees } from "./harness.js";
import { LOOKOUT, pixel, planned, upload } from "./maps.js";

/** Calls `look(name, page)` on each screen, in browser contexts with these options. */
export async function tour(world, options, look) {
  const page = await world.visit(world.link, options);
  const home = () => page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByText("Change the rules").click();
  await look("home", page);

  await page.getByLabel("Level").selectOption("random");
  await begin(page, "LineUp", "Play the computer");
  await play(page, "4");
  await sees(page, "Your turn");
  await button(page, "Resign").click();
  await look("question", page);
  await button(page.getByRole("dialog"), "Resign").click();
  await button(page, "Rematch").click();
  await sees(page, "Your turn");
  await button(page, "Values").click();
  await button(page, "Hint").click();
  await sees(page, "Hint: ");
  await look("computer", page);

  await home();
  await begin(page, "Connect 4", "Two players at this screen");
  await playAll([page], "2,6,5,3,3,6,4,4,4,2,4,5,6,4,6,5,5");
  await sees(page, "Player 1 wins!");
  await look("won", page);
  await button(page, "Review").click();
  await page.locator(".review .graph").waitFor();
  await sees(page, "This is the losing play");
  assert.equal(await page.locator(".worth:not(:empty)").count(), 0);
  await look("review", page);

  await home();
  await begin(page, "LineUp", "Analysis board");
  await playAll([page], "4,4,3,5,5,3");
  await button(page, "Back").click();
  await sees(page, "Play 5 of 6");
  await playAll([page], "B4,2,6,1");
  await page.locator(".values").waitFor();
  await look("analysis", page);
  await button(page, "Set up").click();
  await sees(page, "Set up a position");
  await look("editor", page);

  await home();
  await begin(page, "LineUp", "Puzzles");
  await button(page, "Hint").click();
  await page.locator(".notes").waitFor();
  await look("puzzle", page);

  await page.getByRole("link", { name: "History" }).click();
  await page.locator(".history").waitFor();
  await look("history", page);
  await home();
  await sees(page, "Continue");
  await look("continue", page);

  await page.getByRole("link", { name: "Lessons" }).click();
  await page.locator(".topics li").first().waitFor();
  await look("lessons", page);
  await tourMaps(page, look);
  await (SITE || tourServer(world, page, options, look));
}

async function tourMaps(page, look) {
  const show = async (name, label) => {
    await button(page, label).click();
    await page.locator(".heading").getByText(`${name}.json`).waitFor();
    await planned(page);
    await look(name, page);
  };
  await page.getByRole("link", { name: "Safepath", exact: true }).click();
  await planned(page);
  await look("building", page);
  await page.mouse.click(...(await pixel(page, LOOKOUT)));
  await button(page, "Change").click();
  await page.locator(".form button").first().waitFor();
  await look("obstacle", page);
  await show("warehouse", "Warehouse");
  await show("maze", "Maze");
  await button(page, "Brush").click();
  await button(page, "Settings").click();
  await page.locator(".form button").first().waitFor();
  await look("settings", page);
  await upload(page, { "level.csv": "1,1,1,1,1\n1,0,0,0,1\n1,0,1,0,1\n1,1,1,0,1\n" });
  await page.getByRole("dialog").locator("canvas").first().waitFor();
  await look("symbols", page);
  await page.keyboard.press("Escape");
}

async function tourServer(world, page, options, look) {
  const locked = await world.visit(new URL(world.link).origin, options);
  await sees(locked, "This page needs its link");
  await look("locked", locked);

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("radio", { name: "10+5" }).check();
  const link = await invite(page, "LineUp");
  await look("invitation", page);
  const guest = await world.visit(link, options);
  await sees(guest, "Ada invites you");
  await look("invited", guest);
  await accept(guest, "Ben");
  await playAll([page, guest], "5,5,6,3,3,3,4,2,4,1,6,7,2,4,3,6,6,4,M4");
  await button(guest, /^Exploding disc/).click();
  await button(guest, "Column 5")[options.hasTouch ? "tap" : "hover"]();
  await look("friend", guest);
  await button(guest, "Take back").click();
  await sees(page, "asks to take back");
  await look("offer", page);

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("link", { name: "Signed-in browsers" }).click();
  await button(page, "Sign out").first().waitFor();
  await look("browsers", page);
}
