import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chooseTool, openText, useViewer } from '../../support/viewer.js';
import {
  addPin,
  downloaded,
  drag,
  importText,
  locator,
  prepare,
  press,
  seenTiles,
  settled,
  showPlan,
  stored,
} from './plan-page.js';

const openViewer = useViewer();
const FIXTURE = readFileSync(
  new URL('../../fixtures/annotations-v1.json', import.meta.url),
  'utf8',
);
const MARKUP = '<img src=x> & </text>';

const near = (point) => point.map((coordinate) => expect.closeTo(coordinate, 1));
const savedNote = (page) => page.locator('.plan-panel .saved').textContent();
const alertText = (page) => page.locator('[role=alert]').textContent();

test('editing requests no tile, and its results are exported and shown in 3D', async () => {
  const page = await openViewer({ model: 'assets/house.glb', prepare });
  await showPlan(page);
  const at = await locator(page);
  const { requests } = await seenTiles(page);
  expect(requests).toBeGreaterThan(0);

  await addPin(page, at(2.9, 2.8), MARKUP);
  await press(page, 'Dimension');
  await page.mouse.click(...at(0.36, 4));
  await page.keyboard.down('Shift');
  await page.mouse.click(...at(5.54, 4.1));
  await page.keyboard.up('Shift');
  await press(page, 'Rectangle');
  await drag(page, at(8.5, 1), at(10.5, 2));
  await page.getByLabel('Angle').fill('90');
  const [pin, dimension, rectangle] = await stored(page);
  expect(pin).toMatchObject({ text: MARKUP, points: [near([2.9, 0.76, 2.8])] });
  expect(dimension.points[1][0] - dimension.points[0][0]).toBeCloseTo(5.3, 5);
  expect(rectangle.points[0]).toEqual(near([10, 1, 2.5]));

  await drag(page, at(10, 2.5), at(11, 3));
  expect((await stored(page))[2].points[0]).toEqual(near([11, 1, 3]));
  await drag(page, at(2.9, 2.8), at(4.3, 2));
  expect((await stored(page))[0].points).toEqual([near([4.3, 0.02, 2])]);
  await press(page, 'Marquee');
  await drag(page, at(1, 1), at(5, 5));
  await page.keyboard.press('Delete');
  expect((await stored(page)).map(({ type }) => type)).toEqual(['rectangle']);
  for (let step = 0; step < 3; step++) await page.keyboard.press('Control+z');
  expect(new Set(await stored(page))).toEqual(new Set([pin, dimension, rectangle]));

  const svg = (await downloaded(page, 'SVG')).toString();
  const texts = await page.evaluate((svg) => {
    const drawing = new DOMParser().parseFromString(svg, 'image/svg+xml');
    return [...drawing.querySelectorAll('text, img, parsererror')].map((node) => node.textContent);
  }, svg);
  expect(texts).toEqual(['5.3', MARKUP, '2']);
  const png = await downloaded(page, 'PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    'PNG',
    960,
    640,
  ]);
  expect(JSON.parse(await downloaded(page, 'Export')).annotations).toEqual(await stored(page));
  await settled(page);
  expect((await seenTiles(page)).requests).toBe(requests);

  await page.evaluate(() => (window.refusesTiles = true));
  await press(page, 'Height colour');
  await settled(page);
  await press(page, 'PNG');
  await expect.poll(() => alertText(page)).toContain('was not exported');

  await chooseTool(page, 'Overview');
  expect(await page.locator('.scene-labels > *').allTextContents()).toEqual([MARKUP]);
});

