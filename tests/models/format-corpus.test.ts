import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readModel } from '../../src/cli/read-model.js';
import { boxwood } from '../cli/run-boxwood.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';

const pathOf = (name) => corpusPath(`formats/${name}`);
const UNITS = { millimeter: 'mm', inch: 'in' };

describeWithCorpus(
  'real 3MF, STEP, IGES and point cloud files',
  () => {
    const expected = JSON.parse(readFileSync(pathOf('expected.json'), 'utf8'));

    test.each(Object.keys(expected))('%s has its figures', async (name) => {
      const { bbox, unit, parts, ...counts } = expected[name];
      const model = await readModel(pathOf(name));
      expect(model.summary).toMatchObject(counts);
      expect(model.unit).toBe(UNITS[unit]);
      expect(model.leftOut).toEqual([]);
      expect(model.notices).toHaveLength(model.chordError ? 1 : 0);
      if (parts) expect(model.index.parts).toHaveLength(parts);
      const size = Math.max(...bbox.max.map((high, axis) => high - bbox.min[axis]));
      const tolerance = (model.chordError ?? 0) + size * 2 ** -23;
      for (const end of ['min', 'max']) {
        const errors = bbox[end].map((value, axis) => Math.abs(value - model.summary[end][axis]));
        expect(Math.max(...errors)).toBeLessThanOrEqual(tolerance);
      }
      model.dispose();
    });

    test('the parts of subassemblies have their own names', async () => {
      const { root } = await readModel(pathOf('step/as1_pe_203.stp'), undefined, { chordError: 5 });
      const sizeOf = ({ geometry }) => Math.round(geometry.boundingSphere.radius);
      const named = (pattern) => root.children.filter(({ name }) => pattern.test(name)).map(sizeOf);
      const kinds = [/^PLATE/, /^L-BRACKET/, /^BOLT/, /^NUT/, /^ROD/].map(named);
      expect(kinds.map((sizes) => sizes.length)).toEqual([1, 2, 6, 8, 1]);
      expect(kinds.map((sizes) => new Set(sizes).size)).toEqual([1, 1, 1, 1, 1]);
    });

    test("an IGES assembly's loose faces become its solids, and none of them clash", async () => {
      const result = await boxwood(
        'clash',
        pathOf('step/as1_pe_203.igs'),
        '--chord-error=5',
        '--json',
      );
      expect(result).toMatchObject({ ok: true, parts: 18, openParts: [] });
    });

    test("a STEP part's thinnest wall is the 1/32 inch that its 3MF has", async () => {
      const path = pathOf('step/featuretype.STEP');
      const result = await boxwood('check', path, '--min-wall=0.5', '--json');
      expect(Math.abs(result.thinnestWall - 25.4 / 32)).toBeLessThan(2 * result.chordError);
    });

    test('one part as STEP in millimetres and as 3MF in inches', { tags: ['slow'] }, async () => {
      const files = ['step/featuretype.STEP', '3mf/featuretype.3MF'].map(pathOf);
      const result = await boxwood('compare', ...files, '--tolerance', '0.1', '--json');
      expect(result).toMatchObject({ ok: true, unit: 'mm', chordError: 0.01 });
      // The STEP has an extruded spline, which would sag by 0.105 unless its edges were flipped.
      expect(result.distance).toBeLessThan(0.07);
    });
  },
  'formats',
);
