import { inspect } from 'node:util';
import { AabbTree } from 'boxwood-bvh';
import {
  accelerateRaycasts,
  boundsTreeOf,
  refitRaycasts,
  restoreRaycasts,
} from 'boxwood-bvh/three';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import * as make from './objects.js';
import { difference, expectStockHits, randomRaycasters, stockHits } from './oracle.js';

const { Mesh, Raycaster, Vector3 } = THREE;

beforeEach(() => void THREE.MathUtils.seededRandom(1));

describe.each([1, 2])("the same intersections as three.js's, seed %i", (seed) => {
  test.each(Object.keys(make.OBJECTS))('%s', (name) => {
    THREE.MathUtils.seededRandom(seed);
    const root = accelerateRaycasts(make.placed(make.OBJECTS[name]()));
    for (const hits of expectStockHits(root)) {
      expect(new Set(hits.map(({ object }) => object)).size).toBe(hits.length);
    }
  });
});

test.each(Object.keys(make.OBJECTS))('%s: the tree answers, and nothing is edited', (name) => {
  const object = make.OBJECTS[name]();
  const contents = () => inspect(object.geometry, { depth: null, maxArrayLength: null });
  const before = contents();
  accelerateRaycasts(make.placed(object));
  for (const raycaster of randomRaycasters(20)) raycaster.intersectObject(object);
  // three.js's own raycast would have computed a bounding sphere.
  expect(contents() === before).toBe(name !== 'groups that start mid-triangle');
});

test('a triangle that is seen edge-on or has no area is not hit', () => {
  const geometry = new THREE.BoxGeometry(2, 2, 2);
  geometry.setIndex([0, 0, 1, ...geometry.index.array]);
  const mesh = accelerateRaycasts(new Mesh(geometry, make.material()));
  const inFace = new Raycaster(new Vector3(5, 1, 0.25), new Vector3(-1, 0, 0));
  expectStockHits(mesh, [inFace]);
  expect(inFace.intersectObject(mesh).map(({ distance }) => distance)).toEqual([4, 6]);
});

test('no ray slips through a seam, and a grazing hit lies on its triangle', () => {
  const mesh = new Mesh(new THREE.BoxGeometry(2, 2, 2, 4, 4, 4), make.material());
  accelerateRaycasts(make.placed(mesh));
  const { position } = mesh.geometry.attributes;
  const vertex = (at) => mesh.localToWorld(new Vector3().fromBufferAttribute(position, at));
  const between = (from, to) => new Raycaster(from, to.sub(from).normalize()).intersectObject(mesh);
  for (let at = 1; at < position.count; at++) {
    expect(between(mesh.localToWorld(make.randomVector(0.5)), vertex(at))).not.toEqual([]);
    for (const { point, barycoord, face } of between(vertex(at - 1), vertex(at))) {
      const blend = ['a', 'b', 'c'].reduce(
        (sum, corner, k) => sum.addScaledVector(vertex(face[corner]), barycoord.getComponent(k)),
        new Vector3(),
      );
      expect(blend.distanceTo(point)).toBeLessThan(1e-9);
      expect(Math.min(...barycoord)).toBeGreaterThan(-1e-9);
    }
  }
});

test('near and far are inclusive, in world space', () => {
  const mesh = accelerateRaycasts(new Mesh(new THREE.BoxGeometry(), make.material()));
  mesh.scale.set(8, 1, 1);
  mesh.updateMatrixWorld();
  const [origin, direction] = [new Vector3(10, 0.125, 0.25), new Vector3(-1, 0, 0)];
  const ranges = [
    [6, 6],
    [6.0001, 14],
    [6, 13.9999],
    [0, 5.9999],
    [-3, 6],
    [0, -1],
  ];
  expectStockHits(
    mesh,
    ranges.map((range) => new Raycaster(origin, direction, ...range)),
  );
});

