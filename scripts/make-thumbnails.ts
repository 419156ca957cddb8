// Retakes the pictures of examples/index.html. Name examples as arguments to retake only those.

import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { launchChromium, WEBGPU_ARGUMENTS } from './chromium.js';
import { serveSource } from './source-server.js';

const VIEWPORT = { width: 640, height: 400 };

/** Presses at the first point and moves through the others. The button stays down. */
async function drag(page: Page, [[x, y], ...rest]: number[][]): Promise<void> {
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const [x, y] of rest) await page.mouse.move(x, y);
}

/** Points on a circle, from one angle to another. */
const arc = (x: number, y: number, radius: number, from: number, to: number): number[][] =>
  Array.from({ length: 16 }, (_, at) => {
    const angle = from + ((to - from) * at) / 15;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

/** What to do in each example before its picture is taken. */
const POSES: Record<string, (page: Page) => Promise<unknown>> = {
  capsule: (page) => page.getByText('On the ground').waitFor({ state: 'attached' }),
  async sculpt(page) {
    for (const x of [280, 360]) await page.mouse.click(x, 160, { clickCount: 8 });
    await page.keyboard.down('Shift');
    await drag(page, arc(320, 195, 65, 0.5, 2.6));
  },
  lasso: (page) => drag(page, arc(365, 170, 90, 0, 5.6)),
  'distance-field': async () => {},
  picking: (page) => page.mouse.move(320, 180),
  shadows: async () => {},
  webgpu: async () => {},
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(POSES);
const server = await serveSource();
const browser = await launchChromium(WEBGPU_ARGUMENTS);
try {
  for (const name of names) {
    const page = await browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => console.error(name, error));
    await page.goto(`${server.url}examples/${name}.html`);
    await page.addStyleTag({ content: 'p, .pad { display: none !important }' });
    await page.locator('[data-ready]').waitFor();
    await POSES[name](page);
    const path = fileURLToPath(new URL(`../examples/thumbnails/${name}.jpg`, import.meta.url));
    await page.screenshot({ path, quality: 80 });
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
