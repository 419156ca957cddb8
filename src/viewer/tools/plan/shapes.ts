import {
  between,
  distanceBetween,
  rectAround,
  rectCorners,
  type AnnotationType,
  type Vec2,
} from 'boxwood-bvh/plan';

/** A grip on an annotation's points in the plan. */
export interface Handle {
  place: Vec2;
  isForRotating?: boolean;
  /** For a dimension, the end that stays where it is. */
  otherEnd?: Vec2;
  /** The points, with this grip dragged to `to`. `isStepped` keeps angles to whole steps. */
  reshape(to: Vec2, isStepped: boolean): Vec2[];
}

export const ANGLE_STEP = Math.PI / 12;
/** How far the grip for turning stands off a rectangle, in pixels. */
const ROTATION_OFFSET = 22;

const angleTo = (from: Vec2, to: Vec2): number => Math.atan2(to[1] - from[1], to[0] - from[0]);
const stepped = (angle: number): number => Math.round(angle / ANGLE_STEP) * ANGLE_STEP;

function rotated([x, y]: Vec2, [aboutX, aboutY]: Vec2, angle: number): Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [right, up] = [x - aboutX, y - aboutY];
  return [aboutX + cos * right - sin * up, aboutY + sin * right + cos * up];
}

/** The angle of a rectangle's first side, counter-clockwise in radians. */
export function rectangleAngle([first, second]: Vec2[]): number {
  return angleTo(first, second);
}

export function rectangleRotatedTo(corners: Vec2[], angle: number): Vec2[] {
  const middle = between(corners[0], corners[2]);
  return corners.map((corner) => rotated(corner, middle, angle - rectangleAngle(corners)));
}

/** With opposite corners at `from` and `to`. */
export function rectangleBetween(from: Vec2, to: Vec2, angle = 0): Vec2[] {
  const upright = rectCorners(rectAround([from, rotated(to, from, -angle)]));
  return upright.map((corner) => rotated(corner, from, angle));
}

/** `to`, or the nearest point to it that lies at a whole step of angle from `from`. */
export function lineEnd(from: Vec2, to: Vec2, isStepped: boolean): Vec2 {
  if (!isStepped) return to;
  const angle = stepped(angleTo(from, to));
  return rotated([rotated(to, from, -angle)[0], from[1]], from, angle);
}

/** `scale` is in pixels to a unit of the plan. */
export function handlesOf(type: AnnotationType, points: Vec2[], scale: number): Handle[] {
  if (type === 'pin') return [];
  if (type === 'dimension') {
    return points.map((place, at) => ({
      place,
      otherEnd: points[1 - at],
      reshape: (to, isStepped) => points.with(at, lineEnd(points[1 - at], to, isStepped)),
    }));
  }
  const corners = points.map((place, at): Handle => {
    const opposite = points[(at + 2) % 4];
    return { place, reshape: (to) => rectangleBetween(opposite, to, rectangleAngle(points)) };
  });
  return [...corners, rotationHandle(points, scale)];
}

function rotationHandle(corners: Vec2[], scale: number): Handle {
  const middle = between(corners[0], corners[2]);
  const arm = distanceBetween(corners[0], corners[1]) / 2 + ROTATION_OFFSET / scale;
  return {
    place: rotated([middle[0] + arm, middle[1]], middle, rectangleAngle(corners)),
    isForRotating: true,
    reshape(to, isStepped) {
      const angle = angleTo(middle, to);
      return rectangleRotatedTo(corners, isStepped ? stepped(angle) : angle);
    },
  };
}
