import { fileURLToPath } from 'node:url';
import { expect, inject, test } from 'vitest';
import { block } from '../../analysis/solids.js';
import {
  canvasPoint,
  chooseTool,
  nextFrames,
  openFiles,
  openText,
  readout,
  useViewer,
} from '../../support/viewer.js';
import { downloadFrom, objOf, openFromFront, press, viewport } from '../analysis/front-view.js';
import { cube } from './models.js';
import { near, pick } from './picking.js';

const openViewer = useViewer();
const PLATE = fileURLToPath(new URL('../../fixtures/plate.stl', import.meta.url));

const textOf = (page, selector) => page.locator(selector).textContent();
const hasFocus = (control) => control.evaluate((element) => element === document.activeElement);

async function add(page, file) {
  await page.setInputFiles('#add-picker', file);
  await page.waitForSelector('#model-name:has-text("+")');
}

const objFile = (name, text) => ({ name, mimeType: 'model/obj', buffer: Buffer.from(text) });

/** By keyboard, from the outliner, which it leaves open. */
async function close(page, name) {
  await page.locator('#view').press('l');
  await page.getByRole('treeitem', { name }).click();
  await page.getByRole('button', { name: 'Close the selected model' }).press('Enter');
}

test('measurements, a pinned hit and a typed point outlast other tools and other models', async () => {
  const page = await openViewer({ viewport });
  const view = await openFromFront(page, { Box: block([0, 0, 0], [4, 3, 2]) });
  const values = () => page.locator('.measurements strong').allTextContents();
  await chooseTool(page, 'Pick');
  await view.click(1, 1);
  const pinned = await readout(page, 'Point');
  await chooseTool(page, 'Probe');
  for (const [axis, text] of Object.entries({ X: '1,5', Y: '1', Z: '7' })) {
    await page.getByLabel(axis, { exact: true }).fill('');
    await page.keyboard.type(text);
  }
  expect(await readout(page, 'Closest point')).toBe('1.5, 1, 2');

  await chooseTool(page, 'Measure');
  await view.click(0, 0);
  await view.click(4, 3);
  await view.click(0, 3);
  await page.mouse.dblclick(...(await view.toPage(2, 1)));
  expect([await values(), await textOf(page, '.prompt')]).toEqual([
    ['5'],
    'Click the second point.',
  ]);

  await add(page, objFile('far.obj', cube('Far', [900, 0, 0])));
  await chooseTool(page, 'Probe');
  await close(page, 'far.obj');
  expect(await readout(page, 'Closest point')).toBe('1.5, 1, 2');
  expect((await pick(page)).point).toEqual(near([2, 1.5, 2]));
  expect(await hasFocus(page.getByRole('tree'))).toBe(true);
  await page.keyboard.press('p');
  expect(await readout(page, 'Point')).toBe(pinned);

  await page.keyboard.press('m');
  expect(await textOf(page, '.prompt')).toBe('Click the second point.');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  expect(await values()).toEqual([]);

  // What was on a model goes with it.
  await press(page, 'Clearance');
  await page.locator('#view').press('Enter');
  expect(await textOf(page, '.prompt')).toBe('Click another part.');
  await openText(page, 'next.obj', cube('Next'));
  expect(await textOf(page, '.prompt')).toBe('Click a part.');
});

test('Overview follows a move, Put back undoes all of it, and reports stay', async () => {
  const page = await openViewer({ viewport });
  const view = await openFromFront(page, {
    Sound: block([0, 0, 0], [8, 4, 4]),
    Holed: block([9, 0, 0], [10, 1, 1]).slice(1),
  });
  await chooseTool(page, 'Move');
  await view.click(9.5, 0.5);
  await page.getByLabel('X', { exact: true }).fill('10');
  await chooseTool(page, 'Overview');
  expect([await readout(page, 'Size'), await readout(page, 'To')]).toEqual([
    '20 × 4 × 4',
    '20, 4, 4',
  ]);
  await page.keyboard.press('Escape');
  await chooseTool(page, 'Move');
  expect(await readout(page, 'Parts moved within it')).toBe('1');
  await press(page, 'Put back');

  await chooseTool(page, 'Overview');
  expect(await readout(page, 'To')).toBe('10, 4, 4');
  await page.locator('#view').press('l');
  for (const key of ['Home', 'x']) await page.keyboard.press(key);
  await press(page, 'Cross-check');
  await page.getByText('none is visible').waitFor();
  await page.getByRole('button', { name: 'Show all' }).press('Enter');
  expect(await textOf(page, '[role=alert]')).toBe('');
  expect(await hasFocus(page.getByRole('tree'))).toBe(true);
  await page.keyboard.press('l');
  await press(page, 'Cross-check');

  await chooseTool(page, 'Health');
  const shells = page.getByRole('button', { name: /^Shells/ });
  await shells.click();
  await press(page, 'Next');
  await page.selectOption('#unit', 'mm');
  await chooseTool(page, 'Overview');
  await page.getByText('All 3 agree').waitFor();
  await chooseTool(page, 'Health');
  expect([await shells.getAttribute('aria-pressed'), await textOf(page, 'output')]).toEqual([
    'true',
    '1 of 2',
  ]);
});

