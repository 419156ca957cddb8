import { expect, test } from 'vitest';
import { corpusPath, describeWithCorpus } from '../../support/corpus.js';
import {
  canvasPixels,
  canvasPoint,
  chooseTool,
  openFiles,
  readout,
  readoutNumbers,
  useViewer,
} from '../../support/viewer.js';

const openViewer = useViewer();
const viewport = { width: 800, height: 480 };

const ticksOf = async (page) => (await page.locator('.ticks span').allTextContents()).map(Number);

/** Whether every pixel has a hue of viridis, which has no grey, orange or red. */
function isViridis(pixels) {
  return pixels.every((_, at) => {
    const [red, green, blue] = pixels.slice(at - (at % 4));
    return (
      Math.max(red, green, blue) - Math.min(red, green, blue) > 30 &&
      red < 1.2 * Math.max(green, blue)
    );
  });
}

test('shows the three counts with a legend, a level of boxes, and two splits', async () => {
  const page = await openViewer({ viewport });
  const look = () => canvasPixels(page, 0, 0, 48);
  expect(isViridis(await look())).toBe(false);
  await chooseTool(page, 'Heatmap');
  const [nodes] = await readoutNumbers(page, 'Nodes visited');
  expect(nodes).toBeGreaterThan(2);

  const pictures = new Set();
  for (const metric of ['Triangles tested', 'Leaf depth', 'Nodes visited']) {
    await page.getByLabel('Show', { exact: true }).selectOption(metric);
    const pixels = await look();
    pictures.add(String(pixels));
    expect(isViridis(pixels)).toBe(true);
    expect(await page.locator('figcaption').textContent()).toBe(metric);
    const [ticks, [mean]] = [await ticksOf(page), await readoutNumbers(page, metric)];
    expect(ticks.every(Number.isInteger)).toBe(true);
    expect(mean).toBeGreaterThan(ticks[0]);
    expect(mean).toBeLessThan(ticks[4]);
  }
  expect(pictures.size).toBe(3);

  const scale = await ticksOf(page);
  await page.getByLabel('Split').selectOption('Median');
  await expect.poll(() => readout(page, 'Nodes visited')).toContain(`(SAH: ${nodes})`);
  expect((await readoutNumbers(page, 'Nodes visited'))[0]).not.toBe(nodes);
  expect(await ticksOf(page)).toEqual(scale);

  const withoutBoxes = await canvasPixels(page, 0, 0, 160);
  const slider = page
    .locator('.lil-controller', { hasText: 'Boxes of level' })
    .locator('.lil-slider');
  await slider.click();
  expect((await readoutNumbers(page, 'Boxes'))[0]).toBeGreaterThan(4);
  expect(await canvasPixels(page, 0, 0, 160)).not.toEqual(withoutBoxes);

  // From another place the comparison no longer holds.
  await page.mouse.move(...(await canvasPoint(page, 0, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await canvasPoint(page, 0.1, 0)), { steps: 2 });
  await page.mouse.up();
  await expect.poll(() => readout(page, 'Nodes visited')).not.toContain('SAH');
});

async function readoutBytes(page, label) {
  const [amount, unit] = (await readout(page, label)).split(/\s/);
  return amount * { B: 1, kB: 1e3, MB: 1e6, GB: 1e9 }[unit];
}

/** A small picture, and the size of the textures of trees and vertices that were made for it. */
async function renderAndWeigh() {
  const gl = document.querySelector('#view').getContext('webgl2');
  const allocate = gl.texStorage2D;
  let textureBytes = 0;
  gl.texStorage2D = (target, levels, format, width, height) => {
    if (format === gl.RGBA32UI) textureBytes += 16 * width * height;
    allocate.call(gl, target, levels, format, width, height);
  };
  const pixels = await window.boxwood.render({ width: 16, height: 12, samples: 2 });
  delete gl.texStorage2D;
  return { pixels: [...pixels], textureBytes };
}

describeWithCorpus('real models', () => {
  test('are traced as a heatmap and by the path tracer, in under 50 MB of trees and geometry', async () => {
    const page = await openViewer({ viewport: { width: 320, height: 240 } });
    const instancing = 'gltf/24_gpu_instancing/24_gpu_instancing';
    for (const files of [
      ['bench/stanford-bunny.obj'],
      ['bench/2CylinderEngine.glb'],
      [`${instancing}.gltf`, `${instancing}.bin`],
    ]) {
      await page.keyboard.press('i');
      await openFiles(
        page,
        files.map((file) => corpusPath(`meshes/${file}`)),
      );
      const modelBytes =
        (await readoutBytes(page, 'Tree memory')) + (await readoutBytes(page, 'Mesh memory'));
      await page.keyboard.press('h');
      expect((await readoutNumbers(page, 'Triangles tested'))[0], files[0]).toBeGreaterThan(1);
      const { pixels, textureBytes } = await page.evaluate(renderAndWeigh);
      expect(textureBytes).toBeGreaterThan(0);
      // Each texture is held twice: on the GPU, and as the array that it came from.
      expect(modelBytes + 2 * textureBytes, files[0]).toBeLessThan(50e6);
      expect(pixels.every(Number.isFinite)).toBe(true);
      expect(Math.max(...pixels.filter((_, at) => at % 4 === 0)), files[0]).toBeGreaterThan(0.35);
      expect(await page.getByRole('alert').allTextContents()).not.toContainEqual(
        expect.stringMatching(/./),
      );
    }
  });
});
