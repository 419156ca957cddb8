import { expect, test } from 'vitest';
import { block, mapCorners, turned } from '../../analysis/solids.js';
import { plus } from '../../support/shapes.js';
import { chooseTool, readout, useViewer } from '../../support/viewer.js';
import { objOf, openFromFront, viewport } from './front-view.js';

const openViewer = useViewer();

async function add(page, name, faces) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.locator('#view').press('a'),
  ]);
  await chooser.setFiles({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(objOf({ Part: faces })),
  });
}

test('a wall, a height and a deviation that equal their limits are at them', async () => {
  const page = await openViewer({ viewport });
  const hollow = (top) => [
    ...block([0, 0, 0], [40, 30, top]),
    ...turned(block([0.8, 0.8, 0.8], [39.2, 29.2, 19.5])),
  ];
  await openFromFront(page, { Box: hollow(20.3) });
  await chooseTool(page, 'Thickness');
  await page.getByLabel('Threshold', { exact: true }).fill('0.8');
  expect([await readout(page, 'Too thin'), await readout(page, 'Thinnest')]).toEqual([
    '0% of the area',
    '0.8',
  ]);

  await add(page, 'taller.obj', hollow(20.4));
  await chooseTool(page, 'Deviation');
  await page.getByLabel('Colour range', { exact: true }).fill('0.1');
  expect([await readout(page, 'Within the range'), await readout(page, 'Minimum')]).toEqual([
    '100%',
    '0',
  ]);
  await chooseTool(page, 'Thickness');
  await expect.poll(() => readout(page, 'Thinnest')).toBe('0.8');
  expect(await page.getByLabel('Threshold', { exact: true }).inputValue()).toBe('0.8');

  await chooseTool(page, 'Section');
  await page.getByLabel('Position', { exact: true }).fill('20.4');
  expect(await readout(page, 'Area')).toBe('1200');
});

test('a wall is red in the map and the histogram only if it counts as too thin', async () => {
  const page = await openViewer({ viewport });
  const view = await openFromFront(page, { Sheet: block([0, 0, 0], [40, 30, 0.7]) });
  await chooseTool(page, 'Thickness');
  const isRed = ([red, green]) => red > 2 * green;
  const verdictsAt = async (threshold) => {
    await page.getByLabel('Threshold', { exact: true }).fill(threshold);
    const bar = await page
      .locator('.bars .filled')
      .first()
      .evaluate((element) => element.style.getPropertyValue('--colour').match(/\d+/g).map(Number));
    const isCounted = (await readout(page, 'Too thin')) !== '0% of the area';
    return [isCounted, isRed(await view.colourAt(13, 11)), isRed(bar)];
  };
  expect(await verdictsAt('0.7')).toEqual([false, false, false]);
  expect(await verdictsAt('0.7001')).toEqual([true, true, true]);
});

test('one small bump keeps a share from being 100%', async () => {
  const page = await openViewer({ viewport });
  const slab = block([0, 0, 0], [1000, 1000, 10]);
  await openFromFront(page, { Slab: slab });
  await add(page, 'bumped.obj', [...slab, ...block([300, 300, 10], [301, 301, 10.5])]);
  await chooseTool(page, 'Deviation');
  await page.getByLabel('Colour range', { exact: true }).fill('0.1');
  expect([await readout(page, 'Within the range'), await readout(page, 'Maximum')]).toEqual([
    '> 99.9%',
    '0.5',
  ]);

  // Seen from the slab, the bump is a missing piece.
  const verdict = () => page.locator('.results:not([hidden]) .verdict p').first().textContent();
  await page.selectOption('select.measured', '1. parts.obj');
  await page.getByLabel('Tolerance', { exact: true }).fill('0.1');
  expect(await verdict()).toBe('Failed: 0.5 is past 0.1.');
  await page.getByLabel('Within, %').fill('100');
  expect(await verdict()).toBe('Failed: 99.99% is within 0.1, and 100% must be.');
  await page.getByLabel('Count missing pieces').uncheck();
  expect(await verdict()).toBe('Passed: at least 100% is within 0.1.');
});

test('two files are never one surface, and a bridged gap is reported', async () => {
  const page = await openViewer({ viewport });
  const cube = block([0, 0, 0], [4, 4, 4]);
  const [side, rest] = [cube.slice(0, 2), cube.slice(2)];
  await openFromFront(page, { Rest: rest });
  await add(page, 'side.obj', side);
  await chooseTool(page, 'Health');
  const openEdges = page.getByRole('button', { name: 'Open edges' }).locator('.count');
  await expect.poll(() => openEdges.textContent()).toBe('8');

  await openFromFront(page, {
    Cracked: [...rest, ...mapCorners(side, (at) => plus(at, [0.002, 0, 0]))],
  });
  await chooseTool(page, 'Section');
  expect(Number(await readout(page, 'Gaps bridged'))).toBeCloseTo(0.004, 5);
});
