import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { launchChromium } from './chromium.js';
import { clashingAssembly } from './samples/clashing-assembly.js';
import { dentedScan } from './samples/dented-scan.js';
import { serveSource } from './source-server.js';

const VIEWPORT = { width: 1360, height: 800 };
const HOUSE_NOTES = fileURLToPath(new URL('samples/house-notes.json', import.meta.url));
const PLATE = fileURLToPath(new URL('../tests/fixtures/plate.stl', import.meta.url));
const SAMPLES = 24;
/** Where to click in the house, for each kind of measurement. */
const MEASUREMENTS: Record<string, number[][]> = {
  Distance: [
    [321, 434],
    [918, 650],
  ],
  Radius: [
    [549, 326],
    [580, 347],
    [607, 326],
  ],
  Angle: [
    [701, 253],
    [522, 206],
    [492, 240],
  ],
  Clearance: [
    [894, 400],
    [913, 464],
  ],
};

async function openSample(page: Page, title: string): Promise<void> {
  await page.getByRole('button', { name: 'Samples' }).click();
  await page.getByRole('button', { name: title }).click();
  await page.locator('.job').waitFor({ state: 'detached' });
}

const press = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();

/** With the outliner out of the way. */
async function openHouse(page: Page): Promise<void> {
  await openSample(page, 'House');
  for (const key of ['l', 'l', 'f']) await page.keyboard.press(key);
}

async function cutAtWaist(page: Page): Promise<void> {
  await press(page, 'Section');
  await press(page, 'Y');
  await page.getByLabel('Position', { exact: true }).fill('1.2');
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
  async section(page) {
    await openHouse(page);
    await cutAtWaist(page);
  },
  async measure(page) {
    await openHouse(page);
    await page.keyboard.press('+');
    await cutAtWaist(page);
    await press(page, 'Measure');
    for (const [kind, clicks] of Object.entries(MEASUREMENTS)) {
      await press(page, kind);
      for (const [x, y] of clicks) await page.mouse.click(x, y);
    }
    await page.locator('.job').waitFor({ state: 'detached' });
  },
  async thickness(page) {
    await openHouse(page);
    await press(page, 'Thickness');
    await page.getByLabel('Threshold', { exact: true }).fill('0.03');
  },
  async deviation(page) {
    await page.setInputFiles('#open-picker', PLATE);
    await page.waitForSelector('#model-name:has-text("plate")');
    await page.selectOption('#unit', 'mm');
    const buffer = Buffer.from(dentedScan(readFileSync(PLATE)));
    await page.setInputFiles('#add-picker', { name: 'scan.xyz', mimeType: 'text/plain', buffer });
    await page.locator('#notices button').click();
    await press(page, 'Deviation');
    await press(page, 'Align');
    await page.locator('.outcome').waitFor();
    await page.getByLabel('Tolerance', { exact: true }).fill('0.1');
    await page.getByLabel('Within, %').fill('99');
    for (const key of ['Escape', 'Escape', 'l', 'l']) await page.keyboard.press(key);
    await page.locator('.results').waitFor();
    await page.locator('#view').focus();
    for (const key of ['ArrowUp', 'ArrowUp']) await page.keyboard.press(key);
    await page.mouse.move(600, 700);
  },
  async clashes(page) {
    const buffer = Buffer.from(clashingAssembly());
    await page.setInputFiles('#open-picker', {
      name: 'assembly.obj',
      mimeType: 'text/plain',
      buffer,
    });
    await page.waitForSelector('#model-name:has-text("assembly")');
    await page.selectOption('#unit', 'mm');
    await press(page, 'Clashes');
    await page.locator('.clash-list button').first().click();
    for (const key of ['-', '-']) await page.keyboard.press(key);
  },
  async health(page) {
    for (const key of ['l', 'l', 'e']) await page.keyboard.press(key);
    await page.locator('.results').waitFor();
  },
  async heatmap(page) {
    await page.keyboard.press('h');
    const level = page.getByRole('textbox', { name: 'Boxes of level' });
    await level.fill('4');
    await level.blur();
    await page.locator('.means dd').first().waitFor();
  },
  async plan(page) {
    await openSample(page, 'House');
    await page.keyboard.press('n');
    await page.setInputFiles('.plan-panel [type=file]', HOUSE_NOTES);
    await page.locator('#notices button').click();
    await page.mouse.click(905, 482);
    await page.waitForSelector('#plan[aria-busy=false]');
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
