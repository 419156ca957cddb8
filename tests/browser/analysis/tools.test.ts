import { expect, test } from 'vitest';
import { block, turned } from '../../analysis/solids.js';
import {
  canvasPixels,
  canvasPoint,
  chooseTool,
  readout,
  readoutNumbers,
  useViewer,
} from '../../support/viewer.js';
import { downloadFrom, drag, objOf, openFromFront, press, viewport } from './front-view.js';

const openViewer = useViewer();
const numberAt = async (page, label) => (await readoutNumbers(page, label))[0];
const pickAt = (page, place) => page.evaluate((place) => window.boxwood.pick(...place), place);
const isRed = ([red, green, blue]) => red > 1.6 * Math.max(green, blue);

/** Its front wall is 0.25 thick over the cavity, and no other is under 1. */
const hollow = [...block([0, 0, 0], [6, 4, 4]), ...turned(block([1, 1, 1], [2, 3, 3.75]))];

test('Section cuts by field, slider and gizmo, fills the cut and exports it', async () => {
  const page = await openViewer({ viewport });
  const view = await openFromFront(page, { Box: hollow });
  await chooseTool(page, 'Section');
  const rows = () => Promise.all(['Area', 'Perimeter', 'Holes'].map((row) => readout(page, row)));
  expect(await rows()).toEqual(['22', '26', '1']);
  const capColour = [0xe0, 0x87, 0x5f].map((value) => expect.closeTo(value, -1));
  expect(await view.colourAt(5, 1)).toEqual(capColour);
  expect(await view.colourAt(1.5, 2)).not.toEqual(capColour);

  await page.selectOption('#unit', 'cm');
  const svg = await downloadFrom(page, 'Export SVG');
  expect(svg.name).toBe('parts-section.svg');
  const size = await page.evaluate((text) => {
    document.body.insertAdjacentHTML('beforeend', text);
    const { width } = document.body.lastElementChild.querySelector('path').getBoundingClientRect();
    document.body.lastElementChild.remove();
    return (width / 96) * 2.54;
  }, svg.text);
  expect(size).toBeCloseTo(6, 1);
  expect((await downloadFrom(page, 'Export DXF')).text.match(/POLYLINE/g)).toHaveLength(2);
  await page.selectOption('#unit', '');

  const position = page.getByLabel('Position', { exact: true });
  await position.fill('4');
  expect(await rows()).toEqual(['24', '20', '0']);

  await press(page, 'X');
  const { x, y, width, height } = await page.getByLabel('Position slider').boundingBox();
  await drag(page, [x + width / 2, y + height / 2], [x + width / 4, y + height / 2]);
  expect(await readout(page, 'Area')).toBe('10.5');
  await page.mouse.up();

  await position.fill('3');
  const [left, top] = await view.toPage(3, 2);
  await drag(page, [left + 40, top], [(await view.toPage(4.5, 2))[0] + 40, top]);
  expect(Number(await position.inputValue())).toBeCloseTo(4.5, 1);
  await page.mouse.up();

  await press(page, 'Turn');
  const [centre] = await view.toPage(Number(await position.inputValue()), 2);
  await drag(page, [centre, top - 60], [centre + 30, top - 50]);
  await page.mouse.up();
  expect(await readoutNumbers(page, 'Normal')).toHaveLength(3);
});

test('picking, the heatmap and the path tracer keep to the cut until it is removed', async () => {
  const page = await openViewer({ viewport: { width: 760, height: 520 } });
  const view = await openFromFront(page, { Box: block([0, 0, 0], [6, 4, 4]) });
  await chooseTool(page, 'Section');
  await press(page, 'X');
  const [kept, removed] = [view.toCanvas(1, 2), view.toCanvas(4.5, 2)];
  expect(await pickAt(page, kept)).not.toBeNull();
  expect(await pickAt(page, removed)).toBeNull();
  await press(page, 'Flip');
  expect(await pickAt(page, kept)).toBeNull();
  await press(page, 'Flip');

  const [width, height] = [22, 26];
  const trace = async () => {
    const request = { width, height, samples: 2 };
    const image = await page.evaluate(
      async (request) => [...(await window.boxwood.render(request))],
      request,
    );
    return [kept, removed].map(
      ([x]) => image[4 * (width * (height / 2) + Math.floor((width * (1 + x)) / 2)) + 1],
    );
  };
  const cutTrace = await trace();
  await chooseTool(page, 'Heatmap');
  await page.locator('#legend').waitFor();
  const isHeated = async (x) => {
    const colour = await view.colourAt(x, 2);
    return Math.max(...colour) - Math.min(...colour) > 30;
  };
  await expect.poll(() => isHeated(1)).toBe(true);
  expect(await isHeated(4.5)).toBe(false);

  await press(page, 'Remove the cut');
  expect(await pickAt(page, removed)).not.toBeNull();
  await expect.poll(() => isHeated(4.5)).toBe(true);
  const wholeTrace = await trace();
  expect(wholeTrace[0]).toBeCloseTo(cutTrace[0], 1);
  expect(wholeTrace[1]).not.toBeCloseTo(cutTrace[1], 1);
});

