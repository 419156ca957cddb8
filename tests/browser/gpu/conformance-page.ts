import { AabbTree, points, SceneTree, sphere, triangles } from 'boxwood-bvh';
import * as THREE from 'three';
import { start } from './languages.js';
import { knot, placed, random, treeOf } from './shapes.js';

async function withGpu(language, tree, work) {
  const { open, assertSound } = await start(language);
  THREE.MathUtils.seededRandom(7);
  const gpu = open(tree);
  const result = await work(gpu);
  gpu.dispose();
  assertSound();
  return result;
}

/** How the GPU's answers differ from the CPU's, with lengths relative to the tree's size. */
async function compare(gpu, tree, count = 2000) {
  const { min, max } = tree.bounds();
  const size = Math.max(...max.map((high, axis) => high - min[axis]));
  const near = () => min.map((low, axis) => random(low - size / 4, max[axis] + size / 4));
  const places = Array.from({ length: count }, near);
  const rays = places.flatMap((from) => [...from, ...near().map((to, axis) => to - from[axis])]);

  const [cast, expected, any] = [
    await gpu.castRays(rays),
    tree.castRays(rays),
    await gpu.anyHits(rays),
  ];
  const [found, closest] = [
    await gpu.closestPoints(places.flat()),
    tree.closestPoints(places.flat()),
  ];
  const worst = (gap) => Math.max(...places.map((_, at) => Math.abs(gap(at)) / size || 0));
  const pointAt = (at) => [...found.points.subarray(at * 3, at * 3 + 3)];
  const lengthTo = (at) => Math.hypot(...pointAt(at).map((to, axis) => to - places[at][axis]));
  return {
    hitShare: expected.ids.filter((id) => id >= 0).length / count,
    otherIds: cast.ids.filter((id, at) => id !== expected.ids[at]).length,
    otherAnyHits: any.filter((hit, at) => hit !== Number(expected.ids[at] >= 0)).length,
    rayError: worst((at) => cast.distances[at] - expected.distances[at]),
    distanceError: worst((at) => found.distances[at] - closest.distances[at]),
    // A point at the right distance that lies on the surface is a closest point, ties or not.
    pointError: worst((at) => lengthTo(at) - closest.distances[at]),
    offSurface: worst((at) => tree.closestPoint(pointAt(at)).distance),
  };
}

export async function compareMesh(language, options, scale = 1, shift = 0) {
  const Numbers = shift ? Float64Array : Float32Array;
  const tree = treeOf(knot(), options, (from) => Numbers.from(from, (x) => x * scale + shift));
  return withGpu(language, tree, (gpu) => compare(gpu, tree));
}

export async function compareAfterRefit(language) {
  const tree = treeOf(knot());
  return withGpu(language, tree, async (gpu) => {
    await gpu.castRays([0, 0, 0, 1, 0, 0]);
    tree.primitives.positions.forEach((x, at, all) => (all[at] = x * 2 + Math.sin(3 * x)));
    tree.refit();
    return compare(gpu, tree);
  });
}

