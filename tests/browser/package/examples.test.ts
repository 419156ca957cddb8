import { afterEach, expect, inject, test } from 'vitest';
import { WEBGPU_ARGUMENTS } from '../../../scripts/chromium.js';
import { useBrowser } from '../../support/browser.js';

const openPage = useBrowser(WEBGPU_ARGUMENTS);
const SIZE = { width: 400, height: 300 };
let page;
let errors;

async function openExample(name) {
  page = await openPage(null, { viewport: SIZE });
  errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => /THREE\./.test(message.text()) && errors.push(message.text()));
  await page.goto(`${inject('serverUrl')}examples/${name}.html`);
}

afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

const output = () => page.locator('output').textContent();

test('picking names the knot under the pointer, with trees from the worker', async () => {
  await openExample('picking');
  await page.locator('[data-ready]').waitFor();
  const found = new Set();
  for (const x of [20, 80, 100, 180, 200, 220, 300, 320]) {
    await page.mouse.move(x, 135);
    found.add(/(\w+) knot, face \d+/.exec(await output())?.[1]);
  }
  expect([...found].sort()).toEqual(['left', 'middle', 'right', undefined]);
});

test('the capsule lands on the floor, and a wall stops it', async () => {
  await openExample('capsule');
  await expect.poll(output).toBe('0.00, 0.70, 2.00');
  await page.keyboard.down('ArrowRight');
  await expect.poll(output).toBe('1.70, 0.70, 2.00');
  // It slides along the wall, and still does not enter it.
  await page.keyboard.down('ArrowUp');
  await expect.poll(output).toMatch(/^1\.70, 0\.70, -?[01]\./);
});

test("a user's shader traces a shadow, which follows the mesh", async () => {
  await openExample('shadows');
  await page.locator('[data-ready]').waitFor();
  // The darkest red in a strip of floor, to the left of the middle and to the right.
  const floorAfterMoving = (x) =>
    page.evaluate((value) => {
      Object.assign(document.querySelector('input'), { value }).dispatchEvent(new Event('input'));
      const context = new OffscreenCanvas(400, 300).getContext('2d');
      context.drawImage(document.querySelector('canvas'), 0, 0);
      return [100, 250].map((left) => {
        const { data } = context.getImageData(left, 150, 50, 1);
        return Math.min(...data.filter((_, at) => at % 4 === 0));
      });
    }, x);
  const [shaded, lit] = [Math.round(255 * 0.9 * 0.3), 229];
  expect(await floorAfterMoving(-3)).toEqual([shaded, lit]);
  expect(await floorAfterMoving(3)).toEqual([lit, shaded]);
});

test('a node material traces a shadow and a reflection, which follow the mesh', async () => {
  await openExample('webgpu');
  await page.locator('[data-ready]').waitFor();
  // What a column of floor shows, to the left of the middle and to the right.
  const floorAfterMoving = (x) =>
    page.evaluate((value) => {
      Object.assign(document.querySelector('input'), { value }).dispatchEvent(new Event('input'));
      const context = new OffscreenCanvas(400, 300).getContext('2d');
      context.drawImage(document.querySelector('canvas'), 0, 0);
      return [110, 290].map((left) => {
        const { data } = context.getImageData(left, 140, 1, 85);
        const pixels = Array.from({ length: 85 }, (_, at) => data.slice(4 * at, 4 * at + 4));
        return {
          isDrawn: pixels.every(([, , , alpha]) => alpha === 255),
          hasShadow: pixels.some(([red, , blue]) => red < 130 && red < blue),
          hasReflection: pixels.some(([red, , blue]) => red > blue + 20),
        };
      });
    }, x);
  const under = { isDrawn: true, hasShadow: true, hasReflection: true };
  const clear = { isDrawn: true, hasShadow: false, hasReflection: false };
  expect(await floorAfterMoving(-3)).toEqual([under, clear]);
  expect(await floorAfterMoving(3)).toEqual([clear, under]);
});
