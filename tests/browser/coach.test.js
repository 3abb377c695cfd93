// Learning on the page: the course, a reason on the board, and the weaknesses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { begin, button, PHONE, play, playAll, sees, useWorld } from "./harness.js";

const world = useWorld();

test("a newcomer takes the first lesson, wins with an odd threat, and finds both kept", async () => {
  const page = await world.visit(world.link, PHONE);
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.getByRole("radio", { name: "Connect 4" }).check();
  await page.locator(".topics li").nth(11).waitFor({ state: "detached" });
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= screen.width));
  await button(page, "Lesson: Four in a line").click();
  await play(page, "1");
  await button(page, "Try again").click();
  await play(page, "6");
  await button(page, "Next task").click();
  await sees(page, "This line is upright.");

  await page.getByRole("link", { name: "Lessons" }).click();
  await sees(page, "1 of 3 done");
  await button(page, "Lesson: Odd threats").click();
  for (const column of ["6", "7", "7", "1"]) {
    await play(page, column);
  }
  await sees(page, "Solved");
  await button(page, "Puzzles on this").click();
  await sees(page, /Puzzle 1: .*odd threat/);
});

test("a review draws a reason and plays its line, and the history leads to its lesson", async () => {
  const page = await world.visit();
  await begin(page, "Connect 4", "Two players at this screen");
  await playAll([page], "4,4,5,5,3,2,6");
  await button(page, "Review").click();
  await sees(page, /This lets Player 1 force a win with a double threat/);
  await page.locator(".board .reason").nth(1).waitFor();
  await button(page, "Show why").click();
  await sees(page, "play 2 of 4");
  await page.keyboard.press("w");
  await sees(page, "play 3 of 4");
  await page.keyboard.press("w");
  await button(page, "Back to the game").click();
  await sees(page, "Play 4 of 7");

  await page.getByRole("link", { name: "History" }).click();
  await sees(page, /Your accuracy in Connect 4 is \d+%/);
  await button(page, "Lesson: Double threat").click();
  await sees(page, "Lesson 4 of 11: Double threats");
});
