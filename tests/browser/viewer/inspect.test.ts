import { expect, test } from 'vitest';
import {
  canvasPixels,
  canvasPoint,
  chooseTool,
  openText,
  readout,
  readoutNumbers,
  useViewer,
} from '../../support/viewer.js';
import { cube } from './models.js';
import { near, pick } from './picking.js';

const openViewer = useViewer();

/** The cube, seen from the front. */
async function openCube() {
  const page = await openViewer();
  const figures = await openText(page, 'cube.obj', cube('Box'));
  expect(figures).toEqual({ triangles: 12, area: 24, min: [-1, -1, -1], max: [1, 1, 1] });
  await page.keyboard.press('1');
  return page;
}

test('Overview gives the figures and three shadings', async () => {
  const page = await openCube();
  await page.getByLabel('Unit').selectOption('mm');
  expect(await readout(page, 'Triangles')).toBe('12');
  expect(await readout(page, 'Vertices as drawn')).toBe('8');
  expect(await readout(page, 'Size')).toBe('2 × 2 × 2 mm');
  expect(await readout(page, 'Area')).toBe('24 mm²');
  for (const label of ['Tree depth', 'SAH cost', 'Tree memory']) {
    expect((await readoutNumbers(page, label))[0], label).toBeGreaterThan(0);
  }

  const look = async (shading) => {
    await page.getByRole('radio', { name: shading }).click();
    return canvasPixels(page, 0, 0, 16);
  };
  // A normal towards the camera is (0.5, 0.5, 1).
  expect((await look('Normals')).slice(0, 3)).toEqual(near([127.5, 127.5, 255], -0.5));
  const [wireframe, shaded] = [await look('Wireframe'), await look('Shaded')];
  const range = (pixels) => Math.max(...reds(pixels)) - Math.min(...reds(pixels));
  const reds = (pixels) => pixels.filter((_, at) => at % 4 === 0);
  // Only the wireframe shows the diagonal across the face.
  expect(range(wireframe)).toBeGreaterThan(15);
  expect(range(shaded)).toBeLessThan(5);
});

test('Pick highlights, pins and sets the orbit centre, and a drag pins nothing', async () => {
  const page = await openCube();
  await chooseTool(page, 'Pick');
  const place = await canvasPoint(page, 0.1, -0.2);
  const plain = await canvasPixels(page, 0.1, -0.2, 4);
  await page.mouse.move(...place);
  expect(await canvasPixels(page, 0.1, -0.2, 4)).not.toEqual(plain);

  await page.mouse.click(...place);
  const { id, point } = await pick(page, 0.1, -0.2);
  expect(point[0]).toBeGreaterThan(0);
  expect(point[1]).toBeLessThan(0);
  expect(await readout(page, 'Triangle id')).toBe(String(id));
  expect(await readoutNumbers(page, 'Point')).toEqual(near([point[0], point[1], 1]));
  expect(await readout(page, 'Normal')).toBe('0, 0, 1');
  expect(await readout(page, 'Face in file')).toBe('0');
  // Below the diagonal, the corners are (-1, -1), (1, -1) and (1, 1).
  const [x, y] = point;
  const weights = [(1 - x) / 2, (x - y) / 2, (1 + y) / 2];
  const shown = await readoutNumbers(page, 'Barycentrics');
  expect(shown.toSorted()).toEqual(near(weights.toSorted(), 2));
  expect((await readoutNumbers(page, 'Nodes tested'))[0]).toBeGreaterThan(0);
  expect((await readoutNumbers(page, 'Triangles tested'))[0]).toBeGreaterThan(0);

  await page.mouse.dblclick(...place);
  await page.mouse.down();
  await page.mouse.move(place[0] - 60, place[1] + 20, { steps: 2 });
  await page.mouse.up();
  const [middle, aside] = await page.evaluate(() => [0, 0.1].map((x) => window.boxwood.pick(x, 0)));
  expect(middle.point).toEqual(near(point));
  expect(aside.point[1]).not.toBeCloseTo(point[1], 3);
  expect(await readoutNumbers(page, 'Point')).toEqual(near(point));
});

test('Probe follows typed coordinates and a drag of its gizmo', async () => {
  const page = await openCube();
  await chooseTool(page, 'Probe');
  const fields = ['X', 'Y', 'Z'].map((name) => page.getByRole('spinbutton', { name }));
  const type = async (...values) => {
    for (const [axis, value] of values.entries()) await fields[axis].fill(String(value));
  };
  await type(4, 0.25, 5);
  expect(await readout(page, 'Distance')).toBe('5');
  expect(await readout(page, 'Closest point')).toBe('1, 0.25, 1');
  await fields[0].fill('');
  expect(await readout(page, 'Distance')).toBe('5');

  await type(0, 0, 1.5);
  const [left, top] = await canvasPoint(page, 0, 0);
  await page.mouse.move(left + 40, top);
  await page.mouse.down();
  await page.mouse.move(left + 140, top + 30, { steps: 2 });
  // Still dragging: the readout is live.
  const [x, y, z] = await Promise.all(
    fields.map(async (field) => Number(await field.inputValue())),
  );
  expect(x).toBeGreaterThan(0.1);
  expect([y, z]).toEqual([0, 1.5]);
  expect(await readoutNumbers(page, 'Closest point')).toEqual(near([x, 0, 1]));
  await page.mouse.up();
  expect(await readout(page, 'Distance')).toBe('0.5');
  expect((await pick(page)).point).toEqual(near([0, 0, 1]));
});

test('Cross-check loads the peer on demand and finds the three paths in agreement', async () => {
  const requests = [];
  const prepare = (page) => page.on('request', (request) => requests.push(request.url()));
  const page = await openViewer({ prepare });
  const hasPeer = async () => {
    const scripts = requests.filter((url) => url.endsWith('.js'));
    const texts = await Promise.all(scripts.map(async (url) => (await fetch(url)).text()));
    // Boxwood has a MeshBVH too, so the peer is known by one of its messages.
    return texts.some((text) => text.includes('BVH: Invalid build strategy'));
  };
  expect(await hasPeer()).toBe(false);
  await page.getByRole('button', { name: 'Cross-check' }).click();
  await page.locator('.report').waitFor();
  expect(await hasPeer()).toBe(true);

  const cells = (kind, column) =>
    page.locator(`.report .${kind} tr:has(td) > :nth-child(${column})`).allTextContents();
  expect(await cells('rays', 1)).toEqual(['Boxwood CPU', 'Boxwood shader', 'three-mesh-bvh']);
  expect(await cells('rays', 2)).toEqual(['10,000', '10,000', '10,000']);
  expect(await cells('points', 2)).toEqual(['2,000', '2,000', '2,000']);
  expect(await cells('points', 3)).toEqual(Array(3).fill(expect.stringMatching(/^[1-9].*\/s$/)));
});
