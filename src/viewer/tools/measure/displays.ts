import type { Vec3 } from 'boxwood-bvh';
import { MathUtils, Vector3 } from 'three';
import { sidesOfPath } from '../../stage/marks.js';
import { formatFixed } from '../../../text/format-number.js';
import type { Units } from '../../widgets/units.js';

/** What a measurement shows. */
export interface MeasureDisplay {
  value: string;
  detail: string;
  /** Two points for each line. */
  lines: Vec3[];
  labelAt: Vec3;
}

const ARC_STEPS = 96;
/** An angle's arc lies at this share of its shorter leg. */
const ARC_SHARE = 0.3;
/** Three points are in one line if the sine of their angle is less. */
const MIN_SINE = 1e-7;

const vectorsOf = (points: Vec3[]): Vector3[] => points.map((point) => new Vector3(...point));

export function distanceDisplay(points: Vec3[], units: Units): MeasureDisplay {
  const [from, to] = vectorsOf(points);
  const step = to.clone().sub(from).toArray();
  return {
    value: units.length(from.distanceTo(to)),
    detail: `Along x, y, z: ${units.point(step.map(Math.abs))}`,
    lines: points,
    labelAt: from.lerp(to, 0.5).toArray(),
  };
}

/** The angle is at the second point. */
export function angleDisplay(points: Vec3[], units: Units): MeasureDisplay {
  const [first, corner, last] = vectorsOf(points);
  const legs = [first.sub(corner), last.sub(corner)];
  const lengths = legs.map((leg) => leg.length());
  const normal = legs[0].clone().cross(legs[1]);
  const angle = Math.atan2(normal.length(), legs[0].dot(legs[1]));
  const start = legs[0].setLength(ARC_SHARE * Math.min(...lengths));
  const curve = arc(corner, start, normal, angle);
  return {
    value: `${formatFixed(MathUtils.radToDeg(angle), 2)}°`,
    detail: `Legs ${lengths.map((length) => units.length(length)).join(' and ')}`,
    lines: [...sidesOfPath(points), ...sidesOfPath(curve)],
    labelAt: curve[ARC_STEPS / 2],
  };
}

/** The circle through three points. Null if they lie in one line. */
export function radiusDisplay(points: Vec3[], units: Units): MeasureDisplay | null {
  const [origin, u, v] = vectorsOf(points);
  const normal = u.sub(origin).clone().cross(v.sub(origin));
  if (normal.length() <= MIN_SINE * u.length() * v.length()) return null;
  const toCentre = v
    .clone()
    .multiplyScalar(u.lengthSq())
    .addScaledVector(u, -v.lengthSq())
    .cross(normal)
    .divideScalar(2 * normal.lengthSq());
  const radius = toCentre.length();
  const centre = origin.add(toCentre);
  const circle = arc(centre, toCentre.negate(), normal, 2 * Math.PI);
  return {
    value: `R ${units.length(radius)}`,
    detail: `Diameter ${units.length(2 * radius)}, centre ${units.point(centre.toArray())}`,
    lines: [...sidesOfPath(circle), centre.toArray(), points[1]],
    labelAt: centre.toArray(),
  };
}

function arc(centre: Vector3, start: Vector3, normal: Vector3, angle: number): Vec3[] {
  const axis = normal.clone().normalize();
  return Array.from({ length: ARC_STEPS + 1 }, (_, step) =>
    start
      .clone()
      .applyAxisAngle(axis, (angle * step) / ARC_STEPS)
      .add(centre)
      .toArray(),
  );
}
