import { readdirSync } from 'node:fs';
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

test('the capsule walks by key and by button, and what is in the way stops it', async () => {
  await openExample('capsule');
  await expect.poll(output).toBe('On the ground at 0.00, 0.00, 2.00');
  // The foot of the steep slope.
  await page.keyboard.down('KeyW');
  await expect.poll(output).toBe('On the ground at 0.00, 0.00, -2.53');
  await page.keyboard.up('KeyW');
  await page.getByRole('button', { name: 'Jump' }).dispatchEvent('pointerdown');
  await expect.poll(output).toMatch(/^In the air at 0.00, [01]\./);
});

test('the brush raises clay that can then be picked', async () => {
  await openExample('sculpt');
  await page.locator('[data-ready]').waitFor();
  // The ball's outline is at x = 285.6.
  const [onBall, besideBall] = [284, 288];
  await page.mouse.click(besideBall, 150);
  expect(await output()).toBe('');
  await page.mouse.click(onBall, 150, { clickCount: 6 });
  expect(await output()).toMatch(/^Refitted \d{3} of 50000 triangles$/);
  await page.locator('output').evaluate((element) => (element.value = ''));
  await page.mouse.click(besideBall, 150);
  expect(await output()).toMatch(/^Refitted/);
});

test('a lasso around the knot selects all of it, and a click selects nothing', async () => {
  await openExample('lasso');
  await page.locator('[data-ready]').waitFor();
  await page.mouse.move(390, 290);
  await page.mouse.down();
  await page.mouse.move(10, 290);
  await page.mouse.move(10, 10);
  expect(await output()).toMatch(/^Selected [23]\d{4} of 60000/);
  await page.mouse.move(390, 10);
  await page.mouse.up();
  expect(await output()).toBe('Selected 60000 of 60000 triangles, and tested 0 one by one');
  await page.mouse.click(390, 290);
  expect(await output()).toMatch(/^Selected 0 of/);
});

test('the distance field is negative in the knot, and its offset surface grows', async () => {
  await openExample('distance-field');
  await page.locator('[data-ready]').waitFor();
  // How many pixels are blue in the slice, on the left, and in the marched surface, on the right.
  const bluePixels = (settings) =>
    page.evaluate((values) => {
      for (const [id, value] of Object.entries(values)) document.getElementById(id).value = value;
      dispatchEvent(new Event('input'));
      const context = new OffscreenCanvas(400, 300).getContext('2d');
      context.drawImage(document.querySelector('canvas'), 0, 0);
      return [0, 200].map((left) => {
        const { data } = context.getImageData(left, 0, 200, 300);
        return data.filter((red, at) => at % 4 === 0 && data[at + 2] > red + 30).length;
      });
    }, settings);
  const [slice, surface] = await bluePixels({ slice: 0, offset: 0 });
  expect(slice).toBeGreaterThan(1000);
  expect(surface).toBeGreaterThan(2 * slice);
  const [aboveKnot, grown] = await bluePixels({ slice: 1.2, offset: 0.15 });
  expect(aboveKnot).toBe(0);
  expect(grown).toBeGreaterThan(1.15 * surface);
});

test('the index shows every page, with a picture', async () => {
  await openExample('index');
  const cards = await page
    .locator('li a')
    .evaluateAll((links) =>
      links.map((link) => [link.getAttribute('href'), link.querySelector('img').naturalWidth > 0]),
    );
  const pages = readdirSync('examples').filter((name) => /(?<!^index)\.html$/.test(name));
  expect(cards.sort()).toEqual(pages.sort().map((name) => [name, true]));
});

/** Moves the slider, and returns the pixels of some rectangles of the canvas. */
function pixelsAfterMoving(x, rectangles) {
  return page.evaluate(
    ([value, areas]) => {
      Object.assign(document.querySelector('input'), { value }).dispatchEvent(new Event('input'));
      const context = new OffscreenCanvas(400, 300).getContext('2d');
      context.drawImage(document.querySelector('canvas'), 0, 0);
      return areas.map((area) => {
        const { data } = context.getImageData(...area);
        return Array.from({ length: data.length / 4 }, (_, at) => [
          ...data.slice(4 * at, 4 * at + 4),
        ]);
      });
    },
    [x, rectangles],
  );
}

test("a user's shader traces a shadow, which follows the mesh", async () => {
  await openExample('shadows');
  await page.locator('[data-ready]').waitFor();
  // The darkest red in a strip of floor, to the left of the middle and to the right.
  const strips = [100, 250].map((left) => [left, 150, 50, 1]);
  const floorAfterMoving = async (x) =>
    (await pixelsAfterMoving(x, strips)).map((pixels) => Math.min(...pixels.map(([red]) => red)));
  const [shaded, lit] = [Math.round(255 * 0.9 * 0.3), 229];
  expect(await floorAfterMoving(-3)).toEqual([shaded, lit]);
  expect(await floorAfterMoving(3)).toEqual([lit, shaded]);
});

test('a node material traces a shadow and a reflection, which follow the mesh', async () => {
  await openExample('webgpu');
  await page.locator('[data-ready]').waitFor();
  // What a column of floor shows, to the left of the middle and to the right.
  const columns = [110, 290].map((left) => [left, 140, 1, 85]);
  const floorAfterMoving = async (x) =>
    (await pixelsAfterMoving(x, columns)).map((pixels) => ({
      isDrawn: pixels.every(([, , , alpha]) => alpha === 255),
      hasShadow: pixels.some(([red, , blue]) => red < 130 && red < blue),
      hasReflection: pixels.some(([red, , blue]) => red > blue + 20),
    }));
  const under = { isDrawn: true, hasShadow: true, hasReflection: true };
  const clear = { isDrawn: true, hasShadow: false, hasReflection: false };
  expect(await floorAfterMoving(-3)).toEqual([under, clear]);
  expect(await floorAfterMoving(3)).toEqual([clear, under]);
});