/** Plain, mirrored, unevenly scaled, sheared and flattened instances, then each kind of change. */
export async function compareScene(language, shift) {
  const [ball, loop] = [treeOf(new THREE.SphereGeometry(0.7, 24, 12)), treeOf(knot())];
  const at = (x, y, z) => [x + shift, y - shift, z];
  const shear = new THREE.Matrix4().makeShear(0.9, 0, 0.8, 0, 0, 1.5);
  const scene = new SceneTree(
    [
      [loop, placed(at(0, 0, 0), [1, 1, 1])],
      [loop, placed(at(2, 0, 0), [-1, 1, 1])],
      [ball, placed(at(0, 2, 0), [0.3, 1, 2])],
      [ball, placed(at(2, 2, 1), [1, 1, 1]).multiply(shear)],
      [treeOf(new THREE.PlaneGeometry(1, 1, 3, 3)), placed(at(1, 1, -1), [2, 1, 0], 0)],
    ].map(([tree, matrix]) => ({ tree, matrix: matrix.elements })),
  );
  const changes = [
    () => {},
    () => scene.setMatrix(0, placed(at(1, 1, 1), [1, -2, 1]).elements),
    () => scene.setVisible(1, false),
    () => {
      for (let copy = 0; copy < 40; copy++) {
        const matrix = placed(at(random(0, 2), random(0, 2), random()), [0.2, 0.1, 0.3], copy);
        scene.add({ tree: ball, matrix: matrix.elements });
      }
    },
    () => {
      ball.primitives.positions.forEach((x, place, all) => (all[place] = 1.3 * x));
      ball.refit();
      scene.refit();
    },
    () => {
      for (let copy = 5; copy < 45; copy += 2) scene.remove(copy);
      scene.setVisible(1, true);
    },
    // The last instances of the first mesh go, and a new mesh comes.
    () => {
      [0, 1].forEach((instance) => scene.remove(instance));
      scene.add({
        tree: treeOf(new THREE.ConeGeometry()),
        matrix: placed(at(1, 0, 0), [1, 1, 1]).elements,
      });
    },
  ];
  return withGpu(language, scene, async (gpu) => {
    const steps = [];
    for (const change of changes) {
      change();
      steps.push(await compare(gpu, scene, 500));
    }
    return steps;
  });
}

/** Strokes that pull out parts of a knot, and the share of the tree's bytes that they upload. */
export async function compareAfterStrokes(language, isInstanced, strokes) {
  const { treeBytesUploaded } = await start(language);
  const mesh = treeOf(knot());
  const { positions } = mesh.primitives;
  const instances = [
    { tree: treeOf(new THREE.BoxGeometry(0.1, 0.1, 0.1)) },
    { tree: mesh, matrix: placed([0, 0, 0], [1, -1, 1]).elements },
  ];
  const tree = isInstanced ? new SceneTree(instances) : mesh;
  function pull(centre) {
    const touched = mesh.intersectedIds(sphere(centre.toArray(), 0.11));
    for (let at = 0; at < positions.length; at += 3) {
      if (centre.distanceTo(new THREE.Vector3().fromArray(positions, at)) > 0.1) continue;
      // This is far enough to change the root's box.
      for (let axis = 0; axis < 3; axis++) positions[at + axis] *= 2.5;
    }
    mesh.refit(touched);
  }
  return withGpu(language, tree, async (gpu) => {
    const ask = () => gpu.castRays([0, 0, 0, 1, 0, 0]);
    const whole = await treeBytesUploaded(ask);
    for (let stroke = 0; stroke < strokes; stroke++) {
      pull(new THREE.Vector3().fromArray(positions, 3 * 61 * stroke + 3 * 12));
    }
    const share = (await treeBytesUploaded(ask)) / whole;
    return { share, agreement: await compare(gpu, tree) };
  });
}

/** The share of a scene's bytes that each change to one of its instances uploads. */
export async function shareUploaded(language) {
  const { treeBytesUploaded } = await start(language);
  const tree = treeOf(knot());
  const matrixAt = (x) => placed([x, 0, 0], [1, 1, 1]).elements;
  const scene = new SceneTree([0, 1, 2].map((x) => ({ tree, matrix: matrixAt(x) })));
  const changes = [
    () => {},
    () => scene.setMatrix(0, matrixAt(-1)),
    () => scene.setVisible(1, false),
    () => scene.add({ tree }),
    () => scene.remove(2),
  ];
  return withGpu(language, scene, async (gpu) => {
    const bytes = [];
    for (const change of changes) {
      change();
      bytes.push(await treeBytesUploaded(() => gpu.castRays([0, 0, 0, 1, 0, 0])));
    }
    return bytes.slice(1).map((part) => part / bytes[0]);
  });
}

const missesOf = (language, tree, rays) =>
  withGpu(language, tree, async (gpu) => ({
    rays: rays.length / 6,
    misses: (await gpu.castRays(rays)).ids.filter((id) => id < 0).length,
    anyMisses: (await gpu.anyHits(rays)).filter((hit) => !hit).length,
  }));

