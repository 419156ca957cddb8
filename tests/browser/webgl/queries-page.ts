import { AabbTree, points, SceneTree, triangles } from 'boxwood-bvh';
import {
  closestPointGlsl,
  GpuQueries,
  rayCastGlsl,
  TraversalHeatmap,
  TreeTextures,
} from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import { modestRenderer } from './test-renderer.js';

const { renderer, assertSound } = modestRenderer();
const random = (low = -1, high = 1) => low + (high - low) * THREE.MathUtils.seededRandom();

function treeOf(geometry, options?, convert = (positions) => positions) {
  const positions = convert(geometry.attributes.position.array);
  return AabbTree.build(triangles({ positions, indices: geometry.index?.array }), options);
}

const knot = () => new THREE.TorusKnotGeometry(0.6, 0.2, 200, 24);

function withGpu(tree, work) {
  THREE.MathUtils.seededRandom(7);
  const gpu = new GpuQueries(renderer, tree);
  const result = work(gpu);
  gpu.dispose();
  assertSound();
  return result;
}

/** How the GPU's answers differ from the CPU's, with lengths relative to the tree's size. */
function compare(gpu, tree, count = 2000) {
  const { min, max } = tree.bounds();
  const size = Math.max(...max.map((high, axis) => high - min[axis]));
  const near = () => min.map((low, axis) => random(low - size / 4, max[axis] + size / 4));
  const places = Array.from({ length: count }, near);
  const rays = places.flatMap((from) => [...from, ...near().map((to, axis) => to - from[axis])]);

  const [cast, expected, any] = [gpu.castRays(rays), tree.castRays(rays), gpu.anyHits(rays)];
  const [found, closest] = [gpu.closestPoints(places.flat()), tree.closestPoints(places.flat())];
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

export function compareMesh(options, scale = 1, shift = 0) {
  const Numbers = shift ? Float64Array : Float32Array;
  const tree = treeOf(knot(), options, (from) => Numbers.from(from, (x) => x * scale + shift));
  return withGpu(tree, (gpu) => compare(gpu, tree));
}

export function compareAfterRefit() {
  const tree = treeOf(knot());
  return withGpu(tree, (gpu) => {
    gpu.castRays([0, 0, 0, 1, 0, 0]);
    tree.primitives.positions.forEach((x, at, all) => (all[at] = x * 2 + Math.sin(3 * x)));
    tree.refit();
    return compare(gpu, tree);
  });
}

function placed(position, scale, turn = 0.7) {
  const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(turn, 2 * turn, 0));
  return new THREE.Matrix4().compose(
    new THREE.Vector3(...position),
    rotation,
    new THREE.Vector3(...scale),
  );
}

/** Plain, mirrored, unevenly scaled, sheared and flattened instances, then each kind of change. */
export function compareScene(shift) {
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
  ];
  return withGpu(scene, (gpu) => changes.map((change) => (change(), compare(gpu, scene, 500))));
}

const missesOf = (tree, rays) =>
  withGpu(tree, (gpu) => ({
    rays: rays.length / 6,
    misses: gpu.castRays(rays).ids.filter((id) => id < 0).length,
    anyMisses: gpu.anyHits(rays).filter((hit) => !hit).length,
  }));

/** Rays from inside a closed cube, aimed at its vertices and at points of its edges. */
export function aimAtSeams(isInstanced, count) {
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
  return missesOf(tree, rays.flat());
}

/** Vertical rays through each vertex of a height field, so each lies in faces of its boxes. */
export function dropThroughVertices(isInstanced) {
  const field = new THREE.PlaneGeometry(3, 3, 30, 30);
  const { position } = field.attributes;
  const rays = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y] = [position.getX(vertex), position.getY(vertex)];
    position.setZ(vertex, Math.sin(3 * x) * Math.cos(2 * y));
    rays.push(x, y, 5, 0, 0, -1, x, y, 5, -0, -0, -1, x, y, -5, 0, -0, 1);
  }
  const tree = treeOf(field);
  return missesOf(isInstanced ? new SceneTree([{ tree }]) : tree, rays);
}

export function closestTo(positions, point) {
  const tree = AabbTree.build(triangles({ positions: new Float32Array(positions) }));
  const { ids, distances, points } = withGpu(tree, (gpu) => gpu.closestPoints(point));
  return { id: ids[0], distance: distances[0], point: [...points] };
}

