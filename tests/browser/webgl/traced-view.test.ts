import { expect, test } from 'vitest';
import { canvasPixels, chooseTool, useViewer } from '../../support/viewer.js';

const openViewer = useViewer();
const small = { viewport: { width: 800, height: 480 }, deviceScaleFactor: 0.25 };
const TOOLS = ['Heatmap', 'Path trace'];
const DRIVER_LOG = /could not compile a shader: .*undeclaredName/s;

/** Runs in the page. Notes for how many frames "Compiling…" had shown when a tracer first linked. */
function watchFirstLink() {
  let frames = 0;
  const count = () => {
    frames = document.body.innerText.includes('Compiling…') ? frames + 1 : 0;
    requestAnimationFrame(count);
  };
  count();
  const { prototype } = WebGL2RenderingContext;
  const { shaderSource } = prototype;
  prototype.shaderSource = function (shader, source) {
    if (source.includes('bvhTrace')) window.framesBeforeCompiling ??= frames;
    shaderSource.call(this, shader, source);
  };
}

/** Runs in the page. Spoils each shader that has `word` in it. */
function spoilShaders(word) {
  const { prototype } = WebGL2RenderingContext;
  const { shaderSource } = prototype;
  prototype.shaderSource = function (shader, source) {
    const fault = source.includes(word) ? 'float spoiled() { return undeclaredName; }' : '';
    shaderSource.call(this, shader, `${source}\n${fault}`);
  };
}

test.each(TOOLS)('%s says "Compiling…" before it starts to, and until it is done', async (tool) => {
  const page = await openViewer(small);
  await page.evaluate(watchFirstLink);
  await chooseTool(page, tool);
  await page.waitForFunction(() => 'framesBeforeCompiling' in window);
  // The first of them has then been painted.
  expect(await page.evaluate(() => window.framesBeforeCompiling)).toBeGreaterThanOrEqual(2);
  await page.getByText('Compiling…').waitFor({ state: 'detached' });
  expect(await page.getByRole('alert').allTextContents()).not.toContainEqual(
    expect.stringMatching(/./),
  );
});

test.each(TOOLS)("%s shows the driver's log and the raster view if it fails", async (tool) => {
  const page = await openViewer({ viewport: small.viewport });
  const raster = await canvasPixels(page, 0, -0.5, 16);
  await page.evaluate(spoilShaders, 'bvhTrace');
  await chooseTool(page, tool);
  await expect.poll(() => page.getByRole('alert').textContent()).toMatch(DRIVER_LOG);
  expect(await page.getByText('Compiling…').count()).toBe(0);
  expect(await canvasPixels(page, 0, -0.5, 16)).toEqual(raster);
  const rendered = page.evaluate(() => window.boxwood.render({ width: 2, height: 2, samples: 1 }));
  await expect(rendered).rejects.toThrow(DRIVER_LOG);

  await chooseTool(page, 'Overview');
  expect(await page.locator('[role=alert]').textContent()).toBe('');
});

test("the raster view shows the driver's log if one of three.js's materials fails", async () => {
  const page = await openViewer(small);
  await page.evaluate(spoilShaders, 'MeshNormalMaterial');
  await page.getByText('Normals', { exact: true }).click();
  await expect.poll(() => page.locator('[role=alert]').textContent()).toMatch(DRIVER_LOG);
});