/** Rays from inside a closed cube, aimed at its vertices and at points of its edges. */
export async function aimAtSeams(language, isInstanced, count) {
  const mesh = treeOf(new THREE.BoxGeometry(2, 2, 2, 8, 8, 8));
  const matrix = isInstanced ? placed([3, -1, 2], [-1.1, 0.7, 3]) : new THREE.Matrix4();
  THREE.MathUtils.seededRandom(1);
  const rays = Array.from({ length: count }, (_, ray) => {
    const corners = mesh.corners(ray % mesh.size).map((corner) => new THREE.Vector3(...corner));
    const side = Math.floor(random(0, 3));
    const target = corners[side].lerp(corners[(side + 1) % 3], Math.max(random(), 0));
    const origin = new THREE.Vector3(random(), random(), random()).multiplyScalar(0.95);
    return [...origin.applyMatrix4(matrix), ...target.applyMatrix4(matrix).sub(origin)];
  });
  const tree = isInstanced ? new SceneTree([{ tree: mesh, matrix: matrix.elements }]) : mesh;
  return missesOf(language, tree, rays.flat());
}

/** Vertical rays through each vertex of a height field, so each lies in faces of its boxes. */
export async function dropThroughVertices(language, isInstanced) {
  const field = new THREE.PlaneGeometry(3, 3, 30, 30);
  const { position } = field.attributes;
  const rays = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y] = [position.getX(vertex), position.getY(vertex)];
    position.setZ(vertex, Math.sin(3 * x) * Math.cos(2 * y));
    rays.push(x, y, 5, 0, 0, -1, x, y, 5, -0, -0, -1, x, y, -5, 0, -0, 1);
  }
  const tree = treeOf(field);
  return missesOf(language, isInstanced ? new SceneTree([{ tree }]) : tree, rays);
}

export async function closestTo(language, positions, point) {
  const tree = AabbTree.build(triangles({ positions: new Float32Array(positions) }));
  const { ids, distances, points } = await withGpu(language, tree, (gpu) =>
    gpu.closestPoints(point),
  );
  return { id: ids[0], distance: distances[0], point: [...points] };
}

export async function askOddQuestions(language) {
  const cloud = AabbTree.build(points({ positions: [0, 0, 0] }));
  const square = treeOf(new THREE.PlaneGeometry());
  const rays = [
    [0.2, 0, 1, 0, 0, -1],
    [0, 0, 1, 0, 0, 0],
    [NaN, 0, 1, 0, 0, -1],
  ].flat();
  const ask = (tree) =>
    withGpu(language, tree, async (gpu) => [
      ...(await gpu.castRays(rays)).ids,
      ...(await gpu.closestPoints([0.2, 0, 1, NaN, 0, 0])).ids,
    ]);
  return {
    emptyScene: await ask(new SceneTree()),
    withCloud: await ask(new SceneTree([{ tree: cloud }, { tree: square }])),
  };
}

export async function countWork(language) {
  const tree = treeOf(knot());
  const rays = Array.from({ length: 500 }, (_, at) => [at / 250 - 1, 0.3, 3, 0, 0, -1]).flat();
  const [first, any] = [0, 1].map(() => ({ nodes: 0, primitives: 0 }));
  await withGpu(language, tree, async (gpu) => [
    await gpu.castRays(rays, { counts: first }),
    await gpu.anyHits(rays, { counts: any }),
  ]);
  return { first, any, rays: 500 };
}

/** The errors of a batch that ends in the middle of a ray, and of an option for the CPU. */
export async function askWrongly(language) {
  return withGpu(language, treeOf(new THREE.PlaneGeometry()), async (gpu) => {
    const errorOf = (call) => Promise.resolve().then(call).catch(String);
    return [
      await errorOf(() => gpu.castRays([0, 0, 1, 0])),
      await errorOf(() => gpu.closestPoints([0, 0, 1], { maxDistance: 1 })),
      (await gpu.castRays([])).ids.length,
    ];
  });
}
