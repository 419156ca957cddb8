import { expect, test } from 'vitest';
import { block, mapCorners, polygon, prism } from '../../analysis/solids.js';
import { plus } from '../../support/shapes.js';
import { chooseTool, nextFrames, openText, readout, useViewer } from '../../support/viewer.js';
import { objOf, press, viewport } from './front-view.js';

const openViewer = useViewer();

test('clashes are listed deepest first, and each is framed and highlighted', async () => {
  const page = await openViewer({ viewport });
  const parts = {
    Plate: prism(
      [
        [0, 0],
        [60, 0],
        [60, 30],
        [0, 30],
      ],
      4,
      [polygon(24, 4, [48, 15])],
    ),
    Pin: mapCorners(prism(polygon(24, 4.1, [48, 15]), 16), (at) => plus(at, [0, 0, -4])),
    '<b>Bracket</b>': block([6, 8, 3], [18, 22, 14]),
    Seated: block([26, 10, 4], [34, 20, 8]),
  };
  await openText(page, 'assembly.obj', objOf(parts));
  await chooseTool(page, 'Clashes');
  const rows = page.locator('.clash-list button');
  const texts = async () => (await rows.allTextContents()).map((text) => text.replace(/\s/g, ''));
  await expect.poll(texts, { timeout: 60_000 }).toEqual(['Plate<b>Bracket</b>1', 'PlatePin0.1']);
  expect(await page.locator('.verdict').textContent()).toBe('2 clashes among 4 parts');

  const xInMiddle = async () => {
    await nextFrames(page);
    return page.evaluate(() => window.boxwood.pick(0, 0).point[0]);
  };
  await rows.first().click();
  expect(await readout(page, 'Depth')).toBe('1');
  expect(Math.abs((await xInMiddle()) - 12)).toBeLessThan(7);
  await press(page, 'Next');
  expect(await readout(page, 'Depth')).toBe('0.1');
  expect(Math.abs((await xInMiddle()) - 48)).toBeLessThan(5);

  await page.getByLabel('Tolerance', { exact: true }).fill('0.1');
  expect(await texts()).toEqual(['Plate<b>Bracket</b>1']);
  await page.getByLabel('Tolerance', { exact: true }).fill('1');
  expect(await page.locator('.verdict').textContent()).toBe('No clashes among 4 parts');
});
