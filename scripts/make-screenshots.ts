import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { launchChromium } from './chromium.js';
import { serveSource } from './source-server.js';

const VIEWPORT = { width: 1360, height: 800 };
const SAMPLES = 24;

async function openSample(page: Page, title: string): Promise<void> {
  await page.getByRole('button', { name: 'Samples' }).click();
  await page.getByRole('button', { name: title }).click();
  await page.locator('.job').waitFor({ state: 'detached' });
}

/** How to stage each picture of docs/images, from a page with the first sample open. */
const SHOTS: Record<string, (page: Page) => Promise<void>> = {
  async viewer(page) {
    await page.keyboard.press('t');
    const target = page.getByLabel('Target samples');
    await target.fill(String(SAMPLES));
    await target.blur();
    await page.waitForFunction(() => document.querySelector('progress')?.position === 1);
  },
  async 'viewer-pick'(page) {
    await openSample(page, 'House');
    await page.keyboard.press('p');
    await page.mouse.click(862, 498);
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHOTS);
const server = await serveSource();
const browser = await launchChromium();
try {
  for (const name of wanted) {
    const page = await browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(1_800_000);
    await page.goto(server.url);
    await page.waitForSelector('#model-name:not(:empty)');
    await SHOTS[name](page);
    const path = fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url));
    await page.screenshot({ path });
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