export function askOddQuestions() {
  const cloud = AabbTree.build(points({ positions: [0, 0, 0] }));
  const square = treeOf(new THREE.PlaneGeometry());
  const rays = [
    [0.2, 0, 1, 0, 0, -1],
    [0, 0, 1, 0, 0, 0],
    [NaN, 0, 1, 0, 0, -1],
  ].flat();
  const ask = (tree) =>
    withGpu(tree, (gpu) => [
      ...gpu.castRays(rays).ids,
      ...gpu.closestPoints([0.2, 0, 1, NaN, 0, 0]).ids,
    ]);
  return {
    emptyScene: ask(new SceneTree()),
    withCloud: ask(new SceneTree([{ tree: cloud }, { tree: square }])),
  };
}

export function countWork() {
  const tree = treeOf(knot());
  const rays = Array.from({ length: 500 }, (_, at) => [at / 250 - 1, 0.3, 3, 0, 0, -1]).flat();
  const [first, any] = [0, 1].map(() => ({ nodes: 0, primitives: 0 }));
  withGpu(tree, (gpu) => [
    gpu.castRays(rays, { counts: first }),
    gpu.anyHits(rays, { counts: any }),
  ]);
  return { first, any, rays: 500 };
}

/** How many queries each draw takes, on a GPU that needs this long for each, and for any draw. */
export function drawSizes(millisecondsEach, count, lag = 0) {
  const gl = renderer.getContext();
  const { drawArrays } = gl;
  const sizes = [];
  let clock = 0;
  performance.now = () => clock;
  gl.drawArrays = (...args) => {
    const [, , width, height] = gl.getParameter(gl.VIEWPORT);
    sizes.push(width * height);
    clock += lag + width * height * millisecondsEach;
    drawArrays.apply(gl, args);
  };
  const places = Array.from({ length: count }, (_, at) => [0, 0, at]).flat();
  const { distances } = withGpu(treeOf(new THREE.PlaneGeometry()), (gpu) =>
    gpu.closestPoints(places),
  );
  delete performance.now;
  delete gl.drawArrays;
  return { sizes, wrong: distances.filter((found, at) => Math.abs(found - at) > 0.1).length };
}

/** What the heatmap counts on two squares behind each other, under each cut. */
export function surveyUnder(cuts) {
  const tree = treeOf(new THREE.PlaneGeometry(4, 4).rotateZ(0.1));
  const scene = new SceneTree([
    { tree },
    { tree, matrix: placed([0, 1.5, -1], [1, 0.25, 1], 0).elements },
  ]);
  const heatmap = new TraversalHeatmap(
    renderer,
    scene,
    new THREE.OrthographicCamera(-1, 1, 2, 0).translateZ(5),
  );
  const shares = cuts.map((cut) => {
    heatmap.cut = cut;
    const { nodes, leafDepth } = heatmap.survey();
    return { hitShare: nodes.length / 96 ** 2, depths: [...new Set(leafDepth)] };
  });
  heatmap.dispose();
  assertSound();
  return shares;
}

export function exceedTextures() {
  const small = modestRenderer(128);
  try {
    new TreeTextures(small.renderer, treeOf(knot()));
  } catch (error) {
    return `${error.name}: ${error.message}`;
  } finally {
    small.renderer.dispose();
  }
}

/** Both chunks in one ShaderMaterial, as a user would write it. */
export function useInOwnMaterial() {
  const tree = treeOf(new THREE.PlaneGeometry(2, 2, 20, 20));
  const textures = new TreeTextures(renderer, tree);
  const material = new THREE.ShaderMaterial({
    vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
    fragmentShader: `${rayCastGlsl}${closestPointGlsl}
      void main() {
        bvhFirstHit(vec3(0.31, 0.22, 2.0), vec3(0.0, 0.0, -1.0), 0.0, BVH_FAR);
        gl_FragColor.xy = vec2(bvhHitDistance, bvhHitIsFront ? bvhNormal(bvhHit).z : 0.0);
        gl_FragColor.z = bvhClosestPoint(vec3(4.0, 0.0, 4.0), 10.0) ? bvhHitDistance : -1.0;
        gl_FragColor.w = float(bvhClosestPoint(vec3(4.0, 0.0, 4.0), 1.0));
      }`,
  });
  textures.attach(material);
  const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
  const pixel = new Float32Array(4);
  renderer.setRenderTarget(target);
  renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), new THREE.Camera());
  renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
  renderer.setRenderTarget(null);
  assertSound();
  const uploaded = material.uniforms.bvhNodes.value.image.data;
  return {
    pixel: [...pixel],
    isVerbatim: tree.data.links.every((word, at) => word === uploaded[at]),
  };
}
