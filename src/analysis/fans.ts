// All the faces of a fan meet at its apex, so no box can tell any two of them apart. Seen from the
// apex, however, each covers its own range of directions, and cones around those ranges can.

import { SMALLEST_LENGTH } from '../geometry/filter-bounds.js';
import { vectorAt } from '../geometry/position-table.js';
import { advance, dot, maxNorm, subtract, unitOf } from '../geometry/vector.js';
import type { BoxHierarchy } from '../tree/search/box-hierarchy.js';
import type { PairVisitor } from '../tree/search/pair-walk.js';
import { nextEdge, previousEdge, type WeldedMesh } from '../tree/surface/welded-mesh.js';
import { AXIS, CONE_SIZE, SPREAD, axesDot, conesOf, isWithin } from './cones.js';
import { angleOf } from './thickness/angles.js';

/** Without `shellOf`, all faces count as one shell. */
export type FanMesh = WeldedMesh & { shellOf?: Int32Array };

/** Fewer faces around a vertex than this are quicker to test in pairs. */
const LEAST_FAN = 48;
/** An arc cosine is off by less than 2⁻²⁴, and two cones add up one for each of 60 levels at most. */
const SPREAD_ROUNDING = 2 ** -17;

/**
 * Returns a test that is true for two entries whose faces belong to one fan of one shell, and meet
 * only at its apex. Undefined if the mesh has no large fan.
 */
export function fanTest(mesh: FanMesh, hierarchy: BoxHierarchy): PairVisitor['excludes'] {
  const { faces, positions, shellOf } = mesh;
  const valences = new Uint32Array(positions.length / 3);
  for (let corner = 0; corner < faces.length; corner++) valences[faces[corner]]++;
  if (!valences.some((valence) => valence >= LEAST_FAN)) return undefined;

  // A fan is numbered by its apex and its shell. NaN stands for none, since it equals nothing.
  const fanOfFace = new Float64Array(faces.length / 3).fill(NaN);
  const cones = conesOf(hierarchy, (face, cone) => {
    let apex = 3 * face;
    for (let corner = apex + 1; corner < 3 * face + 3; corner++) {
      if (valences[faces[corner]] > valences[faces[apex]]) apex = corner;
    }
    cone[SPREAD] = -1;
    if (valences[faces[apex]] < LEAST_FAN || !readCone(mesh, apex, cone)) return;
    fanOfFace[face] = faces[apex] + valences.length * (shellOf?.[face] ?? 0);
  });
  const fans = fansOfEntries(hierarchy, fanOfFace);

  return (first, second) => {
    if (fans[first] !== fans[second]) return false;
    const i = CONE_SIZE * first;
    const j = CONE_SIZE * second;
    const spreads = cones[i + SPREAD] + cones[j + SPREAD] + SPREAD_ROUNDING;
    return !isWithin(axesDot(cones, i, cones, j), spreads);
  };
}

/** Writes the cone around a face's angle at one corner. Returns false unless that angle is acute. */
function readCone({ faces, positions }: WeldedMesh, corner: number, cone: Float64Array): boolean {
  const apex = vectorAt(positions, faces[corner]);
  const sides = [nextEdge(corner), previousEdge(corner)].map((end) =>
    subtract(vectorAt(positions, faces[end]), apex),
  );
  if (sides.some((side) => maxNorm(side) < SMALLEST_LENGTH)) return false;
  const [first, second] = sides.map(unitOf);
  if (dot(first, second) <= 0) return false;
  cone.set(unitOf(advance(first, second, 1)), AXIS);
  cone[SPREAD] = angleOf(dot(first, second)) / 2;
  return true;
}

/** For each entry, the fan that all its faces belong to, or NaN. */
function fansOfEntries(hierarchy: BoxHierarchy, fanOfFace: Float64Array): Float64Array {
  const fans = new Float64Array(hierarchy.count);
  for (let entry = fans.length - 1; entry >= 0; entry--) {
    if (hierarchy.isPrimitive(entry)) {
      fans[entry] = fanOfFace[hierarchy.idOf(entry)];
      continue;
    }
    const first = hierarchy.open(entry);
    fans[entry] = fans[first];
    for (let child = first + 1; child < first + hierarchy.childCount(entry); child++) {
      if (fans[child] !== fans[first]) fans[entry] = NaN;
    }
  }
  return fans;
}