test('Measure snaps, labels, follows a move, undoes and deletes; Probe gives a sign', async () => {
  const page = await openViewer({ viewport });
  const view = await openFromFront(page, {
    '<b>Base</b>': block([0, 0, 0], [4, 3, 2]),
    Peg: block([5, 0, 0], [6, 1, 2]),
    Core: block([1, 1, 0.5], [2, 2, 1]),
  });
  await chooseTool(page, 'Measure');
  const labels = () => page.locator('.scene-labels span').allTextContents();
  const values = () => page.locator('.measurements strong').allTextContents();
  for (const [x, y, kind] of [
    [-0.05, 3.05, 'Vertex'],
    [2, 2.95, 'Edge'],
    [2, 1.5, 'Face'],
  ]) {
    await view.hover(x, y);
    expect(await labels()).toEqual([kind]);
  }

  const measure = async (kind, ...places) => {
    await press(page, kind);
    for (const place of places) await view.click(...place);
  };
  await measure('Distance', [0.05, 0.05], [3.95, 2.95]);
  await measure('Angle', [4, 0], [0, 0], [4, 3]);
  await measure('Radius', [0, 0], [4, 0], [5, 0]);
  expect(await page.locator('.prompt').textContent()).toMatch(/one line/);
  await view.click(4, 3);
  await measure('Clearance', [3, 2], [5.5, 0.5]);
  await expect.poll(values).toEqual(['5', '36.87°', 'R 2.5', 'Gap 1']);
  expect(await labels()).toEqual(await values());
  expect(await page.getByText('<b>Base</b> and Peg are apart').count()).toBe(1);

  await press(page, 'Delete 36.87°');
  await page.keyboard.press('Delete');
  expect(await values()).toEqual(['5', 'R 2.5']);
  await page.keyboard.press('Control+z');
  await press(page, 'Undo');
  expect(await values()).toEqual(['5', '36.87°', 'R 2.5', 'Gap 1']);

  await chooseTool(page, 'Move');
  await view.click(5.5, 0.5);
  await page.getByLabel('X', { exact: true }).fill('-1');
  await chooseTool(page, 'Section');
  await page.getByLabel('Position', { exact: true }).fill('0.75');
  await chooseTool(page, 'Measure');
  await measure('Clearance', [1.5, 1.5], [3, 2]);
  await measure('Distance', [1, 1], [2, 1]);
  await expect
    .poll(async () => (await values()).slice(3))
    .toEqual(['In contact', 'Inside, by 0.5', '1']);

  await chooseTool(page, 'Probe');
  for (const [axis, value] of Object.entries({ X: 3, Y: 2.75, Z: 1 })) {
    await page.getByLabel(axis, { exact: true }).fill(String(value));
  }
  expect(await readout(page, 'Signed distance')).toBe('-0.25, inside');
  await page.getByLabel('Y', { exact: true }).fill('5');
  expect(await readout(page, 'Signed distance')).toBe('2, outside');
});

test('Measure finds the clearance of two bodies in one part', async () => {
  const page = await openViewer({ viewport });
  const bodies = [...block([0, 0, 0], [4, 3, 2]), ...block([5, 0, 0], [6, 1, 2])];
  const view = await openFromFront(page, { Print: bodies });
  await page.keyboard.press('m');
  await press(page, 'Clearance');
  await view.click(1, 1);
  await view.click(3, 2);
  await page.getByText('That is the same body').waitFor();
  expect(await page.locator('.measurements li').count()).toBe(0);
  await view.click(5.5, 0.5);
  await page.getByText('A body of Print and another are apart').waitFor();
  expect(await page.locator('.measurements strong').allTextContents()).toEqual(['Gap 1']);
});

