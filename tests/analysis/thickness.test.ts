import { SceneTree } from 'boxwood-bvh';
import {
  histogram,
  shareThinnerThan,
  shareWhere,
  thinnestWall,
  wallThickness,
} from 'boxwood-bvh/analysis';
import fc from 'fast-check';
import { Matrix4, ShapeUtils, TetrahedronGeometry, Vector2, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { plus } from '../support/shapes.js';
import { between, placements, roundedTree } from './rounding.js';
import {
  ball,
  block,
  facesOf,
  mapCorners,
  polygon,
  prism,
  pyramid,
  sceneOf,
  treeOf,
  turned,
} from './solids.js';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const far = (corner) => plus(corner, [500_000, 5_000_000, 0]);

describe('wallThickness', () => {
  const [outer, inner] = [ball(1, 16), turned(ball(0.9, 16))];
  test.each([
    ['one mesh', () => treeOf([...outer, ...inner])],
    ['two meshes', () => sceneOf(outer, inner)],
    ['inside out', () => treeOf(turned([...outer, ...inner]))],
    [
      'wound both ways',
      () => treeOf([...outer, ...inner].map((face, at) => (at % 7 ? face : face.toReversed()))),
    ],
    ['far from zero', () => treeOf(mapCorners([...outer, ...inner], far))],
  ])("a hollow sphere's wall is the difference of its radii: %s", (_, build) => {
    const { min, max, values } = wallThickness(build(), { spacing: Infinity });
    expect(values.every(Number.isFinite)).toBe(true);
    expect(min).toBeCloseTo(0.1, 3);
    expect(max).toBeCloseTo(0.1, 3);
  });

  test('a thin spot in the middle of a coarse face is found from that face', () => {
    const faces = [...block([0, 0, 0], [10, 10, 4]), ...turned(block([1, 6, 1], [2, 7, 3.75]))];
    const result = wallThickness(treeOf(faces));
    const fromTop = result.values.filter((_, at) => result.points[3 * at + 2] === 4);
    expect(new Set(fromTop)).toEqual(new Set([0.25, 4]));
    expect(result.thinnest.map(([, , z]) => z).sort()).toEqual([3.75, 4]);
    expect(sum(result.weights)).toBeCloseTo(360 + 13, 8);
    expect(373 * shareWhere(result, (value) => value < 0.5)).toBeCloseTo(2, 0);
    expect(sum(histogram(result, 0, 5, 10))).toBeCloseTo(373, 8);
  });

  test('parts that touch or enter a solid do not make it thin', () => {
    const others = [block([1, 0, 0], [2, 1, 1]), block([-0.9, 0.25, 0.25], [0.1, 1.25, 1.25])];
    const { min, max } = wallThickness(sceneOf(block(), ...others), { spacing: 0.1 });
    expect([min, max]).toEqual([expect.closeTo(1, 12), expect.closeTo(1, 12)]);
  });

  test('nor do they if both have a hole', () => {
    const holed = (min, max) => block(min, max, 4).slice(1);
    const scene = sceneOf(holed([0, 0, 0], [1, 1, 1]), holed([0, 0.99, 0], [1, 1.99, 1]));
    expect(wallThickness(scene, { spacing: 0.1 }).min).toBeCloseTo(1, 12);
  });

  test('a mirrored and stretched instance is measured in the world', () => {
    const matrix = new Matrix4().makeScale(-3, 2, 0.5).elements;
    const result = wallThickness(new SceneTree([{ tree: treeOf(block()), matrix }]), {
      spacing: 0.5,
    });
    expect([result.min, result.max]).toEqual([0.5, 3]);
  });

  test('a sheet has no thickness, and slivers take few samples', () => {
    const sliver = [
      [0, 0, 0],
      [1, 0, 0],
      [0.5, 1e-6, 0],
    ];
    const { values, thinnest, min } = wallThickness(treeOf([sliver]), { spacing: 0.001 });
    expect([thinnest, min, new Set(values)]).toEqual([null, NaN, new Set([Infinity])]);
    expect(values.length).toBeLessThan(2100);
  });

  test('a spacing that cannot be met is refused', () => {
    expect(() => wallThickness(treeOf(block()), { spacing: 0 })).toThrow(/more than 0/);
    expect(() => wallThickness(treeOf(block()), { spacing: 1e-9 })).toThrow(/more than 20000000/);
  });
});

const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);
const wedge = (degrees) =>
  prism(
    [
      [0, 0],
      [10, 0],
      [10, 10 * tan(degrees)],
    ],
    10,
  );
const square = polygon(4, 10);
const corners = (gap) => [5 + gap / Math.sqrt(8), 5 - gap / Math.sqrt(8)];

