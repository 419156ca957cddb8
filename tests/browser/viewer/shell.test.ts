import { expect, inject, test } from 'vitest';
import { canvasPoint, nextFrames, openText, readout, useViewer } from '../../support/viewer.js';
import { cube, makeTerrain } from './models.js';
import { pick } from './picking.js';

const openViewer = useViewer();
const title = (page) => page.locator('#model-name').textContent();

function countDraws() {
  const { drawElements } = WebGL2RenderingContext.prototype;
  window.draws = 0;
  WebGL2RenderingContext.prototype.drawElements = function (...list) {
    window.draws++;
    drawElements.apply(this, list);
  };
}

test('starts with a sample, asks no other host, and draws only after a change', async () => {
  const requests = [];
  const page = await openViewer({
    model: null,
    async prepare(page) {
      page.on('request', (request) => requests.push(request.url()));
      await page.addInitScript(countDraws);
    },
  });
  expect(await title(page)).toMatch(/^still-life/);
  expect(await pick(page, 0, 0)).not.toBeNull();
  const isOwn = (url) => url.replace(/^blob:/, '').startsWith(inject('viewerUrl'));
  expect(requests.filter((url) => !isOwn(url) && !url.startsWith('data:'))).toEqual([]);

  const draws = async () => nextFrames(page, 5).then(() => page.evaluate(() => window.draws));
  const atRest = await draws();
  await page.mouse.move(...(await canvasPoint(page, 0, 0)));
  expect(await draws()).toBe(atRest);
  await page.mouse.wheel(0, -200);
  await expect.poll(draws).toBeGreaterThan(atRest);
});

test('opens from the menu, the button and a drop, and survives a bad file', async () => {
  const page = await openViewer();
  await page.getByRole('button', { name: 'Samples' }).click();
  await page.getByRole('button', { name: 'House' }).click();
  await expect.poll(() => title(page)).toBe('house.glb');
  expect(await readout(page, 'Size')).toBe('13.2 × 2.85 × 9.8 m');

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  const buffer = Buffer.from(`mtllib gone.mtl\nusemtl Paint\n${cube('Box')}`);
  await (await chooser).setFiles({ name: 'chosen.obj', mimeType: 'model/obj', buffer });
  await expect.poll(() => title(page)).toBe('chosen.obj');
  expect(await page.locator('#notices').textContent()).toContain('gone.mtl');

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], '<b>dropped.obj'));
    return transfer;
  }, cube('Box'));
  await page.dispatchEvent('#view', 'dragover', { dataTransfer });
  expect(await page.getByText('Drop to open').isVisible()).toBe(true);
  await page.dispatchEvent('#drop-overlay', 'drop', { dataTransfer });
  await expect.poll(() => title(page)).toBe('<b>dropped.obj');
  expect(await page.locator('#notices').textContent()).toBe('');

  const message = await page.evaluate(() =>
    window.boxwood.open([new File(['v 0 0 0\nf 1 2 9\n'], 'bad.obj')]).catch((e) => e.message),
  );
  expect(message).toContain('bad.obj');
  expect(await page.getByRole('alert').textContent()).toBe(message);
  expect(await title(page)).toBe('<b>dropped.obj');
  expect(await pick(page, 0, 0)).not.toBeNull();
});

test('stays responsive while a million triangles load, and the load can be stopped', async () => {
  const page = await openViewer();
  await page.route('**/endless.obj', () => {});
  const download = page.evaluate(() => window.boxwood.open('endless.obj').catch((e) => e.name));
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect(await download).toBe('AbortError');

  await page.evaluate(makeTerrain);
  const outcomes = await page.evaluate(async (small) => {
    const openTerrain = () => window.boxwood.open([window.terrain]).catch((error) => error.name);
    const cancelled = openTerrain();
    const isUnderWay = () => document.querySelector('.job progress').value > 0;
    while (!isUnderWay()) await new Promise((resolve) => setTimeout(resolve));
    document.querySelector('.job button').click();
    await cancelled;
    const overtaken = openTerrain();
    const second = await window.boxwood.open([new File([small], 'second.obj')]);
    return [await cancelled, await overtaken, second.triangles];
  }, cube('Box'));
  expect(outcomes).toEqual(['AbortError', 'AbortError', 12]);
  expect(await title(page)).toBe('second.obj');
  expect(await page.locator('[role=alert]').textContent()).toBe('');

  const { triangles, progressSeen, hit } = await page.evaluate(async () => {
    const seen = new Set();
    const timer = setInterval(() => seen.add(document.querySelector('.job progress').value));
    const { triangles } = await window.boxwood.open([window.terrain]);
    clearInterval(timer);
    const hit = window.boxwood.pick(0, 0);
    // Hidden before its first frame, which is slow in software.
    document.querySelector('[role=treeitem] .eye').click();
    return { triangles, progressSeen: seen.size, hit };
  });
  expect(triangles).toBe(1_000_000);
  expect(progressSeen).toBeGreaterThan(5);
  expect(hit).not.toBeNull();
});

test.each([
  { width: 360, height: 700 },
  { width: 667, height: 340 },
])('fits a phone of $width by $height, where a tap picks', async (viewport) => {
  const page = await openViewer({ viewport, hasTouch: true, isMobile: true });
  const outside = await page
    .locator(':is(header, #view-bar, #tool-bar) :is(button, select)')
    .evaluateAll((controls) =>
      controls
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          const { x, y, width, height } = control.getBoundingClientRect();
          const top = document.elementFromPoint(x + width / 2, y + height / 2);
          return x < 0 || x + width > innerWidth || !control.contains(top);
        })
        .map((control) => control.outerHTML),
    );
  expect(outside).toEqual([]);
  expect((await page.locator('#view').boundingBox()).height).toBeGreaterThan(280);
  await page.getByRole('button', { name: 'Pick' }).tap();
  await page.touchscreen.tap(...(await canvasPoint(page, 0, 0)));
  expect(await readout(page, 'Node')).toBe('Tall block');
});

test('says so without WebGL2', async () => {
  const prepare = (page) =>
    page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const page = await openViewer({ prepare });
  expect(await page.getByRole('alert').textContent()).toContain('WebGL2');
  await expect(openText(page, 'cube.obj', cube('Box'))).rejects.toThrow('WebGL2');
});
