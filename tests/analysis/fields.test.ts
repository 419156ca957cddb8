import { AabbTree, SceneTree, points, segments } from 'boxwood-bvh';
import {
  deviation,
  fieldToCsv,
  histogram,
  shareWhere,
  signedOffsets,
  wallThickness,
} from 'boxwood-bvh/analysis';
import { Matrix4, Plane, TetrahedronGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { plus, randomVectors } from '../support/shapes.js';
import { ball, block, facesOf, mapCorners, sceneOf, treeOf, turned, voxels } from './solids.js';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const cloudOf = (positions) => AabbTree.build(points({ positions }));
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
