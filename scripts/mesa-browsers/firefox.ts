import puppeteer from 'puppeteer-core';
import { findOnPath } from '../find-on-path.js';
import {
  COMMAND_MILLISECONDS,
  WINDOW_SIZE,
  type BrowserPage,
  type MesaBrowser,
} from './browser.js';

async function launch(program: string, environment: NodeJS.ProcessEnv): Promise<BrowserPage> {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: program,
    headless: false,
    env: environment,
    args: ['--width', String(WINDOW_SIZE.width), '--height', String(WINDOW_SIZE.height)],
    defaultViewport: null,
    timeout: COMMAND_MILLISECONDS,
    protocolTimeout: COMMAND_MILLISECONDS,
    // Firefox refuses WebGL to a software renderer otherwise.
    extraPrefsFirefox: { 'webgl.force-enabled': true },
  });
  const [page] = await browser.pages();
  return {
    goto: async (url) => void (await page.goto(url, { timeout: COMMAND_MILLISECONDS })),
    evaluate: (expression) => page.evaluate(expression),
    type: (text) => page.keyboard.type(text),
    click: (x, y) => page.mouse.click(x, y),
    screenshot: () => page.screenshot({ encoding: 'base64', captureBeyondViewport: false }),
    close: () => browser.close(),
  };
}

/** Playwright drives only a Firefox of its own making, so Puppeteer drives this one. */
export const firefox: MesaBrowser = {
  name: 'Firefox',
  debianPackage: 'firefox-esr',
  find: () => findOnPath('firefox-esr', 'firefox'),
  launch,
};
