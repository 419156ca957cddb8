import { expect, test } from 'vitest';
import { block } from '../../analysis/solids.js';
import { useFolder } from '../../cli/files.js';
import { readReport } from '../../cli/read-report.js';
import { chooseTool, readout, useViewer } from '../../support/viewer.js';
import { downloadFrom, openFromFront, viewport } from './front-view.js';

const openViewer = useViewer();
const write = useFolder();

test('each tool exports a report of what it shows, whose pictures a browser can read', async () => {
  const page = await openViewer({ viewport });
  const exported = async () => {
    const { name, text } = await downloadFrom(page, 'Export a report');
    return readReport(write(name, text));
  };
  await openFromFront(page, {
    Sheet: block([0, 0, 0], [40, 30, 0.7]),
    '<b>Post': block([5, 5, 0.5], [10, 10, 9]),
  });
  await chooseTool(page, 'Clashes');
  expect((await exported()).places).toMatchObject([{ label: 'Sheet and <b>Post', value: 0.2 }]);

  await chooseTool(page, 'Health');
  expect((await exported()).verdicts).toEqual([
    expect.stringMatching(/^Passed: closed, with no faults. Some solids touch or overlap/),
  ]);

  await chooseTool(page, 'Thickness');
  await page.getByLabel('Threshold', { exact: true }).fill('0.8');
  expect(await readout(page, 'Thinnest part')).toBe('Sheet');
  const walls = await exported();
  expect(walls.verdicts).toEqual(['Failed: the thinnest wall is 0.7, and the limit is 0.8.']);

  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.locator('#view').press('a'),
  ]);
  await chooser.setFiles(write('scan.obj', 'v 20 20 1\nv 21 20 0.7\nv 20 21 0.7\n'));
  await chooseTool(page, 'Deviation');
  const field = (label) => page.getByLabel(label, { exact: true });
  const verdict = () => page.locator('.verdict p').first().textContent();
  await field('Colour range').fill('0.1');
  expect(await verdict()).toBe('Not judged: no tolerance was set.');
  await field('Tolerance').fill('0,1');
  expect(await verdict()).toBe('Failed: 0.3 is past 0.1.');
  await field('Within, %').fill('66.67');
  expect(await verdict()).toBe('Failed: 66.66% is within 0.1, and 66.67% must be.');
  await field('Within, %').fill('66');
  await field('Coverage, %').fill('50');
  expect(await verdict()).toMatch(/^Failed: the coverage of [\d.]+% is under 50%/);
  await field('Coverage, %').fill('');
  const scan = await exported();
  expect(scan.verdicts[0]).toMatch(
    /^Passed where measured: at least 66% is within 0.1. The farthest is 0.3. 9[\d.]+% of the reference was not measured/,
  );
  expect(scan.places[0]).toEqual({ label: 'Outside', value: 0.3, point: [20, 20, 1] });

  await page.setContent(walls.html);
  const widths = await page.locator('image').evaluateAll((images) =>
    Promise.all(
      images.map(async ({ href }) => {
        const image = Object.assign(new Image(), { src: href.baseVal });
        await image.decode();
        return image.width;
      }),
    ),
  );
  expect(widths).toEqual([800, 800, 480]);
});
