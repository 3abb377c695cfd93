// Writes a picture of every screen and of the special discs' effects, at two sizes and in both
// themes: [SITE=FOLDER] node screenshots.js FOLDER

import { join } from "node:path";
import {
  begin,
  button,
  DESKTOP,
  launch,
  outlastDoubleTap,
  PHONE,
  playAll,
  World,
} from "./harness.js";
import { tour } from "./tour.js";

/** The moments that are pictured for each effect, in milliseconds after its play. */
const MOMENTS = [
  ["Magnetic", 4, [600, 950]],
  ["Exploding", 5, [900, 1100]],
  ["Boring", 3, [800, 1150]],
];

/** In the page: moves every animation on by some time, and holds it there. */
async function advance(milliseconds) {
  for (let time = 0; time < milliseconds; time += 25) {
    for (const animation of document.getAnimations()) {
      animation.currentTime += 25;
      if (animation.currentTime >= animation.effect.getComputedTiming().endTime) {
        animation.finish();
      }
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
}

/** Calls `look(name, page)` in the midst of each special disc's effect. */
async function effects(world, options, look) {
  const page = await world.visit(world.link, { ...options, hasTouch: false });
  await begin(page, "LineUp", "Two players at this screen");
  await playAll([page], "5,5,6,3,3,3,4,2,4,1,6,7,2,4,3,6,6,4");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...details) {
      const animation = animate.apply(this, details);
      animation.pause();
      return animation;
    };
  });
  for (const [kind, column, moments] of MOMENTS) {
    await button(page, new RegExp(`^${kind} disc`)).click();
    await outlastDoubleTap(page, String(column));
    await page.keyboard.press(String(column));
    await page.locator(".board.moving").waitFor();
    for (const [index, moment] of moments.entries()) {
      await page.evaluate(advance, moment - (moments[index - 1] ?? 0));
      await look(`${kind.toLowerCase()}-${index + 1}`, page);
    }
    await page.evaluate(advance, 1500);
  }
}

const [folder = "screenshots"] = process.argv.slice(2);
const browser = await launch();
const sizes = Object.entries({ desktop: DESKTOP, phone: PHONE });
await Promise.all(
  sizes.map(async ([size, options]) => {
    const world = await new World(browser).start();
    const look = async (name, page) => {
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await page.waitForFunction(() =>
          document.getAnimations().every((animation) => !(animation instanceof CSSTransition)),
        );
        const path = join(folder, `${size}-${colorScheme}-${name}.png`);
        await page.screenshot({ path, fullPage: true });
      }
    };
    try {
      await tour(world, options, look);
      await effects(world, options, look);
    } finally {
      await world.close();
    }
  }),
);
await browser.close();
