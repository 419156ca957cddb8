import { readFileSync } from 'node:fs';
import { chooseTool, nextFrames, readoutNumbers } from '../../support/viewer.js';

/** Runs in the page before the viewer: counts tile requests and follows every bitmap from a worker. */
function watchTiles() {
  const seen = (window.seenTiles = { requests: 0, received: 0, open: new Set(), mostBytes: 0 });
  window.Worker = class extends Worker {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener('message', ({ data }) => {
        if (!(data?.value instanceof ImageBitmap)) return;
        // A closed bitmap has no width.
        seen.open = new Set([...seen.open].filter(({ width }) => width > 0));
        const bytes = [...seen.open].reduce(
          (sum, { width, height }) => sum + 4 * width * height,
          0,
        );
        seen.mostBytes = Math.max(seen.mostBytes, bytes);
        seen.open.add(data.value);
        seen.received++;
      });
    }

    postMessage(message, ...rest) {
      const isForTile = message?.path?.[0] === 'render';
      if (isForTile && window.refusesTiles) throw new RangeError('No memory');
      if (isForTile) seen.requests++;
      super.postMessage(message, ...rest);
    }
  };
}

export const prepare = (page) => page.addInitScript(watchTiles);

export function seenTiles(page) {
  return page.evaluate(() => {
    const { open, ...counts } = window.seenTiles;
    return { ...counts, open: [...open].filter(({ width }) => width > 0).length };
  });
}

export async function settled(page) {
  await nextFrames(page, 1);
  await page.waitForSelector('#plan[aria-busy=false]');
}

export async function showPlan(page) {
  await chooseTool(page, 'Plan');
  await settled(page);
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

/** Learns from the readout where things are. Returns the page's pixel for two file coordinates. */
export async function locator(page, label = 'Pointer X, Z') {
  const read = async (pixel) => {
    await page.mouse.move(...pixel);
    return readoutNumbers(page, label);
  };
  const [from, to] = [
    [40, 120],
    [600, 520],
  ];
  const [first, second] = [await read(from), await read(to)];
  return (...place) =>
    place.map(
      (at, axis) =>
        from[axis] + ((at - first[axis]) * (to[axis] - from[axis])) / (second[axis] - first[axis]),
    );
}

/** The red channel of the plan along a row, from a pixel of the page. */
export function redsAt(page, [x, y], count = 1) {
  const read = (canvas, [x, y, count]) => {
    const { data } = canvas
      .getContext('2d')
      .getImageData(x * devicePixelRatio, y * devicePixelRatio, count, 1);
    return [...data].filter((_, at) => at % 4 === 0);
  };
  return page.locator('#plan').evaluate(read, [x, y, count]);
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path());
}

export function importText(page, text) {
  const file = { name: 'notes.json', mimeType: 'application/json', buffer: Buffer.from(text) };
  return page.setInputFiles('.plan-panel [type=file]', file);
}

export function stored(page) {
  return page.evaluate(() => JSON.parse(Object.values(localStorage)[0]).annotations);
}

export async function addPin(page, pixel, text) {
  await press(page, 'Pin');
  await page.mouse.click(...pixel);
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
}
