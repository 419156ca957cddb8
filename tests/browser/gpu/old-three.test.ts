import { expect, onTestFinished, test } from 'vitest';
import { serveSource } from '../../../scripts/source-server.js';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();

async function callBeside(three, module, name) {
  const server = await serveSource(undefined, three);
  onTestFinished(() => server.close());
  const page = await openPage(null);
  await page.goto(`${server.url}tests/support/blank.html`);
  return callInPage(page, `tests/browser/gpu/${module}.ts`, name);
}

test("on r159, a user's material queries a tree, and the rest says which version it needs", async () => {
  expect(await callBeside('three-r159', 'old-three-page', 'useWebGl')).toEqual({
    distances: [2, 1.5].map((distance) => expect.closeTo(distance, 5)),
    errors: ['GpuQueries', 'TraversalHeatmap', 'PathTracer'].map(
      (name) => `${name} needs three.js r177 or later, and this is r159`,
    ),
  });
});

test('on r169, /webgpu loads, and says which version it needs', async () => {
  await expect(callBeside('three-middle', 'old-webgpu-page', 'useWebGpu')).rejects.toThrow(
    /webgpu needs three\.js r\d+ or later, and this is r169/,
  );
});
