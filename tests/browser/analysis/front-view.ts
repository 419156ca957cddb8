import { readFileSync } from 'node:fs';
import { canvasPixels, canvasPoint, nextFrames, openText } from '../../support/viewer.js';

export const viewport = { width: 880, height: 600 };

/** An OBJ file with an object for each named list of triangles. */
export function objOf(parts) {
  const faceOf = (face) =>
    `${face.map((corner) => `v ${corner.join(' ')}\n`).join('')}f -3 -2 -1\n`;
  return Object.entries(parts)
    .map(([name, faces]) => `o ${name}\n${faces.map(faceOf).join('')}`)
    .join('');
}

/**
 * Opens some parts, seen along z without perspective, and returns ways to point at a world x and y.
 * The middle of the view must be on a part, as the scale is found by picking there.
 */
export async function openFromFront(page, parts) {
  await openText(page, 'parts.obj', objOf(parts));
  for (const key of ['5', '1', 'f']) await page.keyboard.press(key);
  const [middle, aside] = await page.evaluate(() =>
    [0, 0.02].map((at) => window.boxwood.pick(at, at).point),
  );
  const toCanvas = (...place) =>
    place.map((at, axis) => (0.02 * (at - middle[axis])) / (aside[axis] - middle[axis]));
  const toPage = (x, y) => canvasPoint(page, ...toCanvas(x, y));
  return {
    toCanvas,
    toPage,
    hover: async (x, y) => page.mouse.move(...(await toPage(x, y))),
    click: async (x, y) => page.mouse.click(...(await toPage(x, y))),
    colourAt: async (x, y) => (await canvasPixels(page, ...toCanvas(x, y), 1)).slice(0, 3),
  };
}

export const press = (page, name) =>
  page.getByRole('button', { name, exact: true }).first().click();

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await nextFrames(page);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
}

export async function downloadFrom(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}