describe('no stale hits', () => {
  const shift = ({ geometry }) => geometry.translate(0.5, 0.3, -0.2);
  const { OBJECTS } = make;
  const plain = OBJECTS['a front-sided mesh'];
  const CHANGES = {
    'moved positions': [plain, shift],
    'moved interleaved positions': [OBJECTS['interleaved attributes'], shift],
    'moved quantised positions': [
      OBJECTS['quantised attributes'],
      ({ geometry }) => geometry.scale(0.5, 0.9, 0.7),
    ],
    'moved points': [OBJECTS.points, shift],
    'moved positions under instances': [OBJECTS['many instances'], shift],
    'a new attribute': [
      plain,
      ({ geometry }) =>
        geometry.setAttribute('position', make.knot().rotateX(1).attributes.position),
    ],
    'a new geometry': [plain, (mesh) => (mesh.geometry = new THREE.SphereGeometry())],
    'an edited index': [
      plain,
      ({ geometry: { index } }) => {
        index.array.reverse();
        index.needsUpdate = true;
      },
    ],
    'another draw range': [OBJECTS['a draw range'], (mesh) => mesh.geometry.setDrawRange(0, 600)],
    'another side': [plain, (mesh) => (mesh.material.side = THREE.BackSide)],
    'other morph weights': [make.morphed, (mesh) => (mesh.morphTargetInfluences[1] = 0.9)],
    'morph weights back at zero': [make.morphed, (mesh) => mesh.morphTargetInfluences.fill(0)],
    'a new morph target': [
      make.morphed,
      ({ geometry: { morphAttributes } }) =>
        (morphAttributes.position[0] = morphAttributes.position[1].clone()),
    ],
    'morph targets that become relative': [
      OBJECTS['absolute morph targets'],
      (mesh) => (mesh.geometry.morphTargetsRelative = true),
    ],
    'a moved bone': [make.skinned, (mesh) => (mesh.skeleton.bones[1].rotation.z = -0.7)],
    'moved instances': [
      OBJECTS['many instances'],
      (mesh) => {
        for (let id = 0; id < 200; id++) mesh.setMatrixAt(id, make.randomMatrix(1, 0.2));
        mesh.instanceMatrix.needsUpdate = true;
      },
    ],
    'a replaced, a deleted and an added batch geometry': [
      make.batched,
      (batch) => {
        batch.setGeometryAt(2, new THREE.ConeGeometry(1, 1, 6));
        make.addToBatch(make.compactBatch(batch), new THREE.TorusGeometry(0.6, 0.2, 5, 9));
      },
    ],
  };

  test.each(Object.keys(CHANGES))('after %s', (name) => {
    const [create, change] = CHANGES[name];
    const object = create();
    const root = accelerateRaycasts(make.placed(object));
    expectStockHits(root);
    change(object);
    root.updateMatrixWorld();
    expectStockHits(root);
  });

  test('a skeleton that is removed, or a list of weights that gets shorter, is noticed', () => {
    const skin = make.skinned();
    skin.updateMatrixWorld();
    const weights = [0.6, 0.2];
    const mesh = Object.assign(make.morphed(), { morphTargetInfluences: weights });
    const { tree } = boundsTreeOf(accelerateRaycasts(mesh));
    // The unused weight keeps the shorter list valid for three.js.
    weights.push(0.5);
    const { revision } = boundsTreeOf(mesh).tree;
    weights.pop();
    expect(boundsTreeOf(mesh).tree).toBe(tree);
    expect(tree.revision).toBe(revision + 1);

    const posed = boundsTreeOf(skin).tree.bounds();
    skin.skeleton = undefined;
    skin.applyBoneTransform = (_, vertex) => vertex;
    expect(boundsTreeOf(skin).tree.bounds()).not.toEqual(posed);
  });

  test('moved positions are refitted once, and not rebuilt', () => {
    const mesh = accelerateRaycasts(plain());
    const { tree } = boundsTreeOf(mesh);
    shift(mesh);
    expectStockHits(mesh);
    expect(boundsTreeOf(mesh).tree).toBe(tree);
    expect(tree.revision).toBe(1);
  });

  test('refitRaycasts follows an edit that did not set needsUpdate', () => {
    const mesh = accelerateRaycasts(plain());
    mesh.geometry.attributes.position.array.reverse();
    refitRaycasts(mesh);
    expectStockHits(mesh);
  });

  test('a batch keeps the trees of the geometries that did not change', () => {
    const batch = accelerateRaycasts(make.batched());
    const { tree } = boundsTreeOf(batch, 1);
    make.compactBatch(batch).addGeometry(new THREE.BoxGeometry());
    expect(boundsTreeOf(batch, 1).tree).toBe(tree);
  });

  test('meshes that share a geometry keep their own poses, and never write to it', () => {
    const posed = make.morphed();
    const { array } = posed.geometry.attributes.position;
    const atRest = array.slice();
    const root = new THREE.Group().add(posed, new Mesh(posed.geometry, posed.material));
    expectStockHits(accelerateRaycasts(root));
    const ofPose = boundsTreeOf(posed);
    posed.morphTargetInfluences.fill(0);
    ofPose.dispose();
    ofPose.refit();
    posed.morphTargetInfluences.fill(0.5);
    expectStockHits(root);
    expect(array).toEqual(atRest);
  });

  test('a ray that passes far from a moved skin does not refit it', () => {
    const mesh = make.skinned();
    accelerateRaycasts(make.placed(mesh));
    const { tree } = boundsTreeOf(mesh);
    mesh.skeleton.bones[1].rotation.z = 0;
    mesh.updateMatrixWorld();
    new Raycaster(new Vector3(50, 0, 0), new Vector3(0, 1, 0)).intersectObject(mesh);
    expect(tree.revision).toBe(0);
  });
});

