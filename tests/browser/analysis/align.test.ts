import { MathUtils, Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  fixturePath,
  moved,
  randomPose,
  scanOf,
  stlFaces,
  worstError,
} from '../../analysis/scans.js';
import { block, mapCorners } from '../../analysis/solids.js';
import {
  canvasPoint,
  chooseTool,
  openFiles,
  readout,
  readoutNumbers,
  useViewer,
} from '../../support/viewer.js';
import { downloadFrom, drag, objOf, openFromFront, press, viewport } from './front-view.js';

const openViewer = useViewer();

async function addAndCompare(page, name, text) {
  await page
    .locator('#add-picker')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await chooseTool(page, 'Deviation');
  await page.locator('.results').waitFor();
}

async function alignBy(page, button) {
  await press(page, button);
  await page.locator('.outcome').waitFor();
  await page.locator('.results').waitFor();
  const { text } = await downloadFrom(page, 'Export the matrix');
  return new Matrix4().set(...text.trim().split(/\s+/).map(Number)).elements;
}

test('Align brings a scan onto its part, and Undo takes it back', async () => {
  const page = await openViewer({ viewport });
  await openFiles(page, [fixturePath('plate.stl')]);
  MathUtils.seededRandom(1);
  const [scan, pose] = [scanOf(stlFaces(fixturePath('plate.stl')), 5000, 0.02), randomPose(30)];
  await addAndCompare(
    page,
    'scan.obj',
    moved(scan, pose)
      .map((point) => `v ${point.join(' ')}\n`)
      .join(''),
  );
  const before = await readout(page, 'RMS');

  expect(worstError(scan, pose, await alignBy(page, 'Align'))).toBeLessThan(0.02);
  expect(await readout(page, 'Fit')).toBe('Good');
  expect((await readoutNumbers(page, 'Standard deviation'))[0]).toBeCloseTo(0.02, 2);
  expect((await readoutNumbers(page, 'Coverage'))[0]).toBeGreaterThan(98);
  await press(page, 'Undo');
  await page.locator('.results').waitFor();
  expect(await readout(page, 'RMS')).toBe(before);
  expect(await page.locator('.outcome').isVisible()).toBe(false);
});

test('a scan in the wrong unit does not pass by fitting as a speck', async () => {
  const page = await openViewer({ viewport });
  const faces = block([0, 0, 0], [6, 4, 2]);
  await openFromFront(page, { Box: faces });
  MathUtils.seededRandom(2);
  const speck = scanOf(faces, 2000, 0.02).map((point) => point.map((value) => value / 1000));
  await addAndCompare(page, 'metres.xyz', speck.map((point) => `${point.join(' ')}\n`).join(''));
  await alignBy(page, 'Align');
  await page.getByLabel('Tolerance', { exact: true }).fill('0.1');
  expect(await readout(page, 'Within the tolerance')).toBe('100%');
  expect(await page.locator('.verdict p').first().textContent()).toBe(
    'Failed: the measured model could not be aligned.',
  );
});

test('a scan that is opened before its part is still the one that is measured', async () => {
  const page = await openViewer({ viewport });
  const faces = block([0, 0, 0], [6, 4, 2]);
  MathUtils.seededRandom(3);
  const lines = scanOf(faces, 500, 0.02).map((point) => `${point.join(' ')}\n`);
  const buffer = Buffer.from(lines.join(''));
  await page.setInputFiles('#open-picker', { name: 'scan.xyz', mimeType: 'text/plain', buffer });
  await page.waitForSelector('#model-name:has-text("scan")');
  await addAndCompare(page, 'part.obj', objOf({ Box: faces }));
  expect(await page.locator('select.measured').inputValue()).toBe('1. scan.xyz');
  expect(await readout(page, 'Samples')).toBe('500');
});

test('picked pairs choose the pose of a symmetric part', async () => {
  const page = await openViewer({ viewport });
  const faces = block([0, 0, 0], [6, 4, 2]);
  await openFromFront(page, { Box: faces });
  await addAndCompare(
    page,
    'copy.obj',
    objOf({ Copy: mapCorners(faces, ([x, y, z]) => [x + 0.1, y, z]) }),
  );
  await alignBy(page, 'Align');
  expect(await readout(page, 'Fit')).toBe('Ambiguous');
  await press(page, 'Pick pairs');
  await press(page, 'Cancel');
  await page.locator('.outcome').waitFor();

  await press(page, 'Pick pairs');
  // The copy now spans x from 6.6 to 12.6. Two picks give the scale of the view.
  const [a, b] = await page.evaluate(() =>
    [0, 0.02].map((at) => window.boxwood.pick(at - 0.2, at).point),
  );
  const click = async (x, y) => {
    const place = [x, y].map((value, axis) => (0.02 * (value - a[axis])) / (b[axis] - a[axis]));
    await page.mouse.click(...(await canvasPoint(page, place[0] - 0.2, place[1])));
  };
  const byPairs = page.getByRole('button', { name: 'Align by the pairs' });
  for (const [x, y] of [
    [1, 1],
    [5, 1],
    [1, 3],
  ]) {
    await click(6.6 + x, y);
    expect(await byPairs.isDisabled()).toBe(true);
    await click(6.1 - x, 4 - y);
  }
  await click(3, 2);
  await press(page, 'Remove last point');
  const matrix = new Matrix4().fromArray(await alignBy(page, 'Align by the pairs'));
  expect(new Vector3(0.1, 0, 0).applyMatrix4(matrix).distanceTo(new Vector3(6, 4, 0))).toBeLessThan(
    1e-3,
  );
  await press(page, 'Undo');
  await expect.poll(() => readout(page, 'Fit')).toBe('Ambiguous');
});

test('Move turns a part about its middle, by typed angles and by the rings', async () => {
  const page = await openViewer({ viewport });
  const view = await openFromFront(page, { Box: block([0, 0, 0], [6, 4, 2]) });
  await chooseTool(page, 'Move');
  await press(page, 'Turn');
  await page.getByLabel('Z', { exact: true }).fill('90');
  await chooseTool(page, 'Overview');
  expect([await readout(page, 'Size'), await readout(page, 'To')]).toEqual([
    '4 × 6 × 2',
    '5, 5, 2',
  ]);

  await chooseTool(page, 'Move');
  await press(page, 'Put back');
  await press(page, 'Turn');
  const [x, y] = await view.toPage(3, 2);
  await drag(page, [x + 47, y - 47], [x + 20, y - 70]);
  await page.mouse.up();
  const values = () =>
    Promise.all(
      [...'XYZ'].map(async (axis) =>
        Number(await page.getByLabel(axis, { exact: true }).inputValue()),
      ),
    );
  expect((await values())[2]).toBeGreaterThan(5);
  await press(page, 'Shift');
  expect(await values()).toEqual([0, 0, 0]);
});