test('the unit, the up axis and the cut do not outlast their model', async () => {
  const page = await openViewer({ viewport });
  await page.getByRole('button', { name: 'Samples' }).click();
  await page.getByRole('button', { name: 'Cornell room' }).click();
  await expect.poll(() => page.inputValue('#unit')).toBe('m');
  await add(page, PLATE);
  await close(page, 'cornell-room');
  expect([await readout(page, 'Size'), await textOf(page, '#up-axis')]).toEqual([
    '53.25 × 40 × 12',
    'Z up',
  ]);
  await page.keyboard.press('l');

  await chooseTool(page, 'Section');
  await press(page, 'Z');
  await page.getByLabel('Position', { exact: true }).fill('10');
  const cornersInDxf = async () => {
    const { text } = await downloadFrom(page, 'Export DXF');
    const corners = [...text.matchAll(/VERTEX\n8\n\w+\n10\n(.*)\n20\n(.*)/g)];
    return corners.map(([, x, y]) => [x, y].map((at) => Number(at).toFixed(9)).join(' ')).sort();
  };
  const drawn = await cornersInDxf();
  expect(drawn).toContain('33.250000000 5.000000000');
  await press(page, 'Flip');
  expect(await cornersInDxf()).toEqual(drawn);

  await openText(
    page,
    'sail.obj',
    objOf({
      Tilted: [
        [
          [0, 0, 0.3],
          [3, 0.1, 0],
          [1, 2.7, 1],
        ],
      ],
    }),
  );
  expect(await page.locator('#uncut').isVisible()).toBe(false);
  await chooseTool(page, 'Probe');
  await page.mouse.click(...(await canvasPoint(page, -0.05, -0.1)));
  expect(await readout(page, 'Signed distance')).toBe('0, on the surface');
});

test('a model that fails in the address stops no other, and wipes no notice', async () => {
  const files = { 'a.obj': `mtllib gone.mtl\nusemtl Paint\n${cube('A')}`, 'c.obj': cube('C') };
  const serve = (route) => {
    const body = files[route.request().url().split('/').at(-1)];
    return route.fulfill(body ? { body } : { status: 404 });
  };
  const page = await openViewer({ prepare: (page) => page.route('**/parts/*', serve) });
  const names = ['lost.obj', 'a.obj', 'dead.obj', 'c.obj'];
  await page.goto(`${inject('viewerUrl')}?${names.map((name) => `model=parts/${name}`).join('&')}`);
  await page.getByText('a.obj + c.obj').waitFor();
  expect(await textOf(page, '#notices')).toContain('gone.mtl');
  expect(await textOf(page, '[role=alert]')).toMatch(/lost\.obj[^]*dead\.obj/);
  expect(
    await page
      .locator('#open-picker, #add-picker')
      .evaluateAll((all) => all.map((picker) => picker.accept)),
  ).toEqual(['', '']);

  await page.keyboard.press('Escape');
  await page.setInputFiles('#open-picker', objFile('sky.hdr', 'no picture'));
  await expect.poll(() => textOf(page, '[role=alert]')).toContain('sky.hdr');
  const sky = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n${'xxx\x7f'.repeat(8)}`;
  await page.setInputFiles('#open-picker', objFile('sky.hdr', sky));
  await expect.poll(() => textOf(page, '[role=alert]')).toBe('');
});

/** What is on top, wherever the view has the model. */
const coversOf = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const view = document.querySelector('#view');
    const { left, top, width, height } = view.getBoundingClientRect();
    const covers = new Set();
    for (let x = 1; x < width; x += 6) {
      for (let y = 1; y < height; y += 6) {
        if (!window.boxwood.pick((2 * x) / width - 1, 1 - (2 * y) / height)) continue;
        const isAtBorder = Math.min(x, y, width - x, height - y) < 7;
        covers.add(isAtBorder ? 'border' : document.elementFromPoint(left + x, top + y).id);
      }
    }
    return [...covers];
  });

test.each([
  { width: 375, height: 667 },
  { width: 1000, height: 560 },
])('at $width × $height no bar or panel covers a framed model or its cut', async (size) => {
  const page = await openViewer({ viewport: { width: 1000, height: 400 } });
  await openFiles(page, [PLATE]);
  await page.setViewportSize(size);
  expect(await coversOf(page)).toEqual(['view']);
  await chooseTool(page, 'Section');
  for (const axis of ['Z', 'X']) {
    await press(page, axis);
    await press(page, 'Look at it');
    expect(await coversOf(page)).toEqual(['view']);
  }
});

test('a legend that appears makes room for itself, and the view stays when it goes', async () => {
  const page = await openViewer({ viewport: { width: 880, height: 680 } });
  await openFromFront(page, { Tower: block([0, 0, 0], [6, 9, 1]) });
  // The legend lets the pointer through, and `elementFromPoint` with it.
  await page.addStyleTag({ content: '#legend { pointer-events: auto }' });
  await chooseTool(page, 'Thickness');
  await page.locator('#legend').waitFor();
  expect(await coversOf(page)).toEqual(['view']);
  const offCentre = () => page.evaluate(() => window.boxwood.pick(0.1, 0.1).point);
  const before = await offCentre();
  await chooseTool(page, 'Overview');
  await nextFrames(page);
  expect(await offCentre()).toEqual(before);
});
