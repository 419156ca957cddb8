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
import { dataUri, floats, gltfOf, png } from '../files/sample-files.js';
import { cube, triangleScene } from './models.js';
import { near, pick } from './picking.js';

const openViewer = useViewer();
const button = (page, name) => page.getByRole('button', { name, exact: true });
const clickMiddle = async (page) => page.mouse.click(...(await canvasPoint(page, 0, 0)));

test('the outliner hides, isolates and frames, and a second model can be added and moved', async () => {
  const page = await openViewer();
  const parts = cube('Front <i>', [0, 0, 3]) + cube('Back') + cube('Aside', [0, 9, 0]);
  await openText(page, 'parts.obj', parts + cube('Below', [0, -9, 0]));
  await page.keyboard.press('1');
  await button(page, 'Outliner').click();
  const rows = page.getByRole('treeitem');
  expect(await rows.locator('.name').allTextContents()).toEqual([
    'parts.obj',
    'Front <i>',
    'Back',
    'Aside',
    'Below',
  ]);
  expect((await pick(page)).point).toEqual(near([0, 0, 4]));
  await button(page, 'Hide Front <i>').click();
  expect((await pick(page)).point).toEqual(near([0, 0, 1]));

  await page.getByRole('treeitem', { name: 'Aside' }).dblclick();
  expect((await pick(page)).point).toEqual(near([0, 9, 1]));
  await page.keyboard.press('ArrowDown');
  await button(page, 'Isolate').click();
  expect((await pick(page)).point).toEqual(near([0, -9, 1]));
  expect(await page.locator('[role=treeitem].concealed').count()).toBe(3);
  await button(page, 'Show all').click();

  const buffer = Buffer.from(cube('Visitor', [0, 0, 7]));
  await page.locator('#add-picker').setInputFiles({ name: 'b.obj', mimeType: 'model/obj', buffer });
  await expect.poll(() => readout(page, 'Triangles')).toBe('60');
  expect((await pick(page)).point).toEqual(near([0, 0, 8]));

  await chooseTool(page, 'Move');
  await page.getByRole('spinbutton', { name: 'Z' }).fill('2.5');
  await chooseTool(page, 'Pick');
  await clickMiddle(page);
  expect(await readoutNumbers(page, 'Point')).toEqual(near([0, 0, 10.5]));
  expect(await readoutNumbers(page, 'Before the move')).toEqual(near([0, 0, 8]));
  expect(await readout(page, 'File')).toBe('b.obj');
  expect(await readout(page, 'Node')).toBe('Visitor');

  await chooseTool(page, 'Move');
  const [left, top] = await canvasPoint(page, 0, 0);
  await page.mouse.move(left, top - 40);
  await page.mouse.down();
  await page.mouse.move(left, top - 240);
  await page.mouse.up();
  expect((await pick(page)).point).toEqual(near([0, 0, 4]));
  await button(page, 'Set aside').click();
  expect(await page.getByRole('spinbutton', { name: 'X' }).inputValue()).toBe('2.2');
  await button(page, 'Close the selected model').click();
  expect(await page.locator('#model-name').textContent()).toBe('parts.obj');
});

test('the outliner searches twenty thousand nodes with a screenful of elements', async () => {
  const page = await openViewer();
  const nodes = Array.from({ length: 20_000 }, (_, node) => ({
    name: `Tile ${node}`,
    translation: [3 * (node % 200), 3 * Math.floor(node / 200), 0],
  }));
  await button(page, 'Outliner').click();
  await page.evaluate(async (text) => {
    await window.boxwood.open([new File([text], 'tiles.gltf')]);
    // Hidden before its first frame, which is slow in software.
    document.querySelector('[role=treeitem] .eye').click();
  }, triangleScene(nodes));
  const rows = page.getByRole('treeitem');
  expect(await rows.count()).toBeLessThan(50);
  await page.getByRole('tree').press('End');
  await expect.poll(() => rows.last().getAttribute('aria-label')).toBe('Tile 19999');

  await page.getByRole('searchbox').fill('TILE 12345');
  await rows.click();
  await button(page, 'Isolate').click();
  await chooseTool(page, 'Pick');
  await clickMiddle(page);
  expect(await readout(page, 'Node')).toBe('Tile 12345');
  expect(await readout(page, 'Instance')).toBe('12345');
  expect(await readout(page, 'Material')).toBe('Paint');
});