/** Solids of about 10 across that are at least 1 thick, but for one place of the given thickness. */
const THIN_PLACES = {
  'a neck between two edges': (gap) => {
    const [high, low] = corners(gap);
    return prism(
      [
        [0, 0],
        [high, 0],
        [high, low],
        [10, low],
        [10, 10],
        [low, 10],
        [low, high],
        [0, high],
      ],
      5,
    );
  },
  'a neck where two solids overlap': (gap) => {
    const [high, low] = corners(gap);
    return [...block([0, 0, 0], [high, high, 5]), ...block([low, low, 0], [10, 10, 5])];
  },
  'a neck where two solids abut': (gap) => [
    ...block([0, 0, 0], [5, 5, 5]),
    ...block([5, 5 - gap, 0], [10, 10, 5]),
  ],
  'a web between two holes': (gap) =>
    prism(
      polygon(4, 12),
      5,
      [-1, 1].map((side) => polygon(12, 2, [side * (2 + gap / 2), 0])),
    ),
  'the floor of a groove': (gap) =>
    prism(
      [
        [0, 0],
        [10, 0],
        [10, 5],
        [8, 5],
        [5, gap],
        [2, 5],
        [0, 5],
      ],
      5,
    ),
  'a pointed void under a face': (gap) => [
    ...block([-5, -5, 0], [5, 5, 6]),
    ...turned(pyramid(polygon(5, 2), 3, [0.3, 0.1, gap])),
  ],
  'two voids corner to corner': (gap) => {
    const start = 5 + gap / Math.sqrt(3);
    return [
      ...block([0, 0, 0], [10, 10, 10]),
      ...turned([...block([2, 2, 2], [5, 5, 5]), ...block([start, start, start], [8, 8, 8])]),
    ];
  },
  'two voids whose edges cross': (gap) => {
    const rod = mapCorners(prism(polygon(4, 1), 4), (at) => plus(at, [1 + gap / 2, 0, -2]));
    return [
      ...block([-5, -5, -5], [5, 5, 5]),
      ...turned([...rod, ...mapCorners(rod, ([x, y, z]) => [-x, z, y])]),
    ];
  },
  'a fin that barely stands out of a block': (gap) => [
    ...block([0, 0, 0], [10, 10, 5]),
    ...block([3, 2, 2], [3 + gap, 8, 5.02]),
  ],
  'a neck with three sides, where a point is sunk into a plate': (gap) => [
    ...block([-5, -5, -3], [5, 5, 0]),
    ...pyramid(polygon(3, 4), 4 - gap / 1.5, [0, 0, -gap / 1.5]),
  ],
  'a pin with three sides': (gap) => [
    ...block([-5, -5, -5], [5, 5, 1]),
    ...prism(polygon(3, gap / 1.5), 4),
  ],
};