describe('a skin that has left its bounding sphere', () => {
  const withMorphs = (isRelative) => (mesh) => {
    const { geometry } = mesh;
    const target = geometry.attributes.position.clone();
    geometry.morphAttributes.position = [
      target.applyMatrix4(new THREE.Matrix4().setPosition(0, 0, 2)),
    ];
    geometry.morphTargetsRelative = isRelative;
    mesh.morphTargetInfluences = [-1.5];
  };
  const scaleWeights = (first, second) => (mesh) => {
    const { skinWeight } = mesh.geometry.attributes;
    skinWeight.array.forEach((weight, at, all) => (all[at] = weight * (at % 4 ? second : first)));
    skinWeight.needsUpdate = true;
  };

  test.each([
    ['by its bones', () => {}],
    ['by relative morph targets', withMorphs(true)],
    ['by absolute morph targets', withMorphs(false)],
    ['by weights above 1', scaleWeights(2, 2)],
    ['by weights below 1', scaleWeights(0.3, 0.3)],
    ['by negative weights', scaleWeights(2, -1)],
    ['by new positions', (mesh) => mesh.geometry.translate(0, 0, 7)],
    [
      'by positions without needsUpdate',
      (mesh) => {
        mesh.geometry.attributes.position.array.forEach((value, at, all) => (all[at] = value + 7));
        refitRaycasts(mesh);
      },
    ],
  ])('%s is hit by the first ray', (_, change) => {
    const mesh = make.skinned();
    const root = accelerateRaycasts(make.placed(mesh));
    const moveBones = () => {
      for (const bone of mesh.skeleton.bones) bone.position.copy(make.randomVector(4));
      root.updateMatrixWorld();
    };
    moveBones();
    new Raycaster(new Vector3(500, 0, 0), new Vector3(1, 0, 0)).intersectObject(root);
    change(mesh);
    for (let pose = 0; pose < 20; pose++) {
      mesh.computeBoundingSphere();
      moveBones();
      const face = new THREE.Triangle(
        ...[0, 1, 2].map((corner) => {
          const vertex = mesh.geometry.index.getX(33 * pose + corner);
          return mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3()));
        }),
      );
      const normal = face.getNormal(new Vector3());
      const origin = face.getMidpoint(new Vector3()).addScaledVector(normal, -0.01);
      const raycaster = new Raycaster(origin, normal);
      const hits = raycaster.intersectObject(root);
      expect(hits.map(({ faceIndex }) => faceIndex)).toContain(11 * pose);
      expect(difference([hits], stockHits(root, [raycaster]))).toBeNull();
    }
  });
});

