// What a browser does with the owner's link and with its tokens.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { hmac } from "../../web/hmac.js";
import { accept, button, invite, PHONE, playAll, sees, useWorld } from "./harness.js";

const world = useWorld();

test("the page's HMAC agrees with Node's at every length over three blocks", () => {
  for (let length = 0; length < 200; length++) {
    const [key, message] = ["k".repeat(length % 65), "é".repeat(length % 2) + "m".repeat(length)];
    assert.equal(hmac(key, message), createHmac("sha256", key).update(message).digest("hex"));
  }
});

test("open tabs tell no secret to the next program on the port, and come back afterwards", async () => {
  const ada = await world.visit();
  const ben = await world.visit(await invite(ada, "Connect 4"), PHONE);
  await accept(ben, "Ben");
  const kept = (page, name) =>
    page.evaluate(
      (name) => Object.entries(localStorage).find(([n]) => n.startsWith(name))[1],
      name,
    );
  const tokens = [await kept(ada, "token"), await kept(ben, "seat:")];
  const old = world.link;
  await world.kill();

  const heard = [];
  const enough = new AbortController();
  const stranger = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    heard.push(`${request.url} ${request.rawHeaders} ${body}`);
    response.end(JSON.stringify({ run: "0".repeat(32), proof: "0".repeat(32) }));
    const tries = (isGuest) => heard.filter((text) => text.includes("invitation") === isGuest);
    if (tries(true).length > 3 && tries(false).length > 3) {
      enough.abort();
    }
  }).listen(new URL(old).port, "127.0.0.1");
  await once(enough.signal, "abort");
  stranger.close().closeAllConnections();
  await once(stranger, "close");
  for (const text of heard) {
    assert(text.startsWith("/api/challenge ") && !/authorization/i.test(text), text);
    assert(!tokens.some((token) => text.includes(token)), text);
  }

  await world.start();
  await playAll([ada, ben], "4,4");
  await sees(await world.visit(old), "This page needs its link");
});

test("the owner signs another browser out, and then this one", async () => {
  const [desktop, phone] = [await world.visit(), await world.visit(world.link, PHONE)];
  await invite(phone, "Connect 4");
  await desktop.getByRole("link", { name: "Signed-in browsers" }).click();
  const signOut = async (row) => {
    await button(row, "Sign out").click();
    await button(desktop.getByRole("dialog"), "Sign out").click();
  };
  const other = desktop.getByRole("listitem").filter({ hasNotText: "this one" });
  await signOut(other);
  await other.waitFor({ state: "detached" });
  await phone.goto(world.link);
  await sees(phone, "This page needs its link");
  await signOut(desktop.getByRole("listitem"));
  await sees(desktop, "This page needs its link");
});
