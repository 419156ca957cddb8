import { AabbTree, ray, segment, triangle, triangles, plane } from 'boxwood-bvh';
import { PlaneGeometry, TetrahedronGeometry, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import { cornersOf } from '../support/oracle.js';
import { cube, knot, minus, plus, primitivesOf, randomVectors, scaled } from '../support/shapes.js';

describe.each(BUILD_OPTIONS)('hard cases: $split split, $boxes boxes', (options) => {
  const build = (primitives) => AabbTree.build(primitives, options);
  const soup = (...corners) => build(triangles({ positions: corners.flat() }));

  test('no ray leaks at a seam', () => {
    const mesh = cube(8);
    const random = randomVectors(1);
    const rays = cornersOf(mesh).flatMap(([a, b, c]) =>
      [a, scaled(plus(a, b), 0.5), plus(scaled(b, 0.3), scaled(c, 0.7))].flatMap((target) => {
        const origin = random(0.9);
        return [...origin, ...minus(target, origin)];
      }),
    );
    expect(build(mesh).castRays(rays).ids).not.toContain(-1);
  });

  test('a ray in a box face hits, with components of 0 and -0', () => {
    const field = new PlaneGeometry(4, 4, 16, 16);
    const { position } = field.attributes;
    for (let at = 0; at < position.count; at++) position.setZ(at, Math.sin(at));
    const tree = build(primitivesOf(field));
    for (let at = 0; at < position.count; at++) {
      const [x, y, z] = new Vector3().fromBufferAttribute(position, at);
      const lowestId = Math.floor(field.index.array.indexOf(at) / 3);
      for (const zero of [0, -0]) {
        const hit = tree.firstIntersection(ray([x, y, 5], [zero, -zero, -1]));
        expect(hit).toMatchObject({ id: lowestId, point: [x + 0, y + 0, z + 0] });
      }
    }
  });

  test.each([-100, -20, 20, 100])('scaling by 2 ** %i changes nothing but distances', (power) => {
    const mesh = knot();
    const factor = 2 ** power;
    const original = build(mesh);
    const tree = build(triangles({ ...mesh, positions: scaled(mesh.positions, factor) }));
    const random = randomVectors(2);
    const [rays, points] = [80, 40].map((length) =>
      Array.from({ length }, () => random(1.5)).flat(),
    );
    for (const [method, batch] of [
      ['castRays', rays],
      ['closestPoints', points],
    ]) {
      const expected = original[method](batch);
      const found = tree[method](scaled(batch, factor));
      expect(found.ids).toEqual(expected.ids);
      expect(found.distances).toEqual(scaled(expected.distances, factor));
    }
  });

  test('a ray from very far away hits what it is aimed at', () => {
    const tree = build(cube(8));
    for (const distance of [1e3, 1e9, 1e15, 1e30]) {
      const hit = tree.firstIntersection(ray([0.3, 0.4, distance], [0, 0, -1]));
      expect(hit.point).toEqual([0.3, 0.4, 1]);
    }
  });

  test('skip passes through the triangle that a ray starts on', () => {
    const lone = soup([0, 0, 0], [1, 0, 0], [0, 1, 0]);
    const leaving = ray([0.25, 0.25, 0], [0, 0, 1]);
    expect(lone.firstIntersection(leaving)).toMatchObject({ id: 0, distance: 0 });
    expect(lone.firstIntersection(leaving, { skip: 0 })).toBeNull();
    expect(lone.firstIntersection(leaving, { skip: (id) => id === 0 })).toBeNull();

    const tree = build(cube());
    const entry = tree.firstIntersection(ray([0.1, 0.2, 5], [0, 0, -1]));
    expect(tree.firstIntersection(ray(entry.point, [0, 0, -1]), { skip: entry.id }).distance).toBe(
      2,
    );
  });

  test('a collinear triangle is the segment that it covers', () => {
    const flat = [
      [0, 0, 0],
      [4, 0, 0],
      [0, 4, 0],
    ];
    const collinear = [
      [0, -2, -1],
      [0, -1, 0],
      [0, 0, 1],
    ];
    expect(soup(...flat).intersects(triangle(...collinear))).toBe(false);
    expect(soup(...collinear).intersects(triangle(...flat))).toBe(false);
    expect(soup(...collinear).anyIntersection(plane([0, 0, 0], [1, 0, 0])).shape).toEqual({
      type: 'segment',
      points: [collinear[0], collinear[2]],
    });
  });

  test('triangles that share one corner meet there', () => {
    const tree = soup([9, -2, 1], [12, 2, -1], [0, -2, -8]);
    const { shape } = tree.anyIntersection(triangle([-14, 10, -13], [3, -3, 14], [9, -2, 1]));
    expect(shape.points).toContainEqual([9, -2, 1]);
  });

  test('coplanar triangles overlap in a polygon', () => {
    const corners = [
      [10, 10, 5],
      [14, 10, 5],
      [10, 14, 5],
    ];
    const moved = triangle(...corners.map((corner) => plus(corner, [1, 1, 0])));
    const { shape } = soup(...corners).anyIntersection(moved);
    expect(shape.type).toBe('polygon');
    expect(shape.points).toHaveLength(3);
    expect(new Triangle(...shape.points.map((point) => new Vector3(...point))).getArea()).toBe(2);
  });

  test("a ray in a triangle's plane hits where it enters, or at near", () => {
    const tree = soup([0, 0, 0], [4, 0, 0], [0, 4, 0]);
    const along = ray([-2, 1, 0], [3, 0, 0]);
    expect(tree.firstIntersection(along)).toEqual({
      id: 0,
      distance: 2,
      point: [0, 1, 0],
      barycentric: [0.75, 0, 0.25],
    });
    expect(tree.firstIntersection(along, { near: 3 })).toMatchObject({
      distance: 3,
      point: [1, 1, 0],
    });
    expect(tree.firstIntersection(along, { near: 5.5 })).toBeNull();
    expect(tree.firstIntersection(along, { side: 'front' })).toBeNull();
    expect(tree.firstIntersection(segment([1, 1, 0], [1, 1, 0]))).toMatchObject({ distance: 0 });
  });

  test('the closest point of an obtuse triangle', () => {
    const found = soup([0, 0, 0], [4, 0, 0], [-4, 1, 0]).closestPoint([1, -5, 0]);
    expect(found).toEqual({ id: 0, distance: 5, point: [1, 0, 0], barycentric: [0.75, 0.25, 0] });
  });

  test('maxDistance is a limit, and inclusive', () => {
    const tree = soup([0, 0, 0], [1, 0, 0], [0, 1, 0]);
    expect(tree.closestPoint([0, 0, 100], { maxDistance: 1 })).toBeNull();
    expect(tree.closestPoint([0, 0, 100], { maxDistance: 1, hint: 0 })).toBeNull();
    expect(tree.closestPoint([0, 0, 100], { maxDistance: 100 }).distance).toBe(100);
  });

  test('70,000 triangles about one centre are all reachable', () => {
    const positions = new Float32Array(9 * 70_000);
    for (let id = 0, s = 1; id < 70_000; s = 1 + ++id / 1024) {
      positions.set([-s, -s, 0, s, -s, 0, 0, s, 0], 9 * id);
    }
    const tree = build(triangles({ positions }));
    expect(tree.countIntersections(ray([0, 0, 1], [0, 0, -1]))).toBe(70_000);
    expect(tree.stats().depth).toBeLessThan(16);
    expect(tree.validate()).toEqual([]);
  });

  test.each([NaN, Infinity, -Infinity])('%s among 80,000 triangles is refused by name', (value) => {
    const mesh = knot(1000, 40);
    mesh.positions[3 * 31_234 + 1] = value;
    expect(() => build(mesh)).toThrow(new RegExp(`Vertex 31234 .*${value}`));
  });

  test("the caller's arrays are left alone", () => {
    const mesh = knot();
    const trees = [build(mesh), AabbTree.build(mesh)];
    expect(mesh).toEqual(knot());
    expect(trees.map((tree) => tree.validate())).toEqual([[], []]);
  });

  test("signs are right near a tetrahedron's edges", () => {
    const mesh = primitivesOf(new TetrahedronGeometry());
    const faces = cornersOf(mesh).map(
      (face) => new Triangle(...face.map((at) => new Vector3(...at))),
    );
    const tree = build(mesh);
    const random = randomVectors(3);
    for (let index = 0; index < 2000; index++) {
      const point = new Vector3(...random(0.8));
      const isInside = faces.every((face) => !face.isFrontFacing(face.a.clone().sub(point)));
      expect(tree.signedDistance([...point]) < 0).toBe(isInside);
    }
  });

  test("signs are right in a cube's face planes, and one bit to either side of them", () => {
    const tree = build(cube(2));
    const values = [-2, -1 - 2 ** -52, -1, -1 + 2 ** -53, 0, 0.3, 1 - 2 ** -53, 1, 1 + 2 ** -52];
    for (const point of values.flatMap((x) =>
      values.flatMap((y) => values.map((z) => [x, y, z])),
    )) {
      const excess = Math.max(...point.map(Math.abs)) - 1;
      expect(tree.contains(point), String(point)).toBe(excess <= 0);
      expect(Math.sign(tree.signedDistance(point)), String(point)).toBe(Math.sign(excess));
    }
  });

  test('a cube less one triangle has the inside of the whole cube', () => {
    const mesh = cube();
    const tree = build(triangles({ ...mesh, indices: mesh.indices.slice(3) }));
    const random = randomVectors(4);
    for (let index = 0; index < 1000; index++) {
      const point = random(2);
      const size = Math.max(...point.map(Math.abs));
      if (Math.abs(size - 1) > 0.1) expect(tree.contains(point)).toBe(size < 1);
    }
  });

  test('a terrain far from zero keeps every cell', () => {
    const { positions, indices } = primitivesOf(new PlaneGeometry(40, 40, 40, 40));
    const far = Float64Array.from(positions, (value, at) => [5e5, 5e6, 0][at % 3] + value * 0.1);
    const tree = build(triangles({ positions: far, indices }));
    const counts = { nodes: 0, primitives: 0 };
    cornersOf(tree.primitives).forEach(([a, b, c], id) => {
      const above = plus(scaled(plus(plus(a, b), c), 1 / 3), [0, 0, 1]);
      expect(tree.firstIntersection(ray(above, [0, 0, -1])).id).toBe(id);
      expect(tree.closestPoint(above, { counts })).toMatchObject({ id, distance: 1 });
    });
    // Boxes in plain float32 would be five cells wide here.
    expect(counts.primitives / tree.size).toBeLessThan(16);
  });
});
