import * as withKernel from 'boxwood-bvh';
import * as analysisWithKernel from 'boxwood-bvh/analysis';
import { CylinderGeometry, Mesh, Raycaster, TorusKnotGeometry, Vector3 } from 'three';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import {
  CGAL_SUITES,
  batchFaults,
  batchesOf,
  primitivesOf as primitivesOfSuite,
} from '../support/cgal-vectors.js';
import { ascending, cube, knot, primitivesOf, randomVectors } from '../support/shapes.js';

const { custom, points, ray, segments, sphere, triangles } = withKernel;

/** Loads a second copy of the library, which makes its first tree with this `WebAssembly`. */
async function loadWith(standIn) {
  vi.resetModules();
  const core = await import('boxwood-bvh');
  vi.stubGlobal('WebAssembly', standIn);
  try {
    const trees = [cube(), cube(2)].map((mesh) => core.AabbTree.build(mesh));
    return { core, stats: trees[1].stats() };
  } finally {
    vi.unstubAllGlobals();
  }
}

test.each([
  [false, 'WebAssembly SIMD is not available'],
  [true, 'WebAssembly was refused: not here'],
])('a kernel that does not compile is tried once (valid: %s)', async (isValid, reason) => {
  const Module = vi.fn(function () {
    throw new Error('not here');
  });
  const { stats } = await loadWith({ Module, validate: () => isValid });
  expect(stats).toMatchObject({ primitives: 48, kernelBytes: 0, kernel: { used: false, reason } });
  expect(Module).toHaveBeenCalledOnce();
});

describe('without WebAssembly', () => {
  let without;
  beforeAll(async () => {
    const { core, stats } = await loadWith(undefined);
    expect(stats.kernel).toEqual({ used: false, reason: 'WebAssembly is not available' });
    without = core;
  });

  const cloud = (count, place) =>
    points({ positions: Array.from({ length: count }, (_, index) => place(index)).flat() });
  const random = randomVectors(18);
  const scattered = Array.from({ length: 3000 }, () => random()).flat();
  const MESHES = {
    nothing: triangles({ positions: [] }),
    'a cube': cube(),
    'a knot': knot(400, 20),
    'a grid, full of ties': cube(20),
    'long and short triangles': primitivesOf(new CylinderGeometry(0.1, 0.1, 50, 3000)),
    'float64 far from zero': triangles({ positions: scattered.map((value) => value + 1e7) }),
    'segments in 2D': segments({ positions: scattered, dimensions: 2 }),
    'one point, many times': cloud(700, () => [1, 2, 3]),
    'one point apart from the sample': cloud(700, (index) => [Number(index === 1), 0, 0]),
    'points ever further apart': cloud(2000, (index) => [1.09 ** (index - 1000), 0, 0]),
    'both ends of the range': cloud(700, (index) => [index % 2 ? 3.4e38 : -3.4e38, index, 0]),
    'subnormal points': cloud(700, () => random(1e-41)),
    'custom primitives': custom({
      ids: Array.from({ length: 300 }, (_, place) => 7 * place),
      box: (id) => ({ min: [scattered[id], scattered[id + 1], 0], max: [1, 1, id] }),
    }),
  };

  test.each(Object.entries(MESHES))("the tree over %s is the kernel's", (_, mesh) => {
    const [built, expected] = [without, withKernel].map(({ AabbTree }) => AabbTree.build(mesh));
    expect(built.validate()).toEqual([]);
    expect(built.data.order.join()).toBe(expected.data.order.join());
    expect(built.dump(Infinity)).toBe(expected.dump(Infinity));
    expect(built.data.origin).toEqual(expected.data.origin);
  });

  test.each(CGAL_SUITES)("the answers are CGAL's for $name", (suite) => {
    const tree = without.AabbTree.build(primitivesOfSuite(suite));
    const { rays, queryPoints } = batchesOf(suite);
    expect(batchFaults(suite, tree.castRays(rays), tree.closestPoints(queryPoints))).toEqual([]);
  });

  test('refitted trees, scenes and dynamic trees answer as with the kernel', () => {
    const answersOf = ({ AabbTree, DynamicTree, SceneTree }) => {
      const mesh = knot();
      const tree = AabbTree.build(mesh);
      mesh.positions.forEach((value, at, all) => (all[at] = at % 3 ? value : 1.5 * value));
      tree.refit();
      mesh.positions[0] += 0.5;
      tree.refit([...Array(mesh.count).keys()].filter((id) => id < 24 || id > mesh.count - 24));
      expect(tree.validate()).toEqual([]);
      const matrix = [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 1];
      const scene = new SceneTree([{ tree }, { tree, matrix }]);
      const next = randomVectors(3);
      return [tree, scene, new DynamicTree(mesh)].flatMap((subject) =>
        Array.from({ length: 60 }, () => [
          subject.firstIntersection(ray(next(2), next())),
          subject.closestPoint(next(3)),
          ascending(subject.intersectedIds(sphere(next(2), 0.4))),
          subject.contains?.(next(1.5)),
        ]),
      );
    };
    expect(answersOf(without)).toEqual(answersOf(withKernel));
  });

  test('the analyses give the same reports', async () => {
    const reportsOf = ({ AabbTree }, { meshHealth, deviation, thinnestWall }) => {
      const [fine, coarse] = [knot(32, 6), knot(24, 5)].map((mesh) => AabbTree.build(mesh));
      const { hausdorff, rms } = deviation(fine, coarse);
      return [meshHealth(fine), hausdorff, rms, thinnestWall(coarse)];
    };
    const analysis = await import('boxwood-bvh/analysis');
    expect(reportsOf(without, analysis)).toEqual(reportsOf(withKernel, analysisWithKernel));
  });

  test('the adapter picks what three.js picks', async () => {
    const { accelerateRaycasts, boundsTreeOf } = await import('boxwood-bvh/three');
    const mesh = new Mesh(new TorusKnotGeometry(1, 0.3));
    const raycaster = new Raycaster(new Vector3(5, 0.11, 0.07), new Vector3(-1, 0, 0));
    const faces = () => raycaster.intersectObject(mesh).map(({ faceIndex }) => faceIndex);
    const expected = faces();
    accelerateRaycasts(mesh);
    expect(boundsTreeOf(mesh).tree.stats().kernel.used).toBe(false);
    expect(expected.length).toBeGreaterThan(0);
    expect(faces()).toEqual(expected);
  });

  test('bad input gets the same errors, from a build and from a refit', () => {
    const errorsOf = ({ AabbTree }) => {
      const mesh = cube();
      const tree = AabbTree.build(mesh);
      mesh.positions[13] = NaN;
      const attempts = [
        () => AabbTree.build(mesh),
        () => tree.refit(),
        () => AabbTree.build({ ...cube(), indices: cube().indices.with(7, 24) }),
        () => AabbTree.build(custom({ ids: [4], box: () => ({ min: [1, 1, 1], max: [0, 0, 0] }) })),
      ];
      return attempts.map((attempt) => {
        try {
          attempt();
        } catch (error) {
          return String(error);
        }
      });
    };
    expect(errorsOf(without)).toEqual(errorsOf(withKernel));
    expect(errorsOf(without)).toEqual(Array(4).fill(expect.stringMatching(/^RangeError/)));
  });
});
