import { readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { cubeFaces, toStl } from '../../cli/files.js';
import { cube3mf, sphereStep } from '../../formats/packages.js';
import { corpusPath, describeWithCorpus } from '../../support/corpus.js';
import { openFiles, openText, readout, useViewer } from '../../support/viewer.js';

const openViewer = useViewer();

test('a STEP part, its chord error, and models in other units', async () => {
  const decoderRequests = [];
  const page = await openViewer({
    viewport: { width: 1280, height: 800 },
    prepare: (page) =>
      page.on(
        'request',
        (request) => request.url().includes('/decoders/') && decoderRequests.push(request),
      ),
  });
  const add = (name, content) =>
    page.setInputFiles('#add-picker', {
      name,
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(content),
    });
  expect(decoderRequests).toEqual([]);
  await openText(page, 'ball.step', sphereStep(0.1));
  expect(await readout(page, 'Chord error')).toBe('0.01 mm');

  expect(await page.isDisabled('#unit')).toBe(true);

  // A new chord error keeps Move's offset and the tolerance of Clashes.
  const toolBy = (key) => page.locator('#view').press(key);
  await toolBy('q');
  await page.getByLabel('Tolerance').fill('0.2');
  await toolBy('v');
  await page.getByLabel('X', { exact: true }).fill('3');
  await toolBy('i');
  await page.getByText('File settings').click();
  await page.getByLabel('Chord error, mm').fill('0,05');
  await page.keyboard.press('Enter');
  await expect.poll(() => readout(page, 'Chord error')).toBe('0.05 mm');
  expect(parseFloat(await readout(page, 'From'))).toBeCloseTo(2, 1);
  await toolBy('q');
  expect(await page.getByLabel('Tolerance').inputValue()).toBe('0.2');
  await toolBy('v');
  await page.getByRole('button', { name: 'Put back' }).click();
  await toolBy('i');

  await add('cube.3mf', cube3mf(2, 'inch'));
  await expect.poll(() => readout(page, 'Size')).toBe('50.8 × 50.8 × 50.8 mm');
  expect(await page.textContent('#notices')).toContain('cube.3mf was converted from in to mm.');

  await add('cube.stl', toStl(cubeFaces(8)));
  await page.getByRole('group', { name: 'cube.stl' }).getByLabel('unit').selectOption('cm');
  await expect.poll(() => readout(page, 'Size')).toBe('80 × 80 × 80 mm');
  expect(await page.textContent('#notices')).not.toContain('states no unit');
});

test('the dev server has the decoder and its licence', async () => {
  for (const file of ['occt-import-js.js', 'license.occt.txt']) {
    const response = await fetch(`${inject('serverUrl')}decoders/occt-import-js/${file}`);
    expect(await response.text()).toBe(
      readFileSync(`node_modules/occt-import-js/dist/${file}`, 'utf8'),
    );
  }
});

describeWithCorpus(
  'a real LAZ file',
  () =>
    test('opens in the viewer', async () => {
      const { min } = await openFiles(await openViewer(), [
        corpusPath('formats/clouds/ripple.laz'),
      ]);
      expect(min).toEqual([-5, -5, -0.66641].map((value) => expect.closeTo(value, 4)));
    }),
  'formats',
);
