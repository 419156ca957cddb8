// Each failure must show a message and leave a page that works.

import type { Page } from 'playwright-core';
import { chooseTab, inViewer, openTerrain } from './in-viewer.js';
import type { Finding } from './trial.js';

async function outcome(page: Page, where: string, cause: RegExp): Promise<Finding[]> {
  const message = (await page.locator(where).filter({ hasText: /\w/ }).innerText()).trim();
  await chooseTab(page, 'Inspect');
  const isUsable = await page.evaluate<boolean>('window.boxwood.pick(0, 0) !== null');
  const { isPicked } = await openTerrain(page, 1000);
  return [
    { text: `the page says "${message}"`, holds: cause.test(message) },
    { text: 'the open model can be picked, and another opened', holds: isUsable && isPicked },
  ];
}

const ALERT = '[role=alert]';

const KILL_WORKER_WHILE_BUILDING = `
  window.Worker = class extends Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener('message', ({ data }) => {
        if (!window.killsNext || !/build/i.test(data?.stage)) return;
        window.killsNext = false;
        this.terminate();
      });
    }
  };`;

export const workerKilled = (): Promise<Finding[]> =>
  inViewer({ prelude: KILL_WORKER_WHILE_BUILDING }, async (page) => {
    await page.evaluate('window.killsNext = true');
    await openTerrain(page, 2e6).catch(() => {});
    return outcome(page, ALERT, /worker stopped/);
  });

/** WebAssembly gets 32 MB, and the build needs more. */
export const memoryRunsOut = (): Promise<Finding[]> =>
  inViewer({ chromiumArguments: ['--js-flags=--wasm-max-mem-pages=512'] }, async (page) => {
    await openTerrain(page, 2e6).catch(() => {});
    return outcome(page, ALERT, /memory/);
  });

const SHRINK_TEXTURES = `
  const gl = WebGL2RenderingContext.prototype;
  const { getParameter } = gl;
  gl.getParameter = function (name) {
    return name === gl.MAX_TEXTURE_SIZE ? 1024 : getParameter.call(this, name);
  };`;

export const texturesTooSmall = (): Promise<Finding[]> =>
  inViewer({ prelude: SHRINK_TEXTURES }, async (page) => {
    await openTerrain(page, 1e6);
    await chooseTab(page, 'Heatmap');
    return outcome(page, ALERT, /too large for this GPU/);
  });

export const contextLost = (): Promise<Finding[]> =>
  inViewer({}, async (page) => {
    const samples = page.locator('.readout dt:text-is("Samples") + dd');
    const gl = "document.querySelector('#view').getContext('webgl2')";
    await chooseTab(page, 'Path trace');
    await samples.filter({ hasText: /^[1-9]/ }).waitFor();
    await page.evaluate(`(window.reset = ${gl}.getExtension('WEBGL_lose_context')).loseContext()`);
    await page.locator('#notices').filter({ hasText: /\w/ }).waitFor();
    const notice = (await page.locator('#notices').innerText()).trim();
    await page.evaluate('reset.restoreContext()');
    await page.waitForFunction(`!${gl}.isContextLost()`);

    const light = await page.evaluate<number>(`window.boxwood
      .render({ width: 16, height: 16, samples: 2 })
      .then((pixels) => Math.max(...pixels.filter((_, at) => at % 4 < 3)))`);
    return [
      { text: `the page says "${notice}"`, holds: /graphics device/.test(notice) },
      { text: 'once the context is back, the path tracer makes a picture', holds: light > 0 },
    ];
  });