test('picks what is drawn: no culled face, but mirrored ones, lines and points', async () => {
  const page = await openViewer();
  await chooseTool(page, 'Pick');
  const open = async (name, text) => {
    await openText(page, name, text);
    await page.keyboard.press('1');
    await clickMiddle(page);
  };
  const turnedAway = { name: 'Culled', rotation: [0, 1, 0, 0], translation: [0, 0, 1] };
  await open('sides.gltf', triangleScene([turnedAway, { name: 'Mirrored', scale: [-1, 1, 1] }]));
  expect(await readout(page, 'Node')).toBe('Mirrored');
  expect(await readout(page, 'Normal')).toBe('0, 0, 1');

  const car = { name: 'Car', translation: [0, 0, 1], children: [1] };
  await open('car.gltf', triangleScene([car, { name: 'Wheel', translation: [0, 0, -3] }]));
  expect(await readout(page, 'Node')).toBe('Car');
  await button(page, 'Outliner').click();
  await page.getByRole('treeitem', { name: 'Wheel' }).click();
  await page.keyboard.press('k');
  expect((await pick(page)).point).toEqual(near([0, 0, -2]));

  await open('wire.obj', 'v -1 -1 0\nv 1 1 0\nv 1 -1 0\nl 3 1 2\n');
  expect(await readout(page, 'Segment id')).toBe('1');
  expect(await readoutNumbers(page, 'Point')).toEqual(near([0, 0, 0]));

  await open('behind.obj', `${cube('Box')}v 0 0 -2\np -1\n`);
  expect(await readout(page, 'Normal')).toBe('0, 0, 1');

  await open('cloud.obj', 'v -1 -1 0\nv 0 0 -1\nv 0 0 1\nv 1 1 0\n');
  expect(await readout(page, 'Point id')).toBe('2');
  expect((await pick(page, 0.008, 0)).point).toEqual([0, 0, 1]);
  expect(await pick(page, 0.05, 0)).toBeNull();
  await chooseTool(page, 'Probe');
  for (const [name, value] of Object.entries({ X: '2', Y: '-2', Z: '2' })) {
    await page.getByRole('spinbutton', { name }).fill(value);
  }
  expect(await readout(page, 'Closest point')).toBe('0, 0, 1');
  expect(await readout(page, 'Distance')).toBe('3');
});

test.each(['MASK', 'BLEND'])('picks through the holes of a %s material', async (alphaMode) => {
  const page = await openViewer();
  const card = { bytes: floats([-1, -1, 0, 1, -1, 0, 0, 1, 0]), count: 3 };
  const uvs = { bytes: floats([0, 0, 1, 0, 0.5, 1]), count: 3, type: 'VEC2' };
  const attributes = { POSITION: 0, TEXCOORD_0: 1 };
  const file = gltfOf([card, uvs], {
    nodes: [{ mesh: 0 }, { mesh: 1, translation: [0, 0, -1] }],
    meshes: [{ primitives: [{ attributes, material: 0 }] }, { primitives: [{ attributes }] }],
    materials: [{ alphaMode, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: dataUri(png(64, (x) => (x < 32 ? 0 : 255))) }],
  });
  await openText(page, 'leaf.gltf', file);
  await page.keyboard.press('1');
  expect((await pick(page, -0.03, -0.1)).point[2]).toBe(-1);
  expect((await pick(page, 0.03, -0.1)).point[2]).toBe(0);
  await page.getByText('Wireframe').click();
  expect((await pick(page, -0.03, -0.1)).point[2]).toBe(0);
});

test.each([720, 940])('a wide model is framed clear of the panel at %i pixels', async (width) => {
  const page = await openViewer({ viewport: { width, height: 480 } });
  await openText(page, 'bar.obj', 'v -9 -1 0\nv 9 -1 0\nv 9 1 0\nv -9 1 0\nf 1 2 3 4');
  await page.keyboard.press('1');
  await page.keyboard.press('f');
  const [view, dock] = await Promise.all(
    ['#view', '#dock'].map((id) => page.locator(id).boundingBox()),
  );
  expect(await pick(page, 0.3, 0)).not.toBeNull();
  expect(await pick(page, (2 * (dock.x + 2)) / view.width - 1, 0)).toBeNull();
});

test('an uncoloured point cloud is darker where it is farther', async () => {
  const page = await openViewer();
  await openText(page, 'cloud.obj', 'v -1 0 1\nv 1 0 -0.2\nv 0 0 -1\n');
  for (const key of '15f') await page.keyboard.press(key);
  const brightest = async (x) =>
    Math.max(...(await canvasPixels(page, x, 0, 16)).filter((_, at) => at % 4 === 0));
  const places = Array.from({ length: 60 }, (_, step) => 0.1 + step / 200);
  const x = await page.evaluate((all) => all.find((x) => window.boxwood.pick(x, 0)), places);
  expect(await brightest(-x)).toBeGreaterThan((await brightest(x)) + 40);
});

test('survey data is drawn as it is at zero, and read out in its own coordinates', async () => {
  const page = await openViewer();
  await chooseTool(page, 'Pick');
  const pinAndLook = async (centre) => {
    await openText(page, 'site.obj', cube('Site', centre));
    if (await button(page, 'Y up').count()) await page.keyboard.press('u');
    await clickMiddle(page);
    const point = await readoutNumbers(page, 'Point');
    return { point, pixels: await canvasPixels(page, 0, 0, 200) };
  };
  const site = [500_000.125, 5_000_000.375, 120];
  const [atZero, atSite] = [await pinAndLook([0, 0, 0]), await pinAndLook(site)];
  expect(atSite.point).toEqual(near(atZero.point.map((at, axis) => at + site[axis])));
  const changed = atSite.pixels.filter((value, at) => Math.abs(value - atZero.pixels[at]) > 8);
  expect(changed.length).toBeLessThan(40);
});
