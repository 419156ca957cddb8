import { AabbTree, points, SceneTree } from 'boxwood-bvh';
import { MathUtils, Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { pickLineOrPoint } from '../../src/viewer/workspace/pick-line-or-point.js';

const PIXEL_ANGLE = 0.002;

test.each([
  ['whole', null],
  ['cut', { point: [0, 0, 0.5], normal: [0, 0, 2] }],
])('picking in a %s cloud agrees with a scan, and tests few of its points', (_, cut) => {
  MathUtils.seededRandom(7);
  const positions = new Float32Array(30_000).map(() => MathUtils.seededRandom());
  const cloud = Array.from({ length: 10_000 }, (_, id) =>
    new Vector3().fromArray(positions, 3 * id),
  );
  const tree = new SceneTree([{ tree: AabbTree.build(points({ positions })) }]);
  const stage = { pixelSize: ([, , z]) => (3 - z) * PIXEL_ANGLE };
  const counts = { nodes: 0, primitives: 0 };

  for (let pick = 0; pick < 100; pick++) {
    const [x, y] = [1.2 * MathUtils.seededRandom(), MathUtils.seededRandom()];
    const [expected] = cloud
      .map((at, id) => {
        const pixels = Math.hypot(at.x - x, at.y - y) / ((3 - at.z) * PIXEL_ANGLE);
        return { id, z: at.z, pixels: Math.max(Math.round(pixels), 2) };
      })
      .filter(({ pixels, z }) => pixels <= 6 && (!cut || z <= 0.5))
      .sort((a, b) => a.pixels - b.pixels || b.z - a.z);
    const sight = new Ray(new Vector3(x, y, 3), new Vector3(0, 0, -1));
    expect(pickLineOrPoint({ stage, workspace: { tree, cut } }, sight, Infinity, counts)?.id).toBe(
      expected?.id,
    );
  }
  expect(counts.primitives / 100).toBeLessThan(500);
});
