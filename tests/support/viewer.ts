import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { afterEach, expect, inject } from 'vitest';
import { useBrowser } from './browser.js';

/**
 * Gives a test file a function that opens the viewer and waits for its first model. After each
 * test its pages are closed, and an uncaught error in one of them fails the test.
 */
export function useViewer() {
  const openPage = useBrowser();
  const pages = [];
  const errors = [];
  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.close()));
    expect(errors.splice(0)).toEqual([]);
  });

  /** `model` is a URL, or null for the default sample. `prepare(page)` runs before the page loads. */
  return async function openViewer({
    model = 'assets/cornell-room.glb',
    prepare,
    ...options
  } = {}) {
    const page = await openPage(null, options);
    pages.push(page);
    page.on('pageerror', (error) => errors.push(error.stack));
    await prepare?.(page);
    await page.goto(inject('viewerUrl') + (model ? `?model=${encodeURIComponent(model)}` : ''));
    await page.waitForSelector('#model-name:not(:empty), [role=alert]:not(:empty)');
    return page;
  };
}

/** Opens files on disk through `window.boxwood.open`. */
export function openFiles(page, paths) {
  const files = paths.map((path) => [basename(path), readFileSync(path, 'base64')]);
  return page.evaluate((files) => {
    const decode = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return window.boxwood.open(files.map(([name, base64]) => new File([decode(base64)], name)));
  }, files);
}

export function openText(page, name, text) {
  return page.evaluate(
    ([name, text]) => window.boxwood.open([new File([text], name)]),
    [name, text],
  );
}

/** Clicks a tab, or a tool of the Inspect tab. */
export async function chooseTool(page, name) {
  const tab = page.getByRole('tab', { name, exact: true });
  if (await tab.count()) return tab.click();
  await page.getByRole('tab', { name: 'Inspect' }).click();
  await page.locator('#tool-bar').getByRole('button', { name, exact: true }).click();
}

/** The text beside a label in the tool's panel. */
export function readout(page, label) {
  return page.locator(`.readout dt:text-is("${label}") + dd`).first().textContent();
}

export async function readoutNumbers(page, label) {
  const text = (await readout(page, label)).replace(/,(?=\d)/g, '');
  return text.match(/-?\d[\d.]*(e[-+]?\d+)?/g).map(Number);
}

/** The page coordinates, for the mouse, of a place in -1..1 across the canvas. */
export async function canvasPoint(page, x, y) {
  const box = await page.locator('#view').boundingBox();
  return [box.x + ((1 + x) * box.width) / 2, box.y + ((1 - y) * box.height) / 2];
}

export function nextFrames(page, count = 2) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** What the user sees in a square around a place on the canvas, as RGBA bytes. */
export async function canvasPixels(page, x = 0, y = 0, side = 64) {
  const [left, top] = (await canvasPoint(page, x, y)).map((at) => Math.round(at - side / 2));
  await nextFrames(page);
  const png = await page.screenshot({ clip: { x: left, y: top, width: side, height: side } });
  return page.evaluate(async (base64) => {
    const blob = await (await fetch(`data:image/png;base64,${base64}`)).blob();
    const image = await createImageBitmap(blob);
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    return [...pen.getImageData(0, 0, image.width, image.height).data];
  }, png.toString('base64'));
}
