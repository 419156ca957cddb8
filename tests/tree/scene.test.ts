import {
  AabbTree,
  SceneTree,
  box,
  plane,
  points,
  ray,
  segments,
  sphere,
  triangles,
} from 'boxwood-bvh';
import {
  BoxGeometry,
  Euler,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Quaternion,
  Raycaster,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { cornersOf } from '../support/oracle.js';
import {
  ascending,
  cube,
  knot,
  minus,
  plus,
  primitivesOf,
  randomVectors,
} from '../support/shapes.js';

const place = (position, scale = [1, 1, 1], turn = [0, 0, 0]) =>
  new Matrix4().compose(
    new Vector3(...position),
    new Quaternion().setFromEuler(new Euler(...turn)),
    new Vector3(...scale),
  );

const bake = (instances) =>
  triangles({
    positions: instances.flatMap(({ tree, matrix }) =>
      cornersOf(tree.primitives)
        .flat()
        .flatMap((at) => [...new Vector3(...at).applyMatrix4(new Matrix4().fromArray(matrix))]),
    ),
  });

describe.each([[[0, 0, 0]], [[5e5, 5e6, 0]]])(
  'a scene at %j answers as its baked mesh',
  (centre) => {
    const trees = [
      AabbTree.build(knot(32, 6)),
      AabbTree.build(cube(3)),
      AabbTree.build(cube(2), { boxes: 'float64' }),
    ];
    const random = randomVectors(1);
    const scales = [
      [1, 1, 1],
      [1, 1, 2],
      [-1, 1, 1],
      [0.3, 0.3, 0.3],
      [1, 0, 1],
      [3, -0.01, 1],
      [1, 1.2, 1],
    ];
    const instances = Array.from({ length: 21 }, (_, at) => ({
      tree: trees[at % 3],
      matrix: place(plus(centre, random(4)), scales[at % 7], random(3)).elements,
    }));
    const scene = new SceneTree(instances);
    const baked = AabbTree.build(bake(instances));
    const corners = cornersOf(baked.primitives);
    const somewhere = Array.from({ length: 300 }, () => plus(centre, random(5)));

    test('for rays, even those aimed at vertices', () => {
      somewhere.forEach((origin, at) => {
        const query = ray(origin, at % 2 ? random() : minus(corners[at * 11][0], origin));
        const hit = baked.firstIntersection(query);
        expect(scene.firstIntersection(query)).toEqual(hit && { ...hit, ...scene.locate(hit.id) });
        expect(scene.countIntersections(query)).toBe(baked.countIntersections(query));
      });
    });

    test('for closest points', () => {
      expect(scene.closestPoints(somewhere.flat())).toEqual(baked.closestPoints(somewhere.flat()));
      expect(scene.kNearest(centre, 20)).toMatchObject(baked.kNearest(centre, 20));
    });

    test('for overlaps and bounds', () => {
      for (const at of somewhere.slice(0, 20)) {
        for (const query of [sphere(at, 3), box(at, plus(at, [4, 4, 4])), plane(at, random())]) {
          expect(ascending(scene.intersectedIds(query))).toEqual(
            ascending(baked.intersectedIds(query)),
          );
        }
      }
      expect(scene.bounds()).toEqual(baked.bounds());
    });
  },
);

test('the front of a mirrored instance is the one that three.js picks', () => {
  const mesh = new Mesh(new BoxGeometry());
  mesh.scale.set(-1, 1, 1);
  mesh.updateMatrixWorld();
  const scene = new SceneTree([
    { tree: AabbTree.build(primitivesOf(mesh.geometry)), matrix: mesh.matrixWorld.elements },
  ]);
  const [expected] = new Raycaster(new Vector3(0.1, 0.2, 3), new Vector3(0, 0, -1)).intersectObject(
    mesh,
  );
  const hit = scene.firstIntersection(ray([0.1, 0.2, 3], [0, 0, -1]), { side: 'front' });
  expect(hit).toMatchObject({ primitive: expected.faceIndex, distance: expected.distance });
  expect(scene.signedDistance([0, 0, 0])).toBe(-0.5);
});

test('a solid may be made of several instances', () => {
  const { positions, indices } = cube();
  const matrix = place([5, 0, 0], [1, 2, 3], [1, 1, 1]).elements;
  const faces = [0, 1, 2, 3, 4, 5].map((at) =>
    triangles({ positions, indices: indices.slice(6 * at, 6 * at + 6) }),
  );
  const scene = new SceneTree(faces.map((face) => ({ tree: AabbTree.build(face), matrix })));
  expect([scene.contains([5, 0, 0]), scene.contains([0, 0, 0])]).toEqual([true, false]);
});

test.each([1, 40, 0])(
  'a room of squares scaled by (5, 5, %d) encloses as its baked mesh',
  (depth) => {
    const tree = AabbTree.build(primitivesOf(new PlaneGeometry(2, 2, 6, 6)));
    const quarter = Math.PI / 2;
    const walls = [
      [
        [0, 0, 5],
        [0, 0, 0],
      ],
      [
        [0, 0, -5],
        [2 * quarter, 0, 0],
      ],
      [
        [5, 0, 0],
        [0, quarter, 0],
      ],
      [
        [-5, 0, 0],
        [0, -quarter, 0],
      ],
      [
        [0, 5, 0],
        [-quarter, 0, 0],
      ],
      [
        [0, -5, 0],
        [quarter, 0, 0],
      ],
    ].map(([position, turn], at) => {
      const mirror = depth > 0 && at % 2 ? -1 : 1;
      return { tree, matrix: place(position, [5 * mirror, 5, depth], turn).elements };
    });
    const scene = new SceneTree(walls);
    const random = randomVectors(1);
    for (const point of Array.from({ length: 200 }, () => random(7))) {
      expect(scene.contains(point)).toBe(point.every((x) => Math.abs(x) < 5));
    }
  },
);

test('an outline in a scene encloses nothing', () => {
  const outline = segments({
    positions: [0, 0, 4, 0, 0, 4],
    indices: [0, 1, 1, 2, 2, 0],
    dimensions: 2,
  });
  expect(new SceneTree([{ tree: AabbTree.build(outline) }]).contains([1, 1, 0])).toBe(false);
});

test('moving, hiding and refitting keep ids and rebuild no mesh', () => {
  const tree = AabbTree.build(cube());
  const empty = AabbTree.build(triangles({ positions: [] }));
  const cloud = AabbTree.build(points({ positions: [0, 0, 50] }));
  const scene = new SceneTree([
    { tree },
    { tree: empty },
    { tree, matrix: place([0, 0, -5]).elements },
    { tree: cloud },
  ]);
  const down = ray([0.1, 0.2, 10], [0, 0, -1]);
  const first = scene.firstIntersection(down);
  expect(first).toMatchObject({ instance: 0, distance: 9 });

  scene.setVisible(0, false);
  expect(scene.firstIntersection(down)).toMatchObject({
    id: first.id + 12,
    instance: 2,
    distance: 14,
  });
  expect(scene.closestPoint([0, 0, 0], { hint: 0 }).distance).toBe(4);
  scene.setMatrix(2, place([0, 0, 5]).elements);
  expect(scene.firstIntersection(down).distance).toBe(4);
  expect(scene.corners(24)).toEqual([[0, 0, 50]]);
  expect(tree.revision).toBe(0);

  tree.primitives.positions.forEach((x, at, positions) => (positions[at] = 2 * x));
  const { revision } = scene;
  AabbTree.build(cube()).refit();
  expect(scene.revision).toBe(revision);
  tree.refit();
  expect(scene.firstIntersection(ray([1.5, 1.4, 10], [0, 0, -1])).distance).toBe(3);
  expect(scene.revision).toBeGreaterThan(revision);

  cloud.primitives.positions[2] = 60;
  scene.refit();
  expect(scene.closestPoint([0, 0, 61]).distance).toBe(1);
});

test('a bad matrix is refused, and changes nothing', () => {
  const scene = new SceneTree([{ tree: AabbTree.build(cube()) }]);
  expect(() => scene.setMatrix(0, [1, 2, 3])).toThrow('16 finite numbers');
  expect(() => scene.setMatrix(0, place([1, 2, 3]).transpose().elements)).toThrow('column-major');
  expect(() => scene.setMatrix(0, place([1e39, 0, 0]).elements)).toThrow('beyond ±3.4e38');
  expect(() => scene.add(scene.instances[0].tree)).toThrow('An instance is { tree, matrix }');
  expect(() => scene.setVisible(1, true)).toThrow('no instance 1');
  expect(scene.bounds()).toEqual({ min: [-1, -1, -1], max: [1, 1, 1] });
});
