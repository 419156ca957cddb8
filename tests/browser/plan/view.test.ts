import { expect, test } from 'vitest';
import {
  chooseTool,
  nextFrames,
  openText,
  readout,
  readoutNumbers,
  useViewer,
} from '../../support/viewer.js';
import {
  drag,
  locator,
  prepare,
  press,
  redsAt,
  seenTiles,
  settled,
  showPlan,
} from './plan-page.js';

const openViewer = useViewer();
const BUDGET = 96 * 2 ** 20;

/** A square site of 100 m at map coordinates, with two posts 4 cm wide and 4 cm apart in its middle. */
function site() {
  const square = (x, y, side, z) =>
    [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ]
      .map(([u, v]) => `v ${500000 + x + u * side} ${5000000 + y + v * side} ${z}\n`)
      .join('') + 'f -4 -3 -2 -1\n';
  return (
    square(0, 0, 100, 20) + square(49.94, 49.98, 0.04, 20.5) + square(50.02, 49.98, 0.04, 20.5)
  );
}

/** Level ground has a red of 212 or more. */
const LINE = 195;
const darkRuns = (reds) => reds.filter((red, at) => red < LINE && !(reds[at - 1] < LINE)).length;

test('the house opens as a floor plan, whose cut is shared with the Section tool', async () => {
  const page = await openViewer({ model: 'assets/house.glb', prepare });
  await showPlan(page);
  const at = await locator(page);
  const height = page.getByLabel('Cut height', { exact: true });
  const isDark = async (x, z) => (await redsAt(page, at(x, z)))[0] < 100;
  const surface = (x, z) => page.mouse.move(...at(x, z)).then(() => readout(page, 'Surface Y'));
  expect(await height.inputValue()).toBe('1');
  // A wall, the front doorway and a room; then the dining table, a wall and the outside.
  expect([await isDark(5.5, 7.85), await isDark(6.8, 7.85), await isDark(4, 4.2)]).toEqual([
    true,
    false,
    false,
  ]);
  expect([await surface(2.9, 2.8), await surface(5.5, 7.85), await surface(5, -1)]).toEqual([
    '0.76',
    '1',
    '–',
  ]);

  await chooseTool(page, 'Section');
  expect((await seenTiles(page)).open).toBe(0);
  const position = page.getByLabel('Position', { exact: true });
  expect(await position.inputValue()).toBe('1');
  await position.fill('2.4');
  await showPlan(page);
  expect([await height.inputValue(), await isDark(6.8, 7.85)]).toEqual(['2.4', true]);

  // The first frame after a new cut holds nothing of the old one, such as the table's outline.
  const [tableRow, length] = [at(2, 2.8), Math.round(at(3.8, 0)[0] - at(2, 0)[0])];
  expect(darkRuns(await redsAt(page, tableRow, length))).toBe(2);
  const firstFrame = await height.evaluate(
    async (field, [x, y, length]) => {
      field.value = '1.5';
      field.dispatchEvent(new Event('input'));
      await new Promise(requestAnimationFrame);
      return [
        ...document.querySelector('#plan').getContext('2d').getImageData(x, y, length, 1).data,
      ];
    },
    [...tableRow, length],
  );
  expect(darkRuns(firstFrame.filter((_, channel) => channel % 4 === 0))).toBe(0);
  await chooseTool(page, 'Section');
  expect(await position.inputValue()).toBe('1.5');
});

test('on survey data, 64× zoom holds new detail, and a long pan and zoom keeps the budget', async () => {
  const page = await openViewer({ prepare });
  await openText(page, 'site.obj', site());
  await showPlan(page);
  const middle = (await locator(page, 'Pointer X, Y'))(500050, 5000050).map(Math.round);
  const row = [middle[0] - 80, middle[1]];
  expect(darkRuns(await redsAt(page, row, 160))).toBeLessThan(2);

  await page.mouse.move(...middle);
  const before = await readoutNumbers(page, 'Pointer X, Y');
  await page.mouse.wheel(0, -6 * 300);
  await expect.poll(() => readout(page, 'Pointer X, Y')).toMatch(/\.\d{3},/);
  const after = await readoutNumbers(page, 'Pointer X, Y');
  expect(Math.hypot(after[0] - before[0], after[1] - before[1])).toBeLessThan(0.1);
  await settled(page);
  const at = await locator(page, 'Pointer X, Y');
  expect(darkRuns(await redsAt(page, at(500049.9, 5000050), 120))).toBe(4);
  await page.mouse.move(...at(500050.04, 5000050));
  expect(await readout(page, 'Surface Z')).toBe('20.5');

  await page.setViewportSize({ width: 1500, height: 1000 });
  for (let step = 0; (await seenTiles(page)).received * 4 * 256 ** 2 < 1.25 * BUDGET; step++) {
    await drag(page, [1100, 700], [100, 600]);
    await page.keyboard.press(step % 3 === 2 ? '-' : '+');
    await settled(page);
  }
  expect((await seenTiles(page)).mostBytes).toBeLessThanOrEqual(BUDGET);
  await page.keyboard.press('+');
  await nextFrames(page, 1);
  await page.keyboard.press('i');
  await expect.poll(async () => (await seenTiles(page)).open).toBe(0);
});

test('on a phone it is sharp, two fingers zoom and a tap places a pin', async () => {
  const viewport = { width: 390, height: 700 };
  const page = await openViewer({ viewport, hasTouch: true, deviceScaleFactor: 2 });
  await showPlan(page);
  expect(await page.locator('#plan').getAttribute('width')).toBe('780');
  const xAt = (x) =>
    page.touchscreen.tap(x, 250).then(async () => (await readoutNumbers(page, 'Pointer X, Z'))[0]);
  const [left, right] = [await xAt(95), await xAt(295)];

  const session = await page.context().newCDPSession(page);
  const touch = (type, xs) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: xs.map((x, id) => ({ x, y: 250, id })),
    });
  await touch('touchStart', [145, 245]);
  await touch('touchMove', [120, 270]);
  await touch('touchMove', [95, 295]);
  await touch('touchEnd', []);
  expect(((await xAt(295)) - (await xAt(95))) / (right - left)).toBeCloseTo(0.5, 1);

  await press(page, 'Pin');
  await page.touchscreen.tap(200, 200);
  await expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe('Text');
});
