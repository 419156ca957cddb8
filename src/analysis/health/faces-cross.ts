import { Overlap } from '../../geometry/box.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import { FilteredPlane } from '../../geometry/filtered-plane.js';
import { regionOfCorners } from '../../geometry/region.js';
import { RegionTest } from '../../geometry/region-test.js';
import { windingOf } from '../../geometry/span.js';
import { blankVector, dominantAxis, equal } from '../../geometry/vector.js';
import { areaNormal, readFace, type WeldedMesh } from '../../tree/surface/welded-mesh.js';
import { projectionsAreApart } from './projection-test.js';

export const testOf = (corners: Corners): RegionTest => new RegionTest(regionOfCorners(corners, 3));

/** `facesCross` for the faces of a mesh. It is quickest when calls in a row share their first face. */
export function crossingTest(mesh: WeldedMesh): (first: number, second: number) => boolean {
  const [a, b] = [blankCorners(), blankCorners()];
  const normal = blankVector();
  let loaded = -1;
  let axis = 0;
  return (first, second) => {
    if (first !== loaded) {
      areaNormal(readFace(mesh, (loaded = first), a), normal);
      axis = dominantAxis(normal);
    }
    return facesCross(a, readFace(mesh, second, b), axis);
  };
}

/**
 * Whether two triangles have more in common than the corners, or the edge, that they share. Exact.
 * It reorders the corners of both.
 *
 * @param axis An axis along which `a` has a large projection. It affects only the speed.
 */
function facesCross(a: Corners, b: Corners, axis: number): boolean {
  const shared = moveSharedCornersFirst(a, b);
  if (projectionsAreApart(a, b, shared, axis)) return false;
  if (shared === 0) return testOf(a).meets(b);

  const haveArea = windingOf(a) !== null && windingOf(b) !== null;
  if (shared === 3) return haveArea;
  if (shared === 2) return haveArea && isFolded(a, b);
  if (!haveArea) return testOf(a).clip(b).length > 1;
  // What they share is convex, so if it leaves the corner it ends on the far edge of one of them.
  return testOf(a).meets([b[1], b[2], b[2]]) || testOf(b).meets([a[1], a[2], a[2]]);
}

/** Two faces on one edge overlap only if they lie in one plane, on the same side of it. */
function isFolded(a: Corners, b: Corners): boolean {
  const region = regionOfCorners(a, 3);
  if (new FilteredPlane(region.on[0]).load([b[2], b[2], b[2]]) !== Overlap.Crossing) return false;
  return new RegionTest(region).clip(b).length > 2;
}

/** Moves the distinct corners that both have to the front of each, and returns their number. */
function moveSharedCornersFirst(a: Corners, b: Corners): number {
  let shared = 0;
  for (let own = 0; own < 3; own++) {
    const corner = a[own];
    let other = shared;
    while (other < 3 && !equal(corner, b[other])) other++;
    if (other === 3) continue;
    if ((shared > 0 && equal(corner, a[0])) || (shared > 1 && equal(corner, a[1]))) continue;
    swap(a, own, shared);
    swap(b, other, shared++);
  }
  return shared;
}

function swap(corners: Corners, first: number, second: number): void {
  const held = corners[first];
  corners[first] = corners[second];
  corners[second] = held;
}
