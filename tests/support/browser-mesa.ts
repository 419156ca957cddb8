import { afterAll, beforeAll, describe, inject } from 'vitest';
import { findOnPath } from '../../scripts/find-on-path.js';
import { startDisplay } from '../../scripts/mesa-browsers/display.js';
import { firefox } from '../../scripts/mesa-browsers/firefox.js';
import { webkit } from '../../scripts/mesa-browsers/webkit.js';

/**
 * `describe`, once for Firefox and once for WebKit. `body` gets a page, which is there once its
 * tests run. A browser that is not installed is reported as skipped, or fails the run if
 * `REQUIRE_ALL_BROWSERS` is set.
 */
export function describeInMesaBrowsers(body) {
  for (const browser of [firefox, webkit]) {
    const program = browser.find();
    const missing = [!program && browser.debianPackage, !findOnPath('Xvfb') && 'xvfb'].filter(
      Boolean,
    );
    if (missing.length === 0) {
      describe(browser.name, () => body(usePage(browser, program)));
      continue;
    }
    const reason = `needs the Debian packages: ${missing.join(', ')}`;
    if (process.env.REQUIRE_ALL_BROWSERS) throw new Error(`Testing in ${browser.name} ${reason}`);
    console.warn(`Skipping the tests in ${browser.name}, which ${reason}`);
    describe(browser.name, (test) => test.skip(reason, () => {}));
  }
}

function usePage(browser, program) {
  const page = {
    /** Calls a function inside the page. Its arguments and its result must be JSON. */
    call: (action, ...args) => page.evaluate(`(${action})(...${JSON.stringify(args)})`),
    /** Calls an export of a project module, in a page that the source server has served. */
    callModule: (path, name, ...args) =>
      page.evaluate(
        `import('/${path}').then(({ ${name} }) => ${name}(...${JSON.stringify(args)}))`,
      ),
    gotoBlank: () => page.goto(`${inject('serverUrl')}tests/support/blank.html`),
  };
  let display;
  beforeAll(async () => {
    display = await startDisplay();
    Object.assign(page, await browser.launch(program, display.environment));
  });
  afterAll(async () => {
    try {
      await page.close?.();
    } finally {
      await display?.close();
    }
  });
  return page;
}