test('Thickness can be cancelled, marks what is under its threshold and goes to it', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const holdWorker = (page) =>
    page.route('**/assets/queries-*.js', (route) => held.then(() => route.continue()));
  const page = await openViewer({ viewport, prepare: holdWorker });
  const view = await openFromFront(page, { Box: hollow });
  await chooseTool(page, 'Thickness');
  await press(page, 'Cancel');
  await page.getByText('Cancelled.').waitFor();
  release();
  await press(page, 'Run again');

  expect(await numberAt(page, 'Thinnest')).toBe(0.25);
  await page.getByLabel('Threshold', { exact: true }).fill('0.5');
  expect(await numberAt(page, 'Too thin')).toBeCloseTo((100 * 4) / 148.5, 0);
  expect([isRed(await view.colourAt(1.8, 1.3)), isRed(await view.colourAt(4, 2))]).toEqual([
    true,
    false,
  ]);
  expect(await page.locator('.histogram .filled').count()).toBe([0.25, 1, 4, 6].length);
  expect(await page.locator('#legend figcaption').textContent()).toBe('Wall thickness');

  const thinnest = await readoutNumbers(page, 'Thinnest at');
  await press(page, 'Go to the thinnest');
  const { point } = await pickAt(page, [0, 0]);
  expect(Math.hypot(...point.map((at, axis) => at - thinnest[axis]))).toBeLessThan(0.3);
});

test('Deviation compares a mesh and a point cloud with the first model', async () => {
  const page = await openViewer({ viewport });
  await openFromFront(page, { Box: block([0, 0, 0], [4, 4, 4]) });
  await chooseTool(page, 'Deviation');
  const add = async (name, text, open) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()]);
    await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
    await page
      .locator('select.measured option:checked', { hasText: name })
      .waitFor({ state: 'attached' });
    await page.locator('.results').waitFor();
  };
  const figures = (...rows) => Promise.all(rows.map((row) => numberAt(page, row)));

  const scan = objOf({ Scan: block([0, 0, 0.25], [4, 4, 4.5]) });
  await add('scan.obj', scan, () => press(page, 'Add a model to compare'));
  expect(await figures('Minimum', 'Maximum', 'To the reference', 'From the reference')).toEqual([
    -0.25, 0.5, 0.5, 0.5,
  ]);
  expect(isRed((await canvasPixels(page, 0.1, 0.1, 1)).slice(0, 3))).toBe(true);
  await page.selectOption('select.measured', '1. parts.obj');
  await expect.poll(() => figures('Minimum', 'Maximum')).toEqual([-0.5, 0.25]);

  await add('cloud.obj', 'v 2 2 5\nv 2.5 2 3.5\n', () => page.locator('#view').press('a'));
  expect(await figures('Minimum', 'Maximum', 'Mean', 'Samples')).toEqual([-0.5, 1, 0.25, 2]);
  // The reference is drawn behind a cloud, and does not hide the point that is inside it.
  const pixels = await canvasPixels(page, 0, 0, 160);
  expect(Math.min(...pixels.slice(0, 3))).toBeGreaterThan(65);
  expect(pixels.some((red, at) => at % 4 === 0 && pixels[at + 2] > red + 60)).toBe(true);
  expect(await downloadFrom(page, 'Export CSV')).toEqual({
    name: 'cloud-deviation.csv',
    text: 'x,y,z,deviation,weight\n2,2,5,1,1\n2.5,2,3.5,-0.5,1\n',
  });
});

test('Health counts faults, frames one on a click, and follows what is hidden', async () => {
  const page = await openViewer({ viewport });
  const view = await openFromFront(page, {
    Sound: block([0, 0, 0], [8, 4, 4]),
    Holed: block([9, 0, 0], [10, 1, 1]).slice(1),
  });
  await chooseTool(page, 'Health');
  const count = (name) => page.getByRole('button', { name }).locator('.count').textContent();
  expect([
    await count('Open edges'),
    await count('Self-intersections'),
    await count(/^Shells/),
  ]).toEqual(['3', '0', '2']);
  expect(await readout(page, 'Volume')).toMatch(/unreliable/);
  expect(await page.locator('.doubts').textContent()).toMatch(/surface is open/);
  const [red, green] = await view.colourAt(10, 0.5);
  expect(red).toBeGreaterThan(1.5 * green);

  await page.getByRole('button', { name: 'Open edges' }).click();
  // The hole was edge on. The camera has turned to look through it, at the inside of the box.
  const [x] = (await pickAt(page, [-0.05, 0.05])).point;
  expect([x >= 9, x < 10]).toEqual([true, true]);
  const [, insideGreen, insideBlue] = await canvasPixels(page, -0.05, 0.05, 1);
  expect(insideBlue).toBeGreaterThan(1.3 * insideGreen);
  await page.getByRole('button', { name: /^Shells/ }).click();
  await press(page, 'Previous');
  expect(await page.locator('.stepper output').textContent()).toBe('2 of 2');

  await chooseTool(page, 'Move');
  await page.mouse.click(...(await canvasPoint(page, -0.15, -0.15)));
  await chooseTool(page, 'Health');
  await page.keyboard.press('x');
  await page.getByText('Closed, with no faults').waitFor();
  expect(await readout(page, 'Volume')).toBe('128');
});
