import { execFileSync } from 'node:child_process';
import type { Page } from 'playwright-core';
import { launchChromium } from '../../scripts/chromium.js';
import { serveSource } from '../../scripts/source-server.js';
import type { Opening } from './terrain-page.js';

interface Setup {
  /** Script that runs in the page before the viewer does. */
  prelude?: string;
  chromiumArguments?: string[];
}

/** Runs `work` on the viewer, in a browser of its own, with a small sample open. */
export async function inViewer<Result>(
  { prelude = '', chromiumArguments }: Setup,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const server = await serveSource();
  const browser = await launchChromium(chromiumArguments);
  try {
    const page = await browser.newPage({ viewport: { width: 960, height: 600 } });
    page.setDefaultTimeout(300_000);
    await page.addInitScript(prelude);
    await page.goto(`${server.url}?model=assets/cornell-room.glb`);
    await page.waitForSelector('#model-name:not(:empty)');
    return await work(page);
  } finally {
    await browser.close();
    await server.close();
  }
}

export const openTerrain = (page: Page, triangles: number): Promise<Opening> =>
  page.evaluate(
    `import('/bench/stress/terrain-page.ts').then((it) => it.openTerrain(${triangles}))`,
  );

export const chooseTab = (page: Page, name: string): Promise<void> =>
  page.getByRole('tab', { name, exact: true }).click();

export const drawFrames = (page: Page): Promise<void> =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');

/** A function that gives the resident bytes of all the browser's processes. */
export async function memoryGauge(page: Page): Promise<() => number> {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.map(({ id }) => id).join();
  return () =>
    execFileSync('ps', ['-o', 'rss=', '-p', ids], { encoding: 'utf8' })
      .split('\n')
      .reduce((sum, kilobytes) => sum + 1024 * Number(kilobytes), 0);
}
