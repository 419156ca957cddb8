import { AabbTree, SceneTree, points, triangles } from 'boxwood-bvh';
import { clearance, deviation, meshHealth } from 'boxwood-bvh/analysis';
import { BoxGeometry, Matrix4 } from 'three';
import { millisecondsOf } from '../timing.js';
import type { Finding } from './trial.js';
import { cylinder, pipe, TILTED, UPRIGHT } from './turned-parts.js';

/** Ten times the input may take this many times as long. */
const MOST_GROWTH = 20;

interface GrowthCase {
  name: string;
  /** The smaller size. The larger is ten times this. */
  size: number;
  /** Makes the input, which is not timed, and returns the work, which is. */
  prepare: (size: number) => () => unknown;
}

const treeOf = (coordinates: number[]): AabbTree =>
  AabbTree.build(triangles({ positions: new Float32Array(coordinates) }));

const POSES = Object.entries({ upright: UPRIGHT, tilted: TILTED });
const FANS = ['centre', 'rim'] as const;

const shaftInBush = POSES.map(([pose, matrix]): GrowthCase => ({
  name: `clearance of a shaft in a bush, ${pose}, triangles each`,
  size: 400,
  prepare(size) {
    const shaft = treeOf(cylinder({ sides: size / 4, radius: 4.9, length: 60, matrix }));
    const bush = treeOf(pipe({ sides: size / 8, radius: 8, length: 40, matrix }, 5));
    return () => clearance(shaft, bush);
  },
}));

const cylinderHealth = POSES.flatMap(([pose, matrix]) =>
  FANS.map((fan): GrowthCase => ({
    name: `meshHealth of a cylinder with fans from the ${fan}, ${pose}, triangles`,
    size: 3200,
    prepare(size) {
      const tree = treeOf(cylinder({ sides: size / 4, radius: 10, length: 30, matrix }, fan));
      return () => meshHealth(tree);
    },
  })),
);

const pipeHealth = POSES.map(([pose, matrix]): GrowthCase => ({
  name: `meshHealth of a long pipe, ${pose}, triangles`,
  size: 3200,
  prepare(size) {
    const tree = treeOf(pipe({ sides: size / 8, radius: 5, length: 500, matrix }, 4));
    return () => meshHealth(tree);
  },
}));

/** The measured cylinders are a little wider, and have one more side. */
const cylinderDeviation = POSES.flatMap(([pose, placed]) =>
  FANS.map((fan): GrowthCase => ({
    name: `deviation of two cylinders with fans from the ${fan}, ${pose}, triangles`,
    size: 320,
    prepare(size) {
      const matrices = [0, 25].map((x) =>
        new Matrix4().makeTranslation(x, 0, 0).premultiply(placed),
      );
      const [reference, measured] = [0, 1].map((extra) => {
        const part = { sides: size / 8 + extra, radius: 10 + extra / 50, length: 30 };
        return treeOf(matrices.flatMap((matrix) => cylinder({ ...part, matrix }, fan)));
      });
      return () => deviation(reference, measured);
    },
  })),
);

/** Points that are spread evenly through the unit cube, by an additive recurrence. */
const scattered = (index: number): number[] =>
  [0.8191725134, 0.6710436067, 0.5497004779].map((step) => (index * step) % 1);

/** Scanners write zero for each direction from which nothing came back. */
function cloudWithZeros(size: number, firstIndex: number): AabbTree {
  const positions = new Float32Array(3 * size);
  for (let at = 0; at < size; at++) if (at % 5) positions.set(scattered(firstIndex + at), 3 * at);
  return AabbTree.build(points({ positions }));
}

/** Small cubes on a square grid. */
function gridOfCubes(count: number, offset: number): SceneTree {
  const { attributes, index } = new BoxGeometry(0.2, 0.2, 0.2);
  const tree = AabbTree.build(
    triangles({ positions: attributes.position.array, indices: index!.array }),
  );
  const row = Math.ceil(Math.sqrt(count));
  return new SceneTree(
    Array.from({ length: count }, (_, at) => {
      const [x, y, z] = scattered(at).map((value) => offset + value / 10);
      const matrix = TILTED.clone().setPosition((at % row) + x, Math.floor(at / row) + y, z);
      return { tree, matrix: matrix.elements };
    }),
  );
}

/** Boxes fill a cube, about a twentieth of it, and an open box has no lid. */
const containsAmongInstances = ['closed', 'open'].map((kind): GrowthCase => ({
  name: `contains at one point for every 20 ${kind} instances, instances`,
  size: 2000,
  prepare(size) {
    const { attributes, index } = new BoxGeometry();
    const indices = index!.array.slice(kind === 'open' ? 6 : 0);
    const tree = AabbTree.build(triangles({ positions: attributes.position.array, indices }));
    const place = (at: number): number[] => scattered(at).map((x) => x * Math.cbrt(20 * size));
    const scene = new SceneTree(
      Array.from({ length: size }, (_, at) => {
        const [x, y, z] = place(at);
        return { tree, matrix: TILTED.clone().setPosition(x, y, z).elements };
      }),
    );
    // Every other point is within an instance.
    const queries = Array.from({ length: size / 20 }, (_, at) => place(at % 2 ? at : size + at));
    return () => queries.map((query) => scene.contains(query));
  },
}));

const CASES: GrowthCase[] = [
  ...shaftInBush,
  ...cylinderHealth,
  ...pipeHealth,
  ...cylinderDeviation,
  ...containsAmongInstances,
  {
    name: 'clearance of two scenes, instances',
    size: 300,
    prepare(size) {
      const [first, second] = [0, 0.5].map((offset) => gridOfCubes(size, offset));
      return () => clearance(first, second);
    },
  },
  {
    name: 'deviation of clouds with a fifth of their points at zero, points',
    size: 2500,
    prepare(size) {
      const [reference, measured] = [0, size].map((first) => cloudWithZeros(size, first));
      return () => deviation(reference, measured);
    },
  },
  {
    name: 'closestPoint beside each point of such a cloud, points',
    size: 2500,
    prepare(size) {
      const cloud = cloudWithZeros(size, 0);
      const queries = Array.from({ length: size }, (_, id) =>
        cloud.corners(id)[0].map((value) => value - 0.001),
      );
      return () => queries.map((query) => cloud.closestPoint(query));
    },
  },
];

/** Each run gets new input, because the analyses keep what they learn about a tree. */
function leastTime({ prepare }: GrowthCase, size: number): number {
  let least = Infinity;
  for (let runs = 0, total = 0; runs < 8 && total < 1500; runs++) {
    const time = millisecondsOf(prepare(size));
    least = Math.min(least, time);
    total += time;
  }
  return least;
}

/** The environment variable `ONLY` chooses cases by a regular expression. */
export function growth(): Finding[] {
  const only = new RegExp(process.env.ONLY ?? '');
  return CASES.filter(({ name }) => only.test(name)).map((each) => {
    // The larger size goes first, so that the smaller one runs on code that has been optimised.
    const large = leastTime(each, 10 * each.size);
    const small = leastTime(each, each.size);
    return {
      text:
        `${each.name}: ${each.size} in ${small.toFixed(1)} ms and ${10 * each.size} in ` +
        `${large.toFixed(1)} ms, ${(large / small).toFixed(1)}×`,
      holds: large <= MOST_GROWTH * small,
    };
  });
}
