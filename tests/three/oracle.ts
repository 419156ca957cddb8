import { Raycaster, REVISION, Sphere } from 'three';
import { expect } from 'vitest';
import { random, randomVector } from './objects.js';

const EVERYWHERE = new Sphere(undefined, 1000);

/** Rays from inside and outside. A third of them have a near and a far end. */
export function randomRaycasters(count) {
  return Array.from({ length: count }, (_, at) => {
    const origin = randomVector(at % 4 ? 4 : 0.5);
    const toTarget = randomVector(0.8).sub(origin);
    const range = at % 3 ? [] : [random(0.6, 1), random(1, 1.4)].map((x) => x * toTarget.length());
    const raycaster = new Raycaster(origin, toTarget.normalize(), ...range);
    raycaster.params.Line.threshold = raycaster.params.Points.threshold = 0.1;
    return raycaster;
  });
}

/** three.js's own answer: from the stock methods, and with bounds that are not stale. */
export function stockHits(root, raycasters) {
  const own = new Map();
  root.traverse((object) => {
    if (Object.hasOwn(object, 'raycast')) own.set(object, object.raycast);
    delete object.raycast;
    for (const owner of [object, object.geometry]) {
      if (owner?.boundingSphere) owner.boundingSphere = owner.boundingBox = null;
    }
    // three.js grows a sphere by the longest axis, which is too little under shear.
    const bounded = object.boundingSphere === null ? [object, object.geometry] : [object.geometry];
    for (const owner of bounded.filter(Boolean)) {
      owner.computeBoundingSphere();
      // Before r188 it also grows it by too little for the threshold of a mirrored line.
      owner.boundingSphere.radius *= object.isMesh ? 2 : 1000;
    }
    for (const range of object._geometryInfo ?? []) range.boundingSphere = EVERYWHERE;
    for (const bounds of object._bounds ?? [])
      Object.assign(bounds, { sphere: EVERYWHERE.clone(), sphereInitialized: true });
  });
  const hits = raycasters.map((raycaster) => raycaster.intersectObject(root));
  for (const [object, raycast] of own) object.raycast = raycast;
  return hits;
}

/** Our hits have these fields on every release, and three.js's own have them from r169. */
const isNewerField = (key, expected) =>
  Number(REVISION) < 169 && ['barycoord', 'faceIndex'].includes(key) && !(key in expected);

/** The path of the first difference, with the same keys and classes throughout. */
export function difference(found, expected, path = 'hits') {
  if (typeof expected === 'number' && Math.abs(found - expected) < 1e-9) return null;
  if (found === expected) return null;
  const isComparable =
    expected instanceof Object &&
    !expected.isObject3D &&
    found?.constructor === expected.constructor &&
    `${Object.keys(found)
      .filter((key) => !isNewerField(key, expected))
      .sort()}` === `${Object.keys(expected).sort()}`;
  if (!isComparable) {
    const show = (value) => (value instanceof Object ? `{${Object.keys(value)}}` : value);
    return `${path} is ${show(found)}, not ${show(expected)}`;
  }
  const inner = Object.keys(expected).map((key) =>
    difference(found[key], expected[key], `${path}.${key}`),
  );
  return inner.find(Boolean) ?? null;
}

/** Rounding orders the hits at one place, such as the shared end of two segments. */
export const inFixedOrder = (hits) =>
  hits.toSorted((a, b) =>
    Math.abs(a.distance - b.distance) > 1e-9
      ? a.distance - b.distance
      : a.object.id - b.object.id ||
        (a.index ?? a.faceIndex) - (b.index ?? b.faceIndex) ||
        a.face?.materialIndex - b.face?.materialIndex ||
        0,
  );

/** Compares all hits, and then `firstHitOnly`. `expected` may have been taken earlier. */
export function expectStockHits(root, raycasters = randomRaycasters(150), expected = undefined) {
  // Ours first, so that the oracle's fresh bounds cannot help.
  const cast = (firstHitOnly) =>
    raycasters.map((raycaster) => Object.assign(raycaster, { firstHitOnly }).intersectObject(root));
  const [first, all] = [cast(true), cast(false)];
  expected ??= stockHits(root, raycasters);
  expect(expected.filter((hits) => hits.length > 0).length).toBeGreaterThan(raycasters.length / 20);
  expect(difference(all.map(inFixedOrder), expected.map(inFixedOrder))).toBeNull();
  expected.forEach((hits, ray) => {
    if (hits.length === 0) return expect(first[ray]).toEqual([]);
    const nearest = hits.filter(({ distance }) => distance < hits[0].distance + 1e-9);
    expect(nearest.map((hit) => difference(first[ray][0], hit))).toContain(null);
  });
  return first;
}
