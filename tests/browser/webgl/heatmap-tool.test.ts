import { expect, test } from 'vitest';
import { corpusPath, describeWithCorpus } from '../../support/corpus.js';
import {
  canvasPixels,
  canvasPoint,
  chooseTool,
  nextFrames,
  openFiles,
  openText,
  readout,
  readoutNumbers,
  useViewer,
} from '../../support/viewer.js';

const openViewer = useViewer();
const viewport = { width: 800, height: 480 };

const labelsOf = (page) => page.locator('.ticks span').allTextContents();
const ticksOf = async (page) =>
  (await labelsOf(page)).map((label) => Number(label.replace(/^[≤≥] /, '')));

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

  await page.getByLabel('Split').selectOption('Median');
  await expect.poll(() => readout(page, 'Nodes visited')).toContain(`(SAH: ${nodes})`);
  expect((await readoutNumbers(page, 'Nodes visited'))[0]).not.toBe(nodes);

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

  const boxes = await readout(page, 'Boxes');
  await chooseTool(page, 'Overview');
  await chooseTool(page, 'Heatmap');
  expect(await readout(page, 'Boxes')).toBe(boxes);
});

/** A fine grid with long slivers among its triangles, which a median split fails to set apart. */
function unevenMesh() {
  const corners = [];
  for (let cell = 0; cell < 1600; cell++) {
    const [x, y] = [cell % 40, Math.floor(cell / 40)];
    corners.push([x, y, 0], [x + 1, y, 0], [x, y + 1, 0]);
    if (cell % 8 === 0) corners.push([x - 40, y - 40, 1], [x + 40, y + 40, 1], [x, y + 0.01, 1]);
  }
  const faces = Array.from({ length: corners.length / 3 }, (_, face) =>
    [1, 2, 3].map((corner) => 3 * face + corner),
  );
  return [
    ...corners.map((at) => `v ${at.join(' ')}`),
    ...faces.map((at) => `f ${at.join(' ')}`),
  ].join('\n');
}

test('a change of split fits one scale to both, and gives both means however soon it comes', async () => {
  const page = await openViewer({ viewport, deviceScaleFactor: 0.5 });
  await openText(page, 'uneven.obj', unevenMesh());
  await page.keyboard.press('1');
  await chooseTool(page, 'Heatmap');
  await page.getByLabel('Show', { exact: true }).selectOption('Triangles tested');
  const [sah] = await readoutNumbers(page, 'Triangles tested');
  const sahTicks = await ticksOf(page);

  // In one task, so that the first split has had no time to be drawn or surveyed.
  await chooseTool(page, 'Overview');
  await page.getByRole('tab', { name: 'Heatmap' }).evaluate((tab) => {
    tab.click();
    const menus = [...document.querySelectorAll('#tool-body select')];
    const split = menus.find(({ value }) => value === 'SAH');
    split.value = 'Median';
    split.dispatchEvent(new Event('change'));
  });
  await expect.poll(() => readout(page, 'Triangles tested')).toContain(`(SAH: ${sah})`);
  const [median] = await readoutNumbers(page, 'Triangles tested');
  const shared = await ticksOf(page);
  expect(median).toBeGreaterThan(sahTicks[4]);
  expect(shared[4]).toBeGreaterThan(median);
  expect(await labelsOf(page)).toEqual(['0', ...shared.slice(1, 4).map(String), `≥ ${shared[4]}`]);

  await page.getByLabel('Split').selectOption('SAH');
  await expect.poll(() => readout(page, 'Triangles tested')).toBe(`${sah} (Median: ${median})`);
  expect(await ticksOf(page)).toEqual(shared);

  await page.getByLabel('Show', { exact: true }).selectOption('Leaf depth');
  await nextFrames(page);
  expect((await labelsOf(page)).join()).toMatch(/^≤ \d+,\d+,\d+,\d+,≥ \d+$/);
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
