import * as THREE from 'three';
import { interleaveAttributes } from 'three/addons/utils/BufferGeometryUtils.js';

const { BackSide, DoubleSide, FrontSide, MathUtils, Matrix4, Mesh, Vector3 } = THREE;

export const random = (low = -1, high = 1) => low + (high - low) * MathUtils.seededRandom();
export const randomVector = (size = 1) =>
  new Vector3(random(), random(), random()).multiplyScalar(size);

export const knot = (along = 40) => new THREE.TorusKnotGeometry(0.6, 0.2, along, 6);
export const material = (side = DoubleSide) => new THREE.MeshBasicMaterial({ side });

export function randomMatrix(spread = 1, size = 1) {
  const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(...randomVector(3)));
  const scale = new Vector3(random(0.5, 1.5), random(0.5, 1.5), random(0.5, 1.5));
  if (random() < -0.4) scale.x *= -1;
  return new Matrix4().compose(randomVector(spread), turn, scale.multiplyScalar(size));
}

function grouped(geometry, groups) {
  for (const group of groups) geometry.addGroup(...group);
  return new Mesh(geometry, [FrontSide, BackSide, DoubleSide].map(material));
}

function ranged(object, start, count) {
  object.geometry.setDrawRange(start, count);
  return object;
}

function interleaved() {
  const geometry = knot();
  const { normal, position, uv } = geometry.attributes;
  const woven = interleaveAttributes([normal, position, uv]);
  ['normal', 'position', 'uv'].forEach((name, at) => geometry.setAttribute(name, woven[at]));
  return geometry;
}

/** The knot is shrunk to fit between -1 and 1. */
function packed(makeAttribute) {
  const geometry = knot().scale(0.8, 0.8, 0.8);
  for (const [name, plain] of Object.entries(geometry.attributes)) {
    const attribute = makeAttribute(plain.array.length, plain.itemSize);
    for (let vertex = 0; vertex < plain.count; vertex++) {
      attribute.setXY(vertex, plain.getX(vertex), plain.getY(vertex));
      if (plain.itemSize > 2) attribute.setZ(vertex, plain.getZ(vertex));
    }
    geometry.setAttribute(name, attribute);
  }
  return geometry;
}

export const quantised = () =>
  packed((length, size) => new THREE.Int16BufferAttribute(length, size, true));

export function instanced(count, size) {
  const mesh = new THREE.InstancedMesh(knot(12), material(FrontSide), count);
  for (let id = 0; id < count; id++) mesh.setMatrixAt(id, randomMatrix(1, size));
  mesh.setMatrixAt(1, new Matrix4().makeScale(0, 0, 0));
  mesh.count--;
  return mesh;
}

/** Up to r165 a batch has no instances: each of its geometries is drawn once. */
const HAS_INSTANCES = 'addInstance' in THREE.BatchedMesh.prototype;

export const deleteInstance = (batch, id) =>
  HAS_INSTANCES ? batch.deleteInstance(id) : batch.deleteGeometry(id);

export function addToBatch(batch, geometry) {
  const id = batch.addGeometry(geometry);
  return HAS_INSTANCES ? batch.addInstance(id) : id;
}

/** Frees the first geometry and closes the gap, as far as this release of three.js can. */
export function compactBatch(batch) {
  if (Number(THREE.REVISION) >= 170) batch.deleteGeometry(0).optimize();
  else deleteInstance(batch, 0);
  return batch;
}

export function batched(convert = (geometry) => geometry) {
  const room = HAS_INSTANCES ? 6000 : 15000;
  const batch = new THREE.BatchedMesh(20, room, room, material());
  const shapes = [new THREE.BoxGeometry(), knot(12), new THREE.SphereGeometry(0.7, 8, 6)];
  for (let id = 0; id < 12; id++) {
    if (id < 3 || !HAS_INSTANCES) batch.addGeometry(convert(shapes[id % 3]), 1000, 1000);
    batch.setMatrixAt(HAS_INSTANCES ? batch.addInstance(id % 3) : id, randomMatrix(1, 0.6));
  }
  return deleteInstance(batch.setVisibleAt(4, false), 7);
}

export function morphed(isRelative = true) {
  const geometry = knot();
  const { position, normal } = geometry.attributes;
  const target = (from) => from.clone().applyMatrix4(randomMatrix(0.1, isRelative ? 0.3 : 1));
  geometry.morphAttributes = {
    position: [target(position), target(position)],
    normal: [target(normal), target(normal)],
  };
  geometry.morphTargetsRelative = isRelative;
  return Object.assign(new Mesh(geometry, material()), { morphTargetInfluences: [0.6, 0.2] });
}

