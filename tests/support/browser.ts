import { afterAll, beforeAll, inject } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';

/** Gives a test file one browser. Returns a function that opens a page of the project in it. */
export function useBrowser(extraArguments = []) {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium(extraArguments);
  });
  afterAll(() => browser?.close());

  return async function openPage(path = 'tests/support/blank.html', options = {}) {
    const page = await browser.newPage({ viewport: { width: 960, height: 640 }, ...options });
    page.setDefaultTimeout(90_000);
    if (path !== null) await page.goto(inject('serverUrl') + path);
    return page;
  };
}

/** Calls an export of a project module inside the page. Arguments and result are cloned. */
export function callInPage(page, modulePath, name, ...args) {
  // A string, because Vitest would rewrite an import() in a function.
  const load = `import(${JSON.stringify(`/${modulePath}`)}).then((exports) => ({ exports }))`;
  return page
    .evaluateHandle(load)
    .then((handle) =>
      handle.evaluate(({ exports }, [key, list]) => exports[key](...list), [name, args]),
    );
}
