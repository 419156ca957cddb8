import { AabbTree, ray } from 'boxwood-bvh';
import { BackSide, DoubleSide, FrontSide, Ray, TorusKnotGeometry, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { describe, expect, test } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import { minus, primitivesOf, randomVectors } from '../support/shapes.js';

const geometry = new TorusKnotGeometry(1, 0.3, 200, 24);
const peer = new MeshBVH(geometry.clone(), { indirect: true });
const SIDES = { both: DoubleSide, front: FrontSide, back: BackSide };

const expectClose = (vector, expected) =>
  expect(new Vector3(...vector).distanceTo(expected)).toBeLessThan(1e-9);

describe.each(BUILD_OPTIONS)('beside three-mesh-bvh: $split split, $boxes boxes', (options) => {
  const tree = AabbTree.build(primitivesOf(geometry), options);

  test.each(Object.keys(SIDES))('first hits on side %s, between near and far', (side) => {
    const random = randomVectors(1);
    let hits = 0;
    for (let index = 0; index < 600; index++) {
      const origin = random(3);
      const direction = minus(random(), origin);
      const [near, far] = index % 2 ? [0, Infinity] : [1.5, 3.5];
      const peerRay = new Ray(new Vector3(...origin), new Vector3(...direction).normalize());
      const expected = peer
        .raycast(peerRay, SIDES[side], near, far)
        .sort((a, b) => a.distance - b.distance);
      const hit = tree.firstIntersection(ray(origin, direction), { side, near, far });
      const all = tree.allHits(ray(origin, direction), { side, near, far });
      expect(all.map(({ id }) => id)).toEqual(expected.map(({ faceIndex }) => faceIndex));
      expect(hit).toEqual(all[0] ?? null);
      if (!hit) continue;
      hits++;
      expect(hit.distance).toBeCloseTo(expected[0].distance, 10);
      expectClose(hit.point, expected[0].point);
      expectClose(hit.barycentric, expected[0].barycoord);
    }
    expect(hits).toBeGreaterThan(200);
  });

  test('closest points', () => {
    const random = randomVectors(2);
    for (let index = 0; index < 600; index++) {
      const point = random(2.5);
      const expected = peer.closestPointToPoint(new Vector3(...point));
      const found = tree.closestPoint(point);
      expect(found.distance).toBeCloseTo(expected.distance, 12);
      expectClose(found.point, expected.point);
      const weighted = new Vector3();
      tree
        .corners(found.id)
        .forEach((corner, at) =>
          weighted.addScaledVector(new Vector3(...corner), found.barycentric[at]),
        );
      expectClose(found.point, weighted);
    }
  });
});
