// Round parts as CAD programs export them: every triangle is as long as the part, or as its radius.

import { Euler, Matrix4, Vector3 } from 'three';

/** Turns the axis of a part away from all three coordinate axes. */
export const TILTED = new Matrix4().makeRotationFromEuler(new Euler(0.6, 0.7, 0.3));
export const UPRIGHT = new Matrix4();

export interface TurnedPart {
  sides: number;
  radius: number;
  length: number;
  matrix: Matrix4;
}

type Ring = (side: number) => Vector3;

function ringsOf({ sides, length, matrix }: TurnedPart, radius: number): Ring[] {
  return [-length / 2, length / 2].map((z) => (side) => {
    const angle = (2 * Math.PI * (side % sides)) / sides;
    return new Vector3(radius * Math.cos(angle), radius * Math.sin(angle), z).applyMatrix4(matrix);
  });
}

function band(sides: number, from: Ring, to: Ring): Vector3[] {
  return Array.from({ length: sides }, (_, at) => [
    ...[from(at), from(at + 1), to(at + 1)],
    ...[from(at), to(at + 1), to(at)],
  ]).flat();
}

const coordinatesOf = (corners: Vector3[]): number[] => corners.flatMap((corner) => [...corner]);

/** About four triangles to a side. Each cap is a fan from its centre or from a vertex of its rim. */
export function cylinder(part: TurnedPart, fanFrom: 'centre' | 'rim' = 'centre'): number[] {
  const [bottom, top] = ringsOf(part, part.radius);
  const [bottomApex, topApex] = fanFrom === 'rim' ? [bottom, top] : ringsOf(part, 0);
  const corners = band(part.sides, bottom, top);
  const skipped = fanFrom === 'rim' ? 1 : 0;
  for (let at = skipped; at < part.sides - skipped; at++) {
    corners.push(bottomApex(0), bottom(at + 1), bottom(at), topApex(0), top(at), top(at + 1));
  }
  return coordinatesOf(corners);
}

/** Eight triangles to a side. */
export function pipe(part: TurnedPart, bore: number): number[] {
  const [bottom, top] = ringsOf(part, part.radius);
  const [innerBottom, innerTop] = ringsOf(part, bore);
  const profile = [bottom, top, innerTop, innerBottom];
  return coordinatesOf(
    profile.flatMap((ring, at) => band(part.sides, ring, profile[(at + 1) % 4])),
  );
}
