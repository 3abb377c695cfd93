// Safepath on the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, PHONE, PROGRAM, sees, toasts, useWorld } from "./harness.js";
import { cost, drag, LOOKOUT, leaves, openMap, pixel, planned, route, upload } from "./maps.js";

const world = useWorld();

async function download(page, label) {
  const downloading = page.waitForEvent("download");
  await button(page, label).click();
  return (await downloading).path();
}

test("a first visitor drags a lookout, sees the route change, and finds the scene kept", async () => {
  const page = await world.visit();
  await page.getByRole("link", { name: /Safepath finds the way/ }).click();
  const before = await route(page);
  await page.locator(".beacon").waitFor();
  await drag(page, LOOKOUT, [12, 14], async () => {
    await leaves(page, before);
  });
  const after = await route(page);
  await page.waitForURL((url) => !url.hash.endsWith("building"));
  await page.reload();
  assert.equal(await route(page), after);

  const printed = execFileSync(PROGRAM, [
    "safepath",
    "path",
    "--world",
    await download(page, "Download"),
    "--json",
  ]);
  assert.equal(String(JSON.parse(printed).cost), await cost(page));
  assert.match(readFileSync(await download(page, "SVG"), "utf8"), /<svg/);
  assert.match(readFileSync(await download(page, "PNG"), "latin1"), /^.PNG/);

  await page.getByRole("link", { name: "History" }).click();
  await page.getByRole("link", { name: /building/ }).click();
  assert.equal(await route(page), after);
});

test("a wall that shuts the objective in is named, and is undone", async () => {
  const page = await openMap(world, "blank");
  await upload(page, { "room.txt": ".....\n.....\n.....\n" });
  for (const [tool, at] of [
    ["Start", [0, 1]],
    ["Objective", [4, 1]],
  ]) {
    await button(page, tool).click();
    await page.mouse.click(...(await pixel(page, at)));
  }
  await page.locator(".route .figures").getByText("4", { exact: true }).first().waitFor();
  await button(page, "Brush").click();
  await drag(page, [2, 0], [2, 2]);
  await sees(page, "There is no safe path");
  await button(page, "Undo").click();
  await page.locator(".route .figures").getByText("4", { exact: true }).first().waitFor();
  await button(page, "Guard").click();
  await page.mouse.click(...(await pixel(page, [4, 1])));
  await sees(page, /guard/);
});

test("the keyboard alone places a fence, and moves along the time bar", async () => {
  const page = await openMap(world, "building");
  await page.keyboard.press(".");
  await sees(page, /^Tick 1 of/);
  await page.getByRole("slider", { name: "Tick" }).press("End");
  await sees(page, /^Tick (\d+) of \1$/);
  const contents = await page.locator(".heading p").textContent();
  await page.locator(".ground canvas").focus();
  for (const key of ["ArrowDown", "ArrowDown", "5", "Enter", "ArrowRight", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  await page.locator(".heading p").filter({ hasNotText: contents }).waitFor();
  await page.keyboard.press("Control+z");
  await page.locator(".heading p").filter({ hasText: contents }).waitFor();
});

test("on a phone one finger drags a lookout, and two zoom without changing the scene", async () => {
  const page = await openMap(world, "building", PHONE);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  const before = await route(page);
  const [x, y] = await pixel(page, LOOKOUT);
  const camera = () => page.locator(".ground canvas").getAttribute("data-camera");
  const first = await camera();
  await touch("touchStart", [x, y], [x + 20, y]);
  await touch("touchMove", [x - 5, y], [x + 25, y]);
  await touch("touchEnd");
  await page.locator(`.ground canvas:not([data-camera="${first}"])`).waitFor();
  assert(page.url().endsWith("#/map/building"));

  await touch("touchStart", await pixel(page, LOOKOUT));
  await touch("touchMove", await pixel(page, [12, 13]));
  await touch("touchMove", await pixel(page, [12, 14]));
  await touch("touchEnd");
  await leaves(page, before);
});

test("an ambiguous file is asked about, a ROS map opens, and a wrong file changes nothing", async () => {
  const page = await openMap(world, "maze");
  await upload(page, { "<b>level.csv": "0,1,0\n0,1,0\n0,0,0\n" });
  const dialog = page.getByRole("dialog");
  await dialog.locator("canvas").nth(1).waitFor();
  await dialog.getByRole("radio").first().check();
  await button(dialog, "Open").click();
  await page.locator(".heading").getByText("3 by 3").waitFor();
  assert.equal(await page.locator(".heading b").count(), 0);

  const yaml =
    "image: lab.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n";
  await upload(page, { "lab.yaml": yaml });
  await toasts(page, "lab.pgm is missing");
  await upload(page, { "lab.yaml": yaml, "lab.pgm": "P2 4 2 255 255 255 0 255 255 255 255 255" });
  await page.locator(".heading").getByText("4 by 2").waitFor();

  await upload(page, { "notes.json": '{"shopping": []}' });
  await toasts(page, "notes.json");
  await upload(page, { "vast.txt": ".".repeat(15e6) });
  await toasts(page, "over the limit of 14 MB");
  await page.locator(".heading").getByText("4 by 2").waitFor();
});

test("a link holds a scene, and a damaged one says so", async () => {
  const page = await openMap(world, "warehouse");
  const before = await route(page);
  await button(page, "Share a link").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  await page.goto(link.slice(0, -20));
  await sees(page, "This link is damaged");
  await page.goto(link);
  await page.locator(".heading").getByText("shared.json").waitFor();
  await planned(page);
  assert.equal(await route(page), before);
  await page.goto(new URL("#/map/nowhere", link).href);
  await sees(page, "That did not open");
});
