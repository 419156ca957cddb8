import { planeAxes, section, sectionCaps, sectionToDxf, sectionToSvg } from 'boxwood-bvh/analysis';
import { Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { describeWithCorpus } from '../support/corpus.js';
import { hollow, kinds, level } from './cuts.js';
import { corpusTree, mapCorners, treeOf } from './solids.js';

const areaOfCaps = (caps) =>
  caps.reduce((sum, { points, indices }) => {
    const corners = points.map((point) => new Vector3(...point));
    for (let at = 0; at < indices.length; at += 3) {
      sum += new Triangle()
        .setFromPointsAndIndices(corners, ...indices.slice(at, at + 3))
        .getArea();
    }
    return sum;
  }, 0);

describe('a hollow block, drawn', () => {
  const moved = mapCorners(hollow(), ([x, y, z]) => [100 + 2 * x, 200 + y, z]);
  const result = section(treeOf(moved), level(1.5));
  const axes = planeAxes([0, 0, 1]);

  test('has caps that leave the hole open', () => {
    expect(areaOfCaps(sectionCaps(result, [0, 0, 1]))).toBeCloseTo(16, 12);
  });

  test('is at full size in SVG', () => {
    const svg = sectionToSvg(result, axes, 'cm');
    expect(svg).toContain('width="62.4mm" height="32.4mm" viewBox="-0.12 -0.12 6.24 3.24"');
    expect(svg.match(/<path d="M[^Z]*ZM[^Z]*Z"/g)).toHaveLength(1);
    expect(svg).toMatch(/[ML]6 3[LZ]/);
    expect(() => sectionToSvg(result, axes, 'yd')).toThrow(/unit is "yd"/);
  });

  test("keeps the model's coordinates in DXF", () => {
    const dxf = sectionToDxf(result, axes, 'm');
    const vertices = [...dxf.matchAll(/VERTEX\n8\nHOLES\n10\n(.*)\n20\n(.*)\n/g)];
    expect(vertices.map(([, x, y]) => [+x, +y, 1.5])).toEqual(result.loops[1].points);
    expect(dxf).toMatch(/\$INSUNITS\n70\n6\n.*POLYLINE.*SEQEND.*POLYLINE.*EOF\n$/s);
  });
});

describeWithCorpus('a scanned part', () => {
  test('has closed sections whose areas add up to its volume', async () => {
    const tree = await corpusTree('rocker-arm.obj');
    const { min, max } = tree.bounds();
    const step = (max[2] - min[2]) / 200;
    let volume = 0;
    for (let z = min[2] + step / 2; z < max[2]; z += step) {
      const result = section(tree, level(z));
      expect(kinds(result)).not.toContain('open');
      expect(areaOfCaps(sectionCaps(result, [0, 0, 1]))).toBeCloseTo(result.area, 10);
      volume += result.area * step;
    }
    let expected = 0;
    for (let id = 0; id < tree.size; id++) {
      const [a, b, c] = tree.corners(id).map((corner) => new Vector3(...corner));
      expected += a.dot(b.cross(c)) / 6;
    }
    expect(volume / expected).toBeCloseTo(1, 2);
  });
});