describe('the thinnest wall', () => {
  test.each(Object.keys(THIN_PLACES))('is found at %s, without samples there', (name) => {
    const property = fc.property(between(0.05, 0.6), placements, (gap, { scale, place }) => {
      const tree = roundedTree(place(THIN_PLACES[name](gap)));
      const { min, thinnest, resolution } = wallThickness(tree, { spacing: Infinity });
      expect(Math.abs(min - gap * scale)).toBeLessThan(resolution);
      expect(Math.abs(thinnestWall(tree).thickness - min)).toBeLessThan(resolution);
      const [from, to] = thinnest.map((end) => new Vector3(...end));
      expect(from.distanceTo(to) / min).toBeCloseTo(1, 9);
      for (const end of thinnest) expect(tree.closestPoint(end).distance).toBeLessThan(resolution);
    });
    fc.assert(property, { seed: 13, numRuns: 40 });
  });

  test.each([
    ['a wedge of 30°', wedge(30), 5],
    ['a wedge of 45°', wedge(45), Math.sqrt(50)],
    [
      'a pyramid with a pitch of 35°',
      pyramid(square, 0, [0, 0, Math.sqrt(50) * tan(35)]),
      Math.sqrt(50) * tan(35),
    ],
    ['a tetrahedron', facesOf(new TetrahedronGeometry(3)), 4],
    ['a round pin', prism(polygon(64, 1), 10), 2 * Math.cos(Math.PI / 64)],
    [
      'a plaque sunk into a block',
      [...block([0, 0, 0], [9, 9, 4]), ...block([2, 2, 3.8], [7, 7, 4.3])],
      4,
    ],
    [
      'two plates face to face',
      [...block([0, 0, 0], [9, 9, 0.5]), ...block([0, 0, 0.5], [9, 9, 1])],
      1,
    ],
    [
      'an insert just under a face',
      [...block([0, 0, 0], [9, 9, 9]), ...block([0.1, 2, 2], [7, 7, 2.2])],
      9,
    ],
    [
      'blocks that touch along an edge',
      [...block([0, 0, 0], [5, 5, 5]), ...block([5, 5, 0], [10, 10, 5])],
      5,
    ],
  ])('of %s is its body, and no edge or buried face', (_, faces, expected) => {
    const property = fc.property(placements, ({ scale, place }) => {
      const { min } = wallThickness(roundedTree(place(faces)), { spacing: scale });
      expect(min / scale).toBeCloseTo(expected, 3);
    });
    fc.assert(property, { seed: 13, numRuns: 25 });
  });

  test.each([
    ['a blade of 29°', wedge(29)],
    ['a blade of 2°', wedge(2)],
    ['a needle', pyramid(polygon(24, 1), 0, [0, 0, 10])],
    ['a void that touches a face', THIN_PLACES['a pointed void under a face'](0)],
    [
      'a void that lies on a face',
      [...block([0, 0, 0], [9, 9, 9]), ...turned(block([2, 2, 0], [7, 7, 4]))],
    ],
  ])('of %s is nothing', (_, faces) => {
    const property = fc.property(placements, ({ scale, place }) => {
      const { min, resolution } = wallThickness(roundedTree(place(faces)), { spacing: scale });
      expect(min).toBeLessThan(resolution);
    });
    fc.assert(property, { seed: 13, numRuns: 25 });
  });

  test('shows in the colours and the share, and an edge does not', () => {
    const neck = wallThickness(treeOf(THIN_PLACES['a neck between two edges'](0.3)));
    const thin = [...neck.values.keys()].filter((at) => neck.values[at] < 0.8);
    const heights = thin.map((at) => neck.points[3 * at + 2]);
    expect(Math.min(...heights)).toBeLessThan(0.1);
    expect(Math.max(...heights)).toBeGreaterThan(4.9);
    for (const at of thin) {
      expect(Math.hypot(neck.points[3 * at] - 5, neck.points[3 * at + 1] - 5)).toBeLessThan(0.5);
    }
    expect(shareThinnerThan(neck, 0.8)).toBeGreaterThan(0);
    expect(shareThinnerThan(wallThickness(treeOf(wedge(45))), 7)).toBe(0);
  });

  test('is not the sharp notch between a plate and a block that is sunk into it at a slant', () => {
    const slanted = mapCorners(block([2, 2, -1], [8, 8, 4]), ([x, y, z]) => [
      x,
      y,
      z + (x - 2) * tan(12),
    ]);
    const property = fc.property(placements, ({ scale, place }) => {
      const tree = roundedTree(place([...block([0, 0, -3], [10, 10, 0]), ...slanted]));
      expect(thinnestWall(tree).thickness / scale).toBeCloseTo(3, 3);
    });
    fc.assert(property, { seed: 13, numRuns: 25 });
  });

  test('is not the corner at which an undercut pocket opens onto a side face', () => {
    // The pocket's floor is at z = 5. One wall is slightly hollow, and its facets fan out from `corner`.
    const corner = [20, 3, 5];
    const floor = [corner, [10, 6, 5], [10, -3, 5], [20, -3, 5]];
    const rim = [
      [20, 3],
      [18, 3.7],
      [16, 4.35],
      [14, 4.95],
      [10, 6],
      [10, -3],
      [20, -3],
    ].map(([x, y]) => [x, y, 10]);
    const filled = (ring, [u, v]) =>
      ShapeUtils.triangulateShape(
        ring.map((point) => new Vector2(point[u], point[v])),
        [],
      ).map((face) => face.map((at) => ring[at]));
    const top = [...rim, [20, -20, 10], [-20, -20, 10], [-20, 20, 10], [20, 20, 10]];
    const side = [
      rim[0],
      corner,
      floor[3],
      rim[6],
      [20, -20, 10],
      [20, -20, 0],
      [20, 20, 0],
      [20, 20, 10],
    ];
    const faces = [
      ...block([-20, -20, 0], [20, 20, 10]).filter(
        (face) => !face.every(([x]) => x === 20) && !face.every(([, , z]) => z === 10),
      ),
      ...filled(top, [0, 1]),
      ...filled(side, [1, 2]),
      ...filled(floor, [0, 1]),
      ...filled([floor[1], floor[2], rim[5], rim[4]], [1, 2]),
      ...filled([floor[2], floor[3], rim[6], rim[5]], [0, 2]),
      ...[0, 1, 2, 3].map((at) => [corner, rim[at], rim[at + 1]]),
      [corner, rim[4], floor[1]],
    ];
    const property = fc.property(placements, ({ scale, place }) => {
      expect(thinnestWall(roundedTree(place(faces))).thickness / scale).toBeCloseTo(5, 3);
    });
    fc.assert(property, { seed: 13, numRuns: 25 });
  });

  test('is not too thin at its own limit', () => {
    const box = [
      ...block([0, 0, 0], [40, 30, 20]),
      ...turned(block([0.8, 0.8, 0.8], [39.2, 29.2, 19.2])),
    ];
    const result = wallThickness(roundedTree(box));
    expect(result.min).toBeLessThan(0.8);
    expect(shareThinnerThan(result, 0.8)).toBe(0);
    expect(shareThinnerThan(result, 0.801)).toBeGreaterThan(0.9);
  });

  test('of two hollow parts in one place is that of each', () => {
    const hollow = treeOf([
      ...block([0, 0, 0], [40, 30, 20]),
      ...turned(block([1, 2, 3], [37, 26, 15])),
    ]);
    const matrix = new Matrix4().makeTranslation(-0.6, 0, 0).elements;
    const scene = new SceneTree([{ tree: hollow }, { tree: hollow, matrix }]);
    expect(wallThickness(scene, { spacing: 2 }).min).toBeCloseTo(1, 12);
  });
});
