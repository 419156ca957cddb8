import { AabbTree, SceneTree, points, segments } from 'boxwood-bvh';
import { deviation, fieldToCsv, shareWithin, signedOffsets } from 'boxwood-bvh/analysis';
import fc from 'fast-check';
import { Plane, TetrahedronGeometry, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { plus, randomVectors } from '../support/shapes.js';
import { between, placements, roundedTree } from './rounding.js';
import { ball, block, facesOf, polygon, prism, sceneOf, treeOf, turned, voxels } from './solids.js';

const cloudOf = (positions) => AabbTree.build(points({ positions }));
const far = (corner) => plus(corner, [500_000, 5_000_000, 0]);

describe('deviation', () => {
  test.each([
    [1, 1.05],
    [1.05, 1],
  ])('concentric spheres of radii %f and %f', (from, to) => {
    const result = deviation(treeOf(ball(from, 16)), treeOf(ball(to, 16)), { spacing: 0.05 });
    for (const name of ['min', 'max', 'mean']) expect(result[name]).toBeCloseTo(to - from, 3);
    for (const value of [result.rms, ...Object.values(result.hausdorff)])
      expect(value).toBeCloseTo(0.05, 3);
  });

  test('the Hausdorff distance differs by direction, and sees the middle of a coarse face', () => {
    const bumped = [...block([0, 0, 0], [3, 3, 1]), ...block([1, 1, 1], [2, 2, 1.5])];
    const { hausdorff } = deviation(treeOf(bumped), treeOf(block([0, 0, 0], [3, 3, 1])), {
      spacing: 0.1,
    });
    expect(hausdorff).toEqual({ toReference: expect.closeTo(0, 14), fromReference: 0.5 });
    const places = [0, 1, 2].flatMap((x) => [0, 1, 2].map((y) => [x, y, 0]));
    const { max } = deviation(
      treeOf(voxels(places.toSpliced(4, 1))),
      treeOf(block([0, 0, 0], [3, 3, 1])),
    );
    expect(max).toBeCloseTo(0.5, 1);
  });

  test('a point cloud is measured point by point, and written as CSV', () => {
    const result = deviation(treeOf(block()), cloudOf([0.5, 0.5, 3, 0.5, 0.5, 0.75]), {
      spacing: 1,
    });
    expect(result).toMatchObject({ min: -0.25, max: 2, mean: 0.875, rms: Math.sqrt(4.0625 / 2) });
    expect([...fieldToCsv(result, 'deviation')].join('')).toBe(
      'x,y,z,deviation,weight\n0.5,0.5,3,2,1\n0.5,0.5,0.75,-0.25,1\n',
    );
    expect(deviation(cloudOf([0, 0, 0]), cloudOf([3, 4, 0])).max).toBe(5);
    expect(() => deviation(new SceneTree(), cloudOf([0, 0, 0]))).toThrow(/empty/);
  });

  test('lines are sampled along their length, and beside a surface they set only the extremes', () => {
    const wire = AabbTree.build(segments({ positions: [0.5, 0.5, 0, 0.5, 0.5, 1] }));
    const cube = treeOf(block());
    expect([...deviation(cube, wire, { spacing: 0.25 }).values]).toEqual([
      0, -0.25, -0.5, -0.25, 0,
    ]);
    expect([...deviation(cube, wire, { spacing: Infinity }).values]).toEqual([0, 0, -0.5]);
    expect(() => deviation(wire, wire, { spacing: 1e-9 })).toThrow(/more than 20000000/);

    const mixed = new SceneTree([cube, wire, cloudOf([0, 0, 3])].map((tree) => ({ tree })));
    const result = deviation(cube, mixed, { spacing: 0.25 });
    expect(result).toMatchObject({ min: -0.5, max: 2, rms: expect.closeTo(0, 12) });
    expect(deviation(mixed, cube, { spacing: 0.25 }).hausdorff.fromReference).toBe(2);
  });

  test('every sign is right near the edges and corners of a tetrahedron, however it is wound', () => {
    const faces = facesOf(new TetrahedronGeometry());
    const planes = faces.map((face) =>
      new Plane().setFromCoplanarPoints(...face.map((at) => new Vector3(...at))),
    );
    const random = randomVectors(6);
    const probes = Array.from({ length: 5000 }, () => random());
    const expected = probes.map((at) =>
      planes.every((plane) => plane.distanceToPoint(new Vector3(...at)) < 0),
    );
    for (const wound of [faces, turned(faces), faces.with(0, faces[0].toReversed())]) {
      const offsets = signedOffsets(treeOf(wound), Float64Array.from(probes.flat()));
      expect(Array.from(offsets, (value) => value < 0)).toEqual(expected);
    }
  });

  test('signs are right on a lattice around a notched solid, and with a hole in a cube', () => {
    const places = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ];
    const steps = [-0.5, 0, 0.25, 0.75, 1, 1.25, 2, 2.5];
    const probes = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => [x, y, z])));
    const tree = treeOf(voxels(places));
    const offsets = signedOffsets(tree, Float64Array.from(probes.flat()));
    expect([...offsets]).toEqual(probes.map((at) => expect.closeTo(tree.signedDistance(at), 12)));

    const holed = treeOf(block().slice(1));
    const inside = [0.2, 0.5, 0.8].flatMap((y) => [0.2, 0.5, 0.8].flatMap((z) => [0.8, y, z]));
    const outside = inside.map((value, at) => (at % 3 ? value : 1.4));
    expect(signedOffsets(holed, Float64Array.from(inside)).every((value) => value < 0)).toBe(true);
    expect(signedOffsets(holed, Float64Array.from(outside)).every((value) => value > 0)).toBe(true);
  });

  test('a point beside a buried face is inside, where one solid is sunk into another', () => {
    const [body, boss] = [block([0, 0, 0], [4, 4, 4]), block([3, 1, 1], [5, 3, 3])];
    const probes = Float64Array.of(2.75, 2, 2, 4.25, 2, 2, 5.25, 2, 2);
    for (const tree of [sceneOf(body, boss), treeOf([...body, ...boss])]) {
      expect([...signedOffsets(tree, probes)]).toEqual([-0.25, -0.25, 0.25]);
    }
  });

  test('an open sheet has an above and a below', () => {
    const ground = block()
      .filter((face) => face.every(([, , z]) => z === 1))
      .map((face) => face.map(far));
    const probes = [
      [0.5, 0.25, 1.5],
      [0.5, 0.25, 0.75],
    ].flatMap(far);
    expect([...deviation(treeOf(ground), cloudOf(probes), { spacing: 1 }).values]).toEqual([
      0.5, -0.25,
    ]);
  });
});

