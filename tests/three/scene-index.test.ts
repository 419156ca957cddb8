import { AabbTree, ray } from 'boxwood-bvh';
import { geometryPrimitives, SceneIndex } from 'boxwood-bvh/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';

const cornersOf = (object) => {
  const tree = AabbTree.build(geometryPrimitives(object));
  return Array.from({ length: tree.size }, (_, id) => tree.corners(id).flat());
};

function geometryWith(position, index?) {
  return new THREE.BufferGeometry().setAttribute('position', position).setIndex(index ?? null);
}

const alongX = (...xs) =>
  new THREE.Float32BufferAttribute(
    xs.flatMap((x) => [x, 0, 0]),
    3,
  );
const xsOf = (object) => cornersOf(object).map((flat) => flat.filter((_, at) => at % 3 === 0));

describe('geometryPrimitives', () => {
  test('reads plain positions in place', () => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    expect(geometryPrimitives(mesh).positions).toBe(mesh.geometry.attributes.position.array);
  });

  test('dequantises interleaved positions', () => {
    const values = new Int16Array([9, 32767, 0, 0, 9, 0, -32767, 0, 9, 0, 0, 32767]);
    const buffer = new THREE.InterleavedBuffer(values, 4);
    const mesh = new THREE.Mesh(
      geometryWith(new THREE.InterleavedBufferAttribute(buffer, 3, 1, true)),
    );
    expect(cornersOf(mesh)).toEqual([[1, 0, 0, 0, -1, 0, 0, 0, 1]]);
  });

  test.each([
    [THREE.Points, [[4], [2], [1], [3], [0]]],
    [
      THREE.LineSegments,
      [
        [4, 2],
        [1, 3],
      ],
    ],
    [
      THREE.Line,
      [
        [4, 2],
        [2, 1],
        [1, 3],
        [3, 0],
      ],
    ],
    [
      THREE.LineLoop,
      [
        [4, 2],
        [2, 1],
        [1, 3],
        [3, 0],
        [0, 4],
      ],
    ],
    [THREE.Mesh, [[4, 2, 1]]],
  ])('gives what kind %# draws, with or without an index', (Kind, expected) => {
    expect(xsOf(new Kind(geometryWith(alongX(4, 2, 1, 3, 0))))).toEqual(expected);
    expect(xsOf(new Kind(geometryWith(alongX(0, 1, 2, 3, 4), [4, 2, 1, 3, 0])))).toEqual(expected);
    const padded = geometryWith(alongX(9, 4, 2, 1, 3, 0, 9));
    padded.setDrawRange(1, 5);
    expect(xsOf(new Kind(padded))).toEqual(expected);
    expect(xsOf(new Kind(new THREE.BufferGeometry()))).toEqual([]);
  });

  test.each([THREE.Mesh, THREE.Points])('applies morph targets to kind %#', (Kind) => {
    const geometry = geometryWith(alongX(0, 1, 2));
    geometry.morphAttributes.position = [alongX(4, 5, 10)];
    const object = new Kind(geometry);
    object.morphTargetInfluences[0] = 0.5;
    expect(xsOf(object).flat()).toEqual([2, 3, 6]);
  });
});

function sampleScene() {
  const box = new THREE.BoxGeometry();
  const materials = Array.from(
    { length: 6 },
    () => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }),
  );
  const crate = new THREE.Mesh(box, materials);
  crate.scale.set(-1, 2, 0.5);
  const copies = new THREE.InstancedMesh(box, materials[0], 3);
  for (const copy of [0, 1, 2]) {
    // Faces in one plane would tie, and three.js would choose between them by rounding.
    const x = 1.5 + copy / 64;
    copies.setMatrixAt(copy, new THREE.Matrix4().makeRotationX(copy).setPosition(x, copy - 1, 0));
  }

  const limb = new THREE.SkinnedMesh(new THREE.SphereGeometry(0.6), materials[1]);
  const fours = (first) =>
    Array(limb.geometry.attributes.position.count).fill([first, 0, 0, 0]).flat();
  limb.geometry.setAttribute('skinIndex', new THREE.Uint8BufferAttribute(fours(0), 4));
  limb.geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(fours(1), 4));
  const bone = new THREE.Bone();
  limb.add(bone).bind(new THREE.Skeleton([bone]));
  bone.position.x = -1.5;

  const group = new THREE.Group().add(crate, copies).rotateZ(0.3);
  return { root: new THREE.Scene().add(group, limb), group, crate, copies };
}

/** Checks a grid of rays against three.js's own, and returns the objects that were hit. */
function expectAsRaycaster(index, objects) {
  const seen = new Set();
  for (let cell = 0; cell < 400; cell++) {
    const origin = new THREE.Vector3((cell % 20) / 4 - 2.51, Math.floor(cell / 20) / 4 - 2.52, 5);
    const direction = new THREE.Vector3(0.01, 0.02, -1).normalize();
    const [expected] = new THREE.Raycaster(origin, direction).intersectObjects(objects, false);
    const hit = index.tree.firstIntersection(ray(origin.toArray(), direction.toArray()));
    expect(hit === null).toBe(expected === undefined);
    if (!hit) continue;
    const { object, instanceId } = index.parts[hit.instance];
    expect([object.id, instanceId]).toEqual([expected.object.id, expected.instanceId]);
    expect(hit.primitive).toBe(expected.faceIndex);
    expect(hit.distance).toBeCloseTo(expected.distance, 5);
    const material = object.material[expected.face.materialIndex] ?? object.material;
    expect(index.materialOf(hit.instance, hit.primitive)).toBe(material);
    seen.add(object);
  }
  return seen;
}

describe('SceneIndex', () => {
  const treesOf = (index) => [...new Set(index.tree.instances.map(({ tree }) => tree))];

  test("answers as three.js's Raycaster does, with one tree for each geometry", async () => {
    const { root } = sampleScene();
    const index = await SceneIndex.buildAsync(root, async (primitives) =>
      AabbTree.build(primitives),
    );
    expect([index.parts.length, treesOf(index).length]).toEqual([5, 2]);
    const meshes = root.getObjectsByProperty('isMesh', true);
    expect(expectAsRaycaster(index, meshes).size).toBe(3);
  });

  test('follows moves and hiding, and changes nothing otherwise', () => {
    const { root, group, crate, copies } = sampleScene();
    const index = SceneIndex.build(root);
    const { revision } = index.tree;
    index.update();
    expect(index.tree.revision).toBe(revision);

    root.children[1].visible = false;
    group.position.y = 0.7;
    copies.count = 2;
    index.update();
    expect(expectAsRaycaster(index, [crate, copies]).size).toBe(2);
    group.visible = false;
    index.update();
    expect(index.tree.bounds()).toBeNull();
  });

  test('a joined index borrows its trees', () => {
    const halves = [sampleScene().root, sampleScene().root];
    const indexes = halves.map((half) => SceneIndex.build(half));
    const joined = SceneIndex.join(new THREE.Group().add(...halves), indexes);
    expect(joined.parts).toHaveLength(10);
    expect(treesOf(joined).every((tree, at) => tree === indexes.flatMap(treesOf)[at])).toBe(true);
    const down = ray([0, 0, 5], [0, 0, -1]);
    joined.dispose();
    expect(indexes[0].tree.intersects(down)).toBe(true);
    indexes[0].dispose();
    expect(() => indexes[0].tree.intersects(down)).toThrow(/disposed/);
  });
});