test('annotations outlast a reload, a failed import, other writers and a full storage', async () => {
  const page = await openViewer();
  await showPlan(page);
  await addPin(page, [300, 300], 'Mine');
  await importText(page, FIXTURE.replace('0.76', 'null'));
  await expect
    .poll(() => alertText(page))
    .toContain('notes.json was not imported. Annotation 1 needs');
  await importText(page, Buffer.from(FIXTURE.replace('掘削 🚧', 'Küche'), 'latin1'));
  await expect.poll(() => alertText(page)).toContain('not imported. It is not saved as UTF-8');
  await importText(page, `\ufeff${FIXTURE.replaceAll('\n', '\r\n')}`);
  await expect.poll(() => savedNote(page)).toContain('4 annotations');
  expect(await page.locator('#notices').textContent()).toContain('made on another model');

  // A frame of the same origin shares the storage and raises its events, as another tab does.
  await page.evaluate(() => {
    const other = document.body.appendChild(document.createElement('iframe')).contentWindow;
    const [[key, text]] = Object.entries(other.localStorage);
    const file = JSON.parse(text);
    file.annotations.push({ ...file.annotations[0], id: 'other', text: 'Theirs' });
    other.localStorage.setItem(key, JSON.stringify(file));
  });
  await expect.poll(() => savedNote(page)).toContain('5 annotations');

  await page.reload();
  await page.waitForSelector('#model-name:not(:empty)');
  await showPlan(page);
  expect(await savedNote(page)).toContain('5 annotations');

  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch {
        // The next, smaller piece may still fit.
      }
    }
  });
  await addPin(page, [350, 350], 'Unsaved');
  expect(await alertText(page)).toContain('not being saved: this browser’s storage is full');
  expect(JSON.parse(await downloaded(page, 'Export')).annotations).toHaveLength(6);
  const mayLeave = () => dispatchEvent(new Event('beforeunload', { cancelable: true }));
  expect(await page.evaluate(mayLeave)).toBe(false);

  await openText(page, 'sail.obj', 'v 0 0 0\nv 4 0 0\nv 0 1 3\nf 1 2 3\n');
  expect(await page.evaluate(mayLeave)).toBe(false);
  const pin = { id: 'a', type: 'pin', axis: 'y', points: [[1, 0, 1]], text: 'Two\nlines' };
  await importText(page, JSON.stringify({ ...JSON.parse(FIXTURE), annotations: [pin] }));
  await expect.poll(() => page.locator('#notices').textContent()).toContain('Added 1 ');
  await page.locator('#plan').press('Control+a');
  expect(await page.getByLabel('Text', { exact: true }).inputValue()).toBe('Two lines');
  // If this fingerprint changes, users no longer find the annotations that they have stored.
  expect(JSON.parse(await downloaded(page, 'Export'))).toMatchObject({
    model: '9396cac4c922479c',
    annotations: [pin],
  });

  // The alert follows the unsaved edits to another model, and goes once there is room for them.
  expect(await alertText(page)).toContain('Annotations on cornell-room.glb are not saved');
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith('filler')) localStorage.removeItem(key);
    }
    document.dispatchEvent(new Event('visibilitychange'));
  });
  expect(await alertText(page)).toBe('');
  expect(await page.evaluate(() => Object.values(localStorage).join())).toContain('Unsaved');
});

test('annotations that come with their model are imported, and other JSON is not', async () => {
  const page = await openViewer({ viewport: { width: 720, height: 400 } });
  const give = (files, picker = '#open-picker') =>
    page.setInputFiles(
      picker,
      Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: '',
        buffer: Buffer.from(text),
      })),
    );
  const notices = () => page.locator('#notices').textContent();
  const sail = 'v 0 0 0\nv 4 0 0\nv 0 1 3\nf 1 2 3\n';
  const annotations = [{ id: 'a', type: 'pin', axis: 'y', points: [[1, 0, 1]], text: 'Own' }];
  const own = JSON.stringify({ ...JSON.parse(FIXTURE), model: '9396cac4c922479c', annotations });

  await give({ 'hull.json': FIXTURE, 'own.json': own, 'sail.obj': sail, 'scan.json': '{}' });
  await expect.poll(notices).toContain('Added 1 annotation from own.json');
  expect(await notices()).toContain('not imported: hull.json.');
  expect([await stored(page), await alertText(page)]).toEqual([annotations, '']);

  await give({ 'revised.obj': sail.replace('4', '5'), 'own.json': own });
  await expect.poll(notices).toContain('made on another model or revision');
  expect(await savedNote(page)).toContain('1 annotation,');

  // Those of an added model would be saved with the first.
  await give({ 'hull.obj': sail, 'hull.json': FIXTURE }, '#add-picker');
  await expect.poll(notices).toContain('Not made on revised.obj, and not imported: hull.json.');
  expect(await savedNote(page)).toContain('1 annotation,');
});

test('a label is typed at once, Undo works from its field, and a reload names the model', async () => {
  const countAsking = () => {
    window.asked = 0;
    navigator.storage.persist = async () => {
      window.asked++;
      return false;
    };
  };
  const page = await openViewer({ prepare: (page) => page.addInitScript(countAsking) });
  await openText(page, 'sail.obj', 'v 0 0 0\nv 4 0 0\nv 0 1 3\nf 1 2 3\n');
  await showPlan(page);
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await press(page, 'Dimension');
  await drag(page, [200, 200], [400, 200]);
  await page.keyboard.type('Width');
  await press(page, 'Pin');
  await page.mouse.click(200, 300);
  await page.keyboard.press('Control+z');
  expect(await stored(page)).toMatchObject([{ type: 'dimension', text: 'Width' }]);
  expect(await page.evaluate(() => [document.activeElement.id, window.asked])).toEqual(['plan', 1]);
  expect(await savedNote(page)).toContain('export a copy');

  await addPin(page, [200, 300], 'Clew');
  // The picture is finished although the tab is left before its first tile.
  const download = page.waitForEvent('download');
  await page.evaluate(() => {
    for (const control of ['[value=height]', '.svg', '[role=tab]']) {
      document.querySelector(control).click();
    }
  });
  const svg = readFileSync(await (await download).path(), 'utf8');
  expect(svg.match(/(?<=>)[^<]+(?=<\/text>)/g).slice(-4)).toEqual(['Height (Y)', '0', '0.5', '1']);

  const labels = () => page.locator('.scene-labels > *').allTextContents();
  expect(await labels()).toEqual(['Clew']);
  await press(page, 'Pins');
  expect(await labels()).toEqual([]);

  await page.reload();
  await page.getByText('Your annotations on sail.obj are saved').waitFor();
});
