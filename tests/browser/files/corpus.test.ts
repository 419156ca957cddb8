import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { useBrowser } from '../../support/browser.js';
import { corpusPath, describeWithCorpus } from '../../support/corpus.js';

/** The corpus gives each refusal "in any wording"; these are the words that name its cause. */
const CAUSES = {
  'box_UTF16BE.obj': /ASCII or UTF-8/,
  'decimal-comma.obj': /line 1: "0,5" is not a number.*decimal comma/,
  'index-past-end.obj': /line 5: vertex 9 of 3/,
  'cut-short.stl': /counts 1000 triangles, but the file holds 1/,
  'empty.obj': /the file is empty/,
  'missing-buffer.gltf': /part.bin was not among the files given/,
};

/** A model in a folder of its own comes with all of that folder. */
function filesOf(entry) {
  const path = corpusPath(`meshes/${entry}`);
  if (entry.split('/').length < 3) return [path];
  return readdirSync(dirname(path)).map((name) => join(dirname(path), name));
}

describeWithCorpus('real files, through window.boxwood.open', () => {
  const openPage = useBrowser();
  const expectations = JSON.parse(readFileSync(corpusPath('meshes/expected.json'), 'utf8'));
  const foreignRequests = [];
  let page;
  let input;

  beforeAll(async () => {
    page = await openPage('', { viewport: { width: 480, height: 320 } });
    page.on('request', (request) => {
      const url = request.url();
      if (/^http/.test(url) && !url.startsWith(inject('serverUrl'))) foreignRequests.push(url);
    });
    await page.waitForFunction(() => window.boxwood);
    input = await page.evaluateHandle(() => {
      const element = Object.assign(document.createElement('input'), {
        type: 'file',
        multiple: true,
      });
      return document.body.appendChild(Object.assign(element, { hidden: true }));
    });
  });

  async function open(entry) {
    await input.setInputFiles(filesOf(entry));
    return input.evaluate(({ files }) => window.boxwood.open([...files]));
  }

  test.each(Object.entries(expectations))(
    '%s',
    async (entry, { refused, triangles, bbox, area }) => {
      if (refused) {
        await expect(open(entry)).rejects.toThrow(CAUSES[basename(entry)]);
        expect(await page.getByRole('alert').textContent()).toContain(basename(entry));
        return;
      }
      const summary = await open(entry);
      expect(summary.triangles).toBe(triangles);
      if (area) expect(summary.area / area).toBeCloseTo(1, 5);
      if (!bbox) return;
      const size = Math.hypot(...bbox.max.map((high, axis) => high - bbox.min[axis]));
      const corners = [...summary.min, ...summary.max];
      const errors = [...bbox.min, ...bbox.max].map((value, at) => Math.abs(value - corners[at]));
      expect(Math.max(...errors) / size).toBeLessThan(1e-6);
    },
  );

  test('none of them asked anything of another host', () => expect(foreignRequests).toEqual([]));
});
