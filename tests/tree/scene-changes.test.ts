import {
  AabbTree,
  SceneTree,
  box,
  convex,
  custom,
  frustum,
  line,
  plane,
  points,
  ray,
  segment,
  segments,
  sphere,
  triangle,
  triangles,
} from 'boxwood-bvh';
import { TreeShelf, sendTrees } from 'boxwood-bvh/worker';
import { Euler, MathUtils, Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { cornersOf } from '../support/oracle.js';
import { ascending, cube, knot, minus, plus, randomVectors } from '../support/shapes.js';

const random = randomVectors(1);
const below = (count) => Math.floor(MathUtils.seededRandom() * count);
const at = (position, turn = [0, 0, 0]) =>
  new Matrix4().makeRotationFromEuler(new Euler(...turn)).setPosition(...position).elements;
const cubeTree = AabbTree.build(cube());

/** What `validate` finds when the top level is opened as a tree over the visible instances. */
function topLevelFaults({ instances, topLevel }) {
  const ids = [...instances.keys()].filter(
    (id) => instances[id].visible && instances[id].tree.size,
  );
  const boxOf = (id) => new SceneTree([instances[id]]).bounds();
  return AabbTree.fromData(custom({ ids, box: boxOf }), topLevel).validate();
}

describe.each([[[0, 0, 0]], [[5e5, 5e6, 0]]])('a scene at %j', (centre) => {
  test('answers as its instances do one by one, through any series of changes', () => {
    MathUtils.seededRandom(1);
    const elastic = AabbTree.build(cube());
    const trees = [cubeTree, elastic, AabbTree.build(triangles({ positions: [] }))];
    const anywhere = () => at(plus(centre, random(12)), random(3));
    const scene = new SceneTree();
    const held = new Map();
    let nextId = 0;
    const add = () => {
      const entry = { tree: trees[below(3)], matrix: anywhere(), visible: true, firstId: nextId };
      held.set(scene.add(entry), entry);
      nextId += entry.tree.size;
    };
    const changes = {
      add,
      move: (index) => scene.setMatrix(index, (held.get(index).matrix = anywhere())),
      nudge(index) {
        const { matrix } = held.get(index);
        matrix[12] += 0.05;
        scene.setMatrix(index, matrix);
      },
      toggle: (index) => scene.setVisible(index, (held.get(index).visible = below(3) > 0)),
      remove: (index) => held.delete(index) && scene.remove(index),
    };
    for (let step = 0; step < 900; step++) {
      // The scene grows, shrinks to nothing, and grows again.
      const bias = step >= 400 && step < 750 ? 'remove' : 'add';
      const names = [bias, bias, ...Object.keys(changes)];
      for (let count = 1 + below(2); count > 0; count--) {
        changes[held.size ? names[below(names.length)] : 'add']([...held.keys()][below(held.size)]);
      }
      if (step % 50 === 0) {
        elastic.primitives.positions[0] -= 0.25;
        elastic.refit();
      }
      const query = sphere(plus(centre, random(12)), 6);
      const found = ascending(scene.intersectedIds(query));
      if (step % 10) continue;
      const expected = [...held.values()].flatMap((entry) =>
        new SceneTree([entry]).intersectedIds(query).map((id) => entry.firstId + id),
      );
      expect(found).toEqual(ascending(expected));
      if (step % 30 === 0) expect(topLevelFaults(scene)).toEqual([]);
    }
    expect(topLevelFaults(scene)).toEqual([]);
  });
});

describe('the top level keeps its quality', () => {
  const COUNT = 2000;
  const nodesVisited = (scene, rays) => {
    const counts = { nodes: 0, primitives: 0 };
    for (const query of rays) scene.countIntersections(query, { counts });
    return counts.nodes;
  };
  const position = (scene, index) => [...scene.instances[index].matrix.slice(12, 15)];
  const anyIndex = (move) => (scene) => {
    const index = below(COUNT);
    scene.setMatrix(index, at(move(position(scene, index))));
  };
  const CHANGES = {
    jumps: anyIndex(() => random(100)),
    'small steps': anyIndex((from) => plus(from, random(8))),
    'a move to another place and shape': (scene, step) =>
      scene.setMatrix(step % COUNT, at(random(1).map((x, axis) => 900 + x * [400, 20, 100][axis]))),
    'replacements in sorted order': (scene, step) => {
      scene.remove(step);
      scene.add({ tree: cubeTree, matrix: at([step / 10, ...random(100).slice(1)]) });
    },
  };

  test.each(Object.keys(CHANGES))('through thousands of %s', (name) => {
    MathUtils.seededRandom(2);
    const scene = new SceneTree(
      Array.from({ length: COUNT }, () => ({ tree: cubeTree, matrix: at(random(100)) })),
    );
    for (let step = 0; step < 3 * COUNT; step++) {
      scene.intersects(sphere([0, 0, 0], 0));
      CHANGES[name](scene, step);
    }
    const somewhere = () =>
      plus(position(scene, scene.instances.length - 1 - below(COUNT)), random(9));
    const rays = Array.from({ length: 400 }, () => ray(somewhere(), random()));
    const fresh = new SceneTree(scene.instances);
    expect(nodesVisited(scene, rays) / nodesVisited(fresh, rays)).toBeLessThan(1.25);
  });

  // A balanced tree of 600 leaves has 5 levels. For nested boxes the best tree is a chain, which is cut short.
  test.each([
    ['in one place', 10, () => at([0, 0, 0])],
    ['along a line', 10, (step) => at([3 * step, 0, 0])],
    [
      'each around the last',
      32,
      (step) => new Matrix4().scale(new Vector3().setScalar(1.1 ** step)).elements,
    ],
  ])('when instances are added %s, with at most %d levels', (_, levels, matrixAt) => {
    const scene = new SceneTree();
    let deepest = 0;
    for (let step = 0; step < 600; step++) {
      scene.add({ tree: cubeTree, matrix: matrixAt(step) });
      deepest = Math.max(deepest, scene.topLevel.depth);
    }
    expect(deepest).toBeLessThanOrEqual(levels);
    expect(topLevelFaults(scene)).toEqual([]);
  });
});

test('a change to one instance or one tree looks at no other instance', () => {
  const trees = Array.from({ length: 300 }, () => AabbTree.build(cube()));
  const scene = new SceneTree(
    trees.map((tree, index) => ({ tree, matrix: at([3 * index, 0, 0]) })),
  );
  const down = ray([0.1, 0.2, 50], [0, 0, -1]);
  trees[0].refit();
  expect([scene.firstIntersection(down).distance, scene.contains([0, 0, 9])]).toEqual([49, false]);
  const reads = trees
    .slice(1)
    .flatMap((tree) => ['size', 'revision'].map((name) => vi.spyOn(tree, name, 'get')));

  scene.setMatrix(0, at([0, 0, 9]));
  expect([scene.firstIntersection(down).distance, scene.contains([0, 0, 0])]).toEqual([40, false]);
  trees[0].primitives.positions.forEach((x, place, positions) => (positions[place] = 2 * x));
  trees[0].refit();
  expect(scene.firstIntersection(down).distance).toBe(39);
  scene.remove(0);
  expect(scene.firstIntersection(down)).toBeNull();
  expect(reads.filter((read) => read.mock.calls.length > 0)).toHaveLength(0);
});

test('a refit is noticed however many others came after it', () => {
  const [own, other] = [0, 1].map(() => AabbTree.build(points({ positions: [0, 0, 0] })));
  const scene = new SceneTree([{ tree: own }, { tree: cubeTree }]);
  expect(scene.bounds().max[0]).toBe(1);
  own.primitives.positions[0] = 7;
  own.refit();
  for (let count = 0; count < 5000; count++) other.refit([0]);
  expect(scene.intersectedInstances(sphere([7, 0, 0], 1))).toEqual([0]);
});

test('a visitor may change the scene and query it, and still sees each other instance once', () => {
  const scene = new SceneTree(
    Array.from({ length: 200 }, () => ({ tree: cubeTree, matrix: at(random(30)) })),
  );
  const seen = [];
  scene.traverse({
    enter: () => true,
    visit(id) {
      if (id % 12) return;
      seen.push(id / 12);
      scene.setMatrix(id / 12, at(random(30)));
      scene.closestPoint([0, 0, 0]);
    },
  });
  expect(ascending(seen)).toEqual([...scene.instances.keys()]);
});

describe('remove', () => {
  const row = () =>
    new SceneTree([0, 3, 6].map((x) => ({ tree: AabbTree.build(cube()), matrix: at([x, 0, 0]) })));
  const along = ray([2, 0.1, 0.2], [1, 0, 0]);

  test('keeps the other indices and ids, and never gives out its own again', () => {
    const scene = row();
    const [stale, , kept] = scene.allHits(along);
    const { tree } = scene.instances[1];
    const { revision, topLevel } = scene;
    scene.remove(1);
    tree.dispose();
    scene.refit();
    expect(scene.revision).toBeGreaterThan(revision);
    expect([ascending([...topLevel.order]), ascending([...scene.topLevel.order])]).toEqual([
      [0, 1, 2],
      [0, 2],
    ]);
    expect(scene.instances[1]).toMatchObject({ removed: true, visible: false, tree: { size: 0 } });
    expect(scene.firstIntersection(along)).toEqual(kept);
    expect(scene.contains([3, 0, 0])).toBe(false);
    expect(scene.closestPoint([3.5, 0, 0], { hint: stale.id }).instance).toBe(2);

    scene.remove(2);
    expect(scene.add({ tree: cubeTree, matrix: at([3, 0, 0]) })).toBe(3);
    expect(scene.firstIntersection(along)).toMatchObject({ instance: 3, id: stale.id + 24 });
    expect(() => scene.locate(stale.id)).toThrow('no primitive');
    expect(() => scene.corners(kept.id)).toThrow('no primitive');
    expect(() => scene.setVisible(1, true)).toThrow('Instance 1 has been removed');
    expect(() => scene.setMatrix(1, at([0, 0, 0]))).toThrow('Instance 1 has been removed');
    expect(() => scene.remove(1)).toThrow('Instance 1 has been removed');
    expect(() => scene.remove(4)).toThrow('no instance 4');
  });

  test("leaves the same ids in a worker's copy", async () => {
    const scene = row();
    scene.remove(1);
    const shelf = new TreeShelf();
    const remote = { add: async (trees, evicted) => shelf.add(structuredClone(trees), evicted) };
    const copy = shelf.treeAt((await sendTrees(remote, [scene]))[0]);
    expect(copy.allHits(along)).toEqual(scene.allHits(along));
    expect(copy.size).toBe(scene.size);
  });
});

test('intersectedInstances finds the instances whose baked primitives meet the query', () => {
  const trees = [
    knot(16, 4),
    cube(),
    segments({ positions: [-2, -2, -2, 2, 2, 2] }),
    points({ positions: [-2, 0, 2, 2, 2, -2] }),
    triangles({ positions: [] }),
  ].map((primitives) => AabbTree.build(primitives));
  const instances = Array.from({ length: 150 }, (_, index) => ({
    tree: trees[index % 5],
    matrix: new Matrix4().fromArray(at(random(12), random(3))).scale(new Vector3(...random(2)))
      .elements,
    visible: index % 7 > 0,
  }));
  const scene = new SceneTree(instances);
  const baked = instances.map(({ tree, matrix, visible }) => {
    const place = (corner) => [
      ...new Vector3(...corner).applyMatrix4(new Matrix4().fromArray(matrix)),
    ];
    const corners = (visible ? cornersOf(tree.primitives) : []).flatMap(([a, b = a, c = b]) => [
      a,
      b,
      c,
    ]);
    return AabbTree.build(triangles({ positions: corners.flatMap(place) }));
  });
  const camera = new PerspectiveCamera(50, 1.5, 1, 20);
  let total = 0;
  for (let round = 0; round < 12; round++) {
    const [a, b, c] = [random(12), random(12), random(12)];
    const view = new Matrix4().fromArray(at(a, random(3))).invert();
    // This corner only touches the box and the half-space below.
    const [corner] = baked[1 + 35 * (round % 4)].corners(round);
    const queries = [
      [frustum(view.premultiply(camera.projectionMatrix).elements)],
      [convex([{ normal: [1, 0, 0], constant: -corner[0] }])],
      [convex([])],
      [box(corner, plus(corner, [6, 6, 6]))],
      [sphere(a, 7)],
      [plane(a, b)],
      [triangle(a, b, c)],
      [line(a, b)],
      [segment(a, b)],
      [ray(a, minus(corner, a)), { near: 2, far: 15 }],
    ];
    for (const [query, options] of queries) {
      const expected = [...baked.keys()].filter((index) => baked[index].intersects(query, options));
      expect(ascending(scene.intersectedInstances(query, options))).toEqual(expected);
      total += expected.length;
    }
  }
  expect(total).toBeGreaterThan(2000);

  const counts = { nodes: 0, primitives: 0 };
  scene.intersectedInstances(sphere([0, 0, 0], 100), { counts });
  expect(counts.primitives).toBe(0);
  expect(() => scene.intersectedInstances(sphere([0, 0, 0], 1), { far: 1 })).toThrow(TypeError);
});
