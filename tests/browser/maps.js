// Works Safepath's canvas.

/** The cell of the lookout that stands still in the building. */
export const LOOKOUT = [12, 11];

/** Waits until the route is that of the scene as it is now. */
export async function planned(page) {
  await page.locator('.map[aria-busy="false"] canvas[data-camera]').waitFor();
}

export async function openMap(world, name, options) {
  const page = await world.visit(world.link, options);
  await page.getByRole("link", { name: "Safepath", exact: true }).waitFor();
  await page.goto(new URL(`#/map/${name}`, world.link).href);
  await planned(page);
  return page;
}

export async function cost(page) {
  await planned(page);
  return page.locator(".route .figures p", { hasText: /cost/i }).locator("b").textContent();
}

/** The words for the route. */
export async function route(page) {
  await planned(page);
  return page.locator(".route > p").first().textContent();
}

export function leaves(page, route) {
  return page.locator(".route", { hasNotText: route }).waitFor();
}

/** Where a cell is in the window. */
export async function pixel(page, [column, row]) {
  // A change in the size of the canvas moves the camera, which is drawn a frame later.
  for (let frame = 0; frame < 3; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  const canvas = page.locator(".ground canvas");
  const [x, y, zoom] = (await canvas.getAttribute("data-camera")).split(",").map(Number);
  const box = await canvas.boundingBox();
  return [box.x + box.width / 2 + (column - x) * zoom, box.y + box.height / 2 + (row - y) * zoom];
}

/** Drags from one cell to another, and calls `meanwhile` before it lets go. */
export async function drag(page, from, to, meanwhile = () => {}) {
  await page.mouse.move(...(await pixel(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, to)), { steps: 6 });
  await meanwhile();
  await page.mouse.up();
}

/** Drops files on the page, given as texts by name. */
export async function upload(page, texts) {
  await page.evaluate((texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) {
      dataTransfer.items.add(new File([text], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, texts);
}
