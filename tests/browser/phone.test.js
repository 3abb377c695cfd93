// An impatient player on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { begin, button, hasPlays, PHONE, play, useWorld } from "./harness.js";
import { countPlays, doubleTap, IMPATIENT, isInView, isReady } from "./phone.js";

const world = useWorld();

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
