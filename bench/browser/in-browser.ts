import { launchChromium } from '../../scripts/chromium.js';
import { serveSource } from '../../scripts/source-server.js';
import type { Model } from '../model.js';

/** Calls an export of a module in `bench/browser`, in a page of its own, which can fetch the model. */
export type CallPage = <Result>(
  module: string,
  name: string,
  model: Model | null,
  argument?: unknown,
) => Promise<Result>;

export const SOFTWARE_RENDERED = 'software-rendered by SwiftShader';

/** Runs `work` with one headless browser. */
export async function inBrowser(
  work: (callPage: CallPage) => Promise<void>,
  browserArguments?: string[],
): Promise<void> {
  const server = await serveSource('built');
  const browser = await launchChromium(browserArguments);
  try {
    await work(async (module, name, model, argument) => {
      const page = await browser.newPage();
      for (const array of ['positions', 'indices'] as const) {
        await page.route(`**/model/${array}`, (route) => {
          const { buffer, byteOffset, byteLength } = model![array];
          return route.fulfill({ body: Buffer.from(buffer, byteOffset, byteLength) });
        });
      }
      await page.goto(`${server.url}tests/support/blank.html`);
      const call = `(module) => module.${name}(${JSON.stringify(argument)})`;
      return page
        .evaluate<never>(`import('/bench/browser/${module}.ts').then(${call})`)
        .finally(() => page.close());
    });
  } finally {
    await browser.close();
    await server.close();
  }
}