describe('input that a tree cannot take', () => {
  test('a NaN vertex is named, and no raycast is replaced', () => {
    const [sound, broken] = [new Mesh(make.knot()), new Mesh(make.knot())];
    broken.geometry.attributes.position.setX(17, NaN);
    expect(() => accelerateRaycasts(new THREE.Group().add(sound, broken))).toThrow(/Vertex 17/);
    expect(sound.raycast).toBe(Mesh.prototype.raycast);
  });

  test('while a vertex is not finite three.js answers, and afterwards the tree again', () => {
    const mesh = accelerateRaycasts(new Mesh(make.knot(), make.material()));
    const { position } = mesh.geometry.attributes;
    const stock = vi.spyOn(mesh, '_computeIntersections');
    const cast = () => new Raycaster(new Vector3(), new Vector3(1, 0, 0)).intersectObject(mesh);
    mesh.geometry.computeBoundingSphere();
    for (const x of [Infinity, 0.5]) {
      position.setX(17, x).needsUpdate = true;
      expect(cast().length).toBeGreaterThan(0);
      expect(stock).toHaveBeenCalledOnce();
    }
  });

  test('empty geometries, a negative count and a scale of zero give no hits', () => {
    const undrawn = new Mesh(make.knot(), make.material());
    undrawn.geometry.setDrawRange(0, -3);
    const flattened = new Mesh(make.knot(), make.material());
    flattened.scale.y = 0;
    const root = new THREE.Group().add(new Mesh(), new THREE.Points(), new THREE.Line(), flattened);
    accelerateRaycasts(make.placed(root.add(undrawn)));
    expect(randomRaycasters(30).flatMap((caster) => caster.intersectObject(root))).toEqual([]);
  });
});

test('objects with a raycast of their own keep it, and restoreRaycasts undoes the rest', () => {
  const [mesh, unpickable, fatLine] = [new Mesh(make.knot()), new Mesh(make.knot()), new Line2()];
  const ignore = (unpickable.raycast = () => {});
  const root = accelerateRaycasts(new THREE.Group().add(mesh, unpickable, fatLine));
  expect(mesh.raycast).not.toBe(Mesh.prototype.raycast);
  expect(fatLine.raycast).toBe(Line2.prototype.raycast);
  const { tree } = boundsTreeOf(mesh);
  restoreRaycasts(root);
  expect([mesh.raycast, unpickable.raycast]).toEqual([Mesh.prototype.raycast, ignore]);
  expect(() => tree.bounds()).toThrow(/disposed/);
});

test('a mesh that computes its own vertices is picked where it puts them', () => {
  const method =
    'getVertexAttribute' in Mesh.prototype ? 'getVertexAttribute' : 'getVertexPosition';
  class Squashed extends Mesh {
    [method](...args) {
      return super[method](...args).multiplyScalar(0.8);
    }
  }
  const mesh = accelerateRaycasts(new Squashed(make.knot(), make.material()));
  expectStockHits(mesh);
});

test('restoreRaycasts frees the tree over the instances too', () => {
  const mesh = accelerateRaycasts(make.OBJECTS['many instances']());
  const raycasters = randomRaycasters(20);
  for (const raycaster of raycasters) raycaster.intersectObject(mesh);
  const reads = vi.spyOn(mesh, 'getMatrixAt');
  const instancesTested = () => {
    reads.mockClear();
    raycasters[1].intersectObject(mesh);
    return reads.mock.calls.length;
  };
  expect(instancesTested()).toBeLessThan(mesh.count / 4);
  const dispose = vi.spyOn(AabbTree.prototype, 'dispose');
  restoreRaycasts(mesh);
  expect(dispose).toHaveBeenCalledTimes(1);
  dispose.mockRestore();
  accelerateRaycasts(mesh);
  expect(instancesTested()).toBe(mesh.count);
});

test('meshes share the tree of their geometry, and outlive each other', () => {
  const first = new Mesh(make.knot(), make.material());
  const second = first.clone();
  accelerateRaycasts(new THREE.Group().add(first, second));
  expect(boundsTreeOf(first).tree).toBe(boundsTreeOf(second).tree);
  restoreRaycasts(first);
  expectStockHits(second);
});

test.each([20, 200])('%i coincident triangles come in the order of their faces', (count) => {
  const corners = Array.from({ length: count }, (_, face) => {
    const size = 2 ** ((face * 7) % 10);
    return [-size, -size, 0, size, -size, 0, 0, size, 0];
  });
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.Float32BufferAttribute(corners.flat(), 3));
  const raycaster = new Raycaster(new Vector3(0, 0, 1), new Vector3(0, 0, -1));
  const hits = raycaster.intersectObject(accelerateRaycasts(new Mesh(geometry)));
  expect(hits.map(({ faceIndex }) => faceIndex)).toEqual([...corners.keys()]);
});
