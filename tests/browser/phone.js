// An impatient player's hands and eyes.

import { PHONE } from "./harness.js";

export const IMPATIENT = { ...PHONE, impatient: true };

/**
 * Taps a control, waits for what that brings up, and taps the same spot again. The second tap is
 * stamped 300 ms after the first, however slow the machine is.
 */
export async function doubleTap(page, control, between) {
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

export function isReady(page) {
  return page.locator(".columns button:not([aria-disabled])").first().waitFor();
}

export function countPlays(page) {
  return page.locator(".moves .move").count();
}

export async function isInView(page, locator) {
  const [box, screen] = [await locator.boundingBox(), page.viewportSize()];
  return (
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= screen.width &&
    box.y + box.height <= screen.height
  );
}