export function skinned() {
  const geometry = new THREE.CylinderGeometry(0.4, 0.4, 2, 10, 10);
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, at) => (position.getY(at) + 1) / 2);
  const each = (make) => new THREE.Float32BufferAttribute(shares.flatMap(make), 4);
  geometry.setAttribute(
    'skinIndex',
    each(() => [0, 1, 0, 0]),
  );
  geometry.setAttribute(
    'skinWeight',
    each((share) => [1 - share, share, 0, 0]),
  );
  const mesh = new THREE.SkinnedMesh(geometry, material());
  const bones = [new THREE.Bone(), new THREE.Bone()];
  mesh.add(bones[0].add(bones[1])).bind(new THREE.Skeleton(bones));
  bones[1].rotation.z = 0.9;
  return mesh;
}

function interleavedSkin() {
  const mesh = skinned();
  const { attributes } = mesh.geometry;
  [attributes.skinIndex, attributes.skinWeight] = interleaveAttributes([
    attributes.skinIndex,
    attributes.skinWeight,
  ]);
  return mesh;
}

function withSecondUvs() {
  const geometry = knot();
  const uv1 = geometry.attributes.uv.clone();
  uv1.array.reverse();
  return geometry.setAttribute('uv1', uv1);
}

const bare = () => knot().deleteAttribute('normal').deleteAttribute('uv');
const scatter = () =>
  new THREE.BufferGeometry().setFromPoints(Array.from({ length: 120 }, () => randomVector()));
const THREE_GROUPS = [
  [0, 300, 0],
  [300, 450, 1],
  [900, Infinity, 2],
];

/** Each fits within about 2 of its origin. */
export const OBJECTS = {
  'a front-sided mesh': () => new Mesh(withSecondUvs(), material(FrontSide)),
  'a back-sided mesh': () => new Mesh(knot(), material(BackSide)),
  'a mesh of positions alone': () => new Mesh(bare(), material()),
  'a mesh without an index': () => new Mesh(knot().toNonIndexed(), material()),
  'groups with a gap between them': () => grouped(knot(), THREE_GROUPS),
  'groups that overlap': () =>
    grouped(knot(), [
      [0, 900, 1],
      [600, 840, 2],
      [0, 1440, 0],
    ]),
  'groups that start mid-triangle': () =>
    grouped(knot(), [
      [1, 600, 2],
      [602, 600, 0],
    ]),
  'groups under one material': () => new Mesh(new THREE.BoxGeometry(2, 2, 2), material()),
  'groups and a draw range': () => ranged(grouped(knot().toNonIndexed(), THREE_GROUPS), 150, 990),
  'a draw range': () => ranged(new Mesh(knot(), material()), 300, 750),
  'a draw range that starts mid-triangle': () => ranged(new Mesh(knot(), material()), 302, 750),
  'a draw range that ends mid-triangle': () =>
    ranged(new Mesh(new THREE.BoxGeometry(2, 2, 2), material()), 0, 19),
  'a draw range that starts below zero': () => ranged(new Mesh(knot(), material()), -300, 1050),
  'interleaved attributes': () => new Mesh(interleaved(), material()),
  'quantised attributes': () => new Mesh(quantised(), material()),
  'half floats': () =>
    new Mesh(
      packed((length, size) => new THREE.Float16BufferAttribute(length, size)),
      material(),
    ),
  'a few instances': () => instanced(12, 0.6),
  'many instances': () => instanced(400, 0.15),
  'a batch': () => batched(),
  'a batch without an index': () => batched((geometry) => geometry.toNonIndexed()),
  'relative morph targets': () => morphed(true),
  'absolute morph targets': () => morphed(false),
  'a skin': skinned,
  'a skin with interleaved weights': interleavedSkin,
  points: () => new THREE.Points(scatter()),
  'indexed, quantised points in a range': () => ranged(new THREE.Points(quantised()), 100, 900),
  'a line': () => ranged(new THREE.Line(scatter()), 5, 80),
  'a line that is part-way through an animation': () => ranged(new THREE.Line(scatter()), -2, 20.5),
  'a loop': () => ranged(new THREE.LineLoop(scatter()), 7, 12),
  'indexed, interleaved segments': () => ranged(new THREE.LineSegments(interleaved()), 11, 901),
  'a scene of all kinds': () =>
    new THREE.Group().add(
      ...[skinned(), batched(), instanced(5, 0.5), new THREE.Line(scatter()), morphed()],
    ),
};

/** Puts an object under a parent, so that its world matrix shears, and perhaps mirrors. */
export function placed(object) {
  const parent = new THREE.Group().add(object);
  for (const node of [object, parent]) node.applyMatrix4(randomMatrix(0.2));
  parent.updateMatrixWorld();
  return parent;
}
