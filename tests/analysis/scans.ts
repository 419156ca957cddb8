import { AabbTree, points } from 'boxwood-bvh';
import { readFileSync } from 'node:fs';
import {
  BufferAttribute,
  BufferGeometry,
  MathUtils,
  Matrix4,
  Mesh,
  Quaternion,
  Vector3,
} from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { MeshSurfaceSampler } from 'three/addons/math/MeshSurfaceSampler.js';

export const random = () => MathUtils.seededRandom();
const gaussian = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

export const fixturePath = (name) => new URL(`../fixtures/${name}`, import.meta.url).pathname;

export function stlFaces(path) {
  const geometry = new STLLoader().parse(new Uint8Array(readFileSync(path)).buffer);
  const { array } = geometry.attributes.position;
  const corner = (at) => [...array.subarray(3 * at, 3 * at + 3)];
  return Array.from({ length: array.length / 9 }, (_, face) =>
    [0, 1, 2].map((k) => corner(3 * face + k)),
  );
}

/** Points scattered over faces by three.js, with Gaussian noise on each axis. */
export function scanOf(faces, count, noise = 0) {
  const position = new BufferAttribute(Float32Array.from(faces.flat(2)), 3);
  const mesh = new Mesh(new BufferGeometry().setAttribute('position', position));
  const sampler = new MeshSurfaceSampler(mesh).setRandomGenerator(random).build();
  const point = new Vector3();
  return Array.from({ length: count }, () => {
    sampler.sample(point);
    return point.toArray().map((value) => value + noise * gaussian());
  });
}

/** Any rotation is as likely as any other. */
export function randomPose(reach) {
  const turn = new Quaternion(gaussian(), gaussian(), gaussian(), gaussian()).normalize();
  const shift = new Vector3(gaussian(), gaussian(), gaussian()).multiplyScalar(reach);
  return new Matrix4().compose(shift, turn, new Vector3(1, 1, 1));
}

export const moved = (places, matrix) =>
  places.map((place) => new Vector3(...place).applyMatrix4(matrix).toArray());

export const cloudOf = (places) =>
  AabbTree.build(points({ positions: Float64Array.from(places.flat()) }));

/** How far from its true place any of `places` is, after `pose` and then the matrix that was found. */
export function worstError(places, pose, found) {
  const back = moved(places, new Matrix4().fromArray(found).multiply(pose));
  const errors = places.map((place, at) =>
    new Vector3(...place).distanceTo(new Vector3(...back[at])),
  );
  return errors.reduce((worst, error) => Math.max(worst, error));
}
