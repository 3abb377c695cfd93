// Writes a picture of every screen, at two sizes and in both themes: node screenshots.js FOLDER

import { join } from "node:path";
import { DESKTOP, launch, PHONE, World } from "./harness.js";
import { tour } from "./tour.js";

const [folder = "screenshots"] = process.argv.slice(2);
const browser = await launch();
for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const world = await new World(browser).start();
  try {
    await tour(world, options, async (name, page) => {
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const path = join(folder, `${size}-${colorScheme}-${name}.png`);
        await page.screenshot({ path, fullPage: true });
      }
    });
  } finally {
    await world.close();
  }
}
await browser.close();