describe('the extremes of a deviation', () => {
  const STEPS = 40;
  const vectorsOf = (face) => face.map((corner) => new Vector3(...corner));

  /** A grid of points on each face, and how far any point of the faces can be from the grid. */
  function gridOver(faces) {
    const grid = faces.map(vectorsOf).flatMap(([a, b, c]) => {
      const own = [];
      for (let u = 0; u <= STEPS; u++) {
        for (let v = 0; u + v <= STEPS; v++) {
          const toB = b
            .clone()
            .sub(a)
            .multiplyScalar(u / STEPS);
          own.push(
            a
              .clone()
              .add(toB)
              .addScaledVector(c.clone().sub(a), v / STEPS),
          );
        }
      }
      return own;
    });
    const edges = faces
      .map(vectorsOf)
      .flatMap((own) => own.map((at, k) => at.distanceTo(own.at(k - 1))));
    return { grid, gap: Math.max(...edges) / STEPS };
  }

  function distancesTo(faces, grid) {
    const own = faces.map((face) => new Triangle(...vectorsOf(face)));
    const foot = new Vector3();
    return grid.map((at) =>
      Math.min(...own.map((face) => face.closestPointToPoint(at, foot).distanceTo(at))),
    );
  }

  const greatest = (values) => values.reduce((a, b) => Math.max(a, b));
  const corner = fc.tuple(between(-1, 1), between(-1, 1), between(-1, 1));
  const isSound = (face) => new Triangle(...vectorsOf(face)).getArea() > 0.01;

  test('hold a dense brute force between their bounds, on random triangles', () => {
    const soup = fc.array(fc.tuple(corner, corner, corner).filter(isSound), {
      minLength: 1,
      maxLength: 8,
    });
    const property = fc.property(soup, soup, (reference, measured) => {
      const { hausdorff, error } = deviation(treeOf(reference), treeOf(measured), {
        spacing: Infinity,
      });
      expect(error).toBeLessThan(1e-6);
      for (const [found, from, to] of [
        [hausdorff.toReference, measured, reference],
        [hausdorff.fromReference, reference, measured],
      ]) {
        const { grid, gap } = gridOver(from);
        const sampled = greatest(distancesTo(to, grid));
        expect(sampled).toBeLessThanOrEqual(found + error);
        expect(found).toBeLessThanOrEqual(sampled + gap);
      }
    });
    fc.assert(property, { seed: 13, numRuns: 150 });
  });

  test('and so do min and max, with their signs, on random solids', () => {
    const volumeOf = (own) => {
      const [a, b, c, d] = vectorsOf(own);
      return b.sub(a).cross(c.sub(a)).dot(d.sub(a));
    };
    const tetrahedron = (size) =>
      fc
        .tuple(corner, corner, corner, corner)
        .filter((own) => volumeOf(own) > 0.3)
        .map((own) => own.map((at) => at.map((value) => size * value)))
        .map(([a, b, c, d]) => [
          [a, c, b],
          [a, b, d],
          [b, c, d],
          [c, a, d],
        ]);
    const measuredSolids = fc.oneof(tetrahedron(1), tetrahedron(0.1), tetrahedron(8));
    const property = fc.property(tetrahedron(1), measuredSolids, (reference, measured) => {
      const result = deviation(treeOf(reference), treeOf(measured), { spacing: Infinity });
      const planes = reference.map((face) => new Plane().setFromCoplanarPoints(...vectorsOf(face)));
      const { grid, gap } = gridOver(measured);
      const signed = distancesTo(reference, grid).map((distance, at) =>
        planes.every((plane) => plane.distanceToPoint(grid[at]) < 0) ? -distance : distance,
      );
      for (const [found, sign] of [
        [result.max, 1],
        [-result.min, -1],
      ]) {
        const sampled = greatest(signed.map((value) => sign * value));
        expect(sampled).toBeLessThanOrEqual(found + result.error);
        expect(found).toBeLessThanOrEqual(sampled + gap);
      }
    });
    fc.assert(property, { seed: 13, numRuns: 200 });
  });

  test('are found between the vertices of two terrains with opposite diagonals', () => {
    const terrain = (diagonal) =>
      Array.from({ length: 400 }, (_, cell) => {
        const [x, y] = [cell % 20, Math.floor(cell / 20)];
        const at = (u, v) => [x + u, y + v, x + u === 7 && y + v === 11 ? 0.8 : 0];
        const [a, b, c, d] = [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
        return diagonal
          ? [
              [a, b, c],
              [a, c, d],
            ]
          : [
              [a, b, d],
              [b, c, d],
            ];
      }).flat();
    const result = deviation(treeOf(terrain(0)), treeOf(terrain(1)), { spacing: Infinity });
    // Where the diagonals cross, one is at 0 and the other at 0.4, on a face that slopes by 0.8.
    expect(result.min).toBeCloseTo(-0.4 / Math.hypot(1, 0.8), 5);
    expect(result.max).toBeGreaterThan(0.3);
  });

  test('of flat parts that are equal but triangulated differently are rounding, to the least error', () => {
    const rim = polygon(600, 5);
    const fanned = prism(rim, 3).filter((face) => new Set(face.map(([, , z]) => z)).size > 1);
    const ring = rim.map((point) => point.map(Math.fround));
    ring.forEach((point, at) => {
      const next = ring[(at + 1) % ring.length];
      fanned.push(
        [
          [0, 0, 3],
          [...point, 3],
          [...next, 3],
        ],
        [
          [0, 0, 0],
          [...next, 0],
          [...point, 0],
        ],
      );
    });
    const pairs = [
      [prism(rim, 3), fanned],
      [block([0, 0, 0], [9, 5, 3], 7), block([0, 0, 0], [9, 5, 3], 16)],
    ];
    const property = fc.property(placements, fc.constantFrom(...pairs), ({ place }, pair) => {
      const result = deviation(...pair.map((faces) => roundedTree(place(faces))), {
        spacing: Infinity,
      });
      expect(result.error).toBe(result.resolution / 2);
      expect(Math.max(...Object.values(result.hausdorff))).toBeLessThan(result.resolution / 2);
      expect(shareWithin(result, 0)).toBe(1);
    });
    fc.assert(property, { seed: 13, numRuns: 8 });
  });

  test('keep a share from being whole, though no sample with weight is past the tolerance', () => {
    const outline = polygon(4, 700);
    const drilled = roundedTree(prism(outline, 10, [polygon(32, 1.5, [100, 37])]));
    const result = deviation(drilled, roundedTree(prism(outline, 10)), { spacing: Infinity });
    expect(result.max).toBeCloseTo(1.5 * Math.cos(Math.PI / 32), 3);
    expect(
      new Vector3()
        .fromArray(result.points, 3 * result.maxAt)
        .setZ(0)
        .distanceTo(new Vector3(100, 37)),
    ).toBeLessThan(0.01);
    expect(shareWithin(result, 0.1)).toBeLessThan(1);
    expect(shareWithin(result, 1.5)).toBe(1);
  });

  test('have the right sign within solids that touch, however those are ordered and wound', () => {
    const [lower, upper] = [block([0, 0, 0], [2, 2, 2]), block([0, 0, 2], [2, 2, 4])];
    const probes = Float64Array.of(1.19, 1.13, 2.33, 0.9, 1.2, 1.75, 2.5, 1, 2);
    for (const solids of [
      [lower, upper],
      [upper, lower],
      [turned(lower), turned(upper)],
    ]) {
      for (const tree of [treeOf(solids.flat()), sceneOf(...solids)]) {
        expect([...signedOffsets(tree, probes)].map(Math.sign)).toEqual([-1, -1, 1]);
      }
    }
  });
});
