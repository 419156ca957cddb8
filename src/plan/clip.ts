import { between, type Rect, type Vec2 } from './rect.js';

/** How far a point is inside one side of a rectangle. */
type Side = (point: Vec2) => number;

function sidesOf({ minX, minY, maxX, maxY }: Rect): Side[] {
  return [([x]) => x - minX, ([x]) => maxX - x, ([, y]) => y - minY, ([, y]) => maxY - y];
}

const crossing = (a: Vec2, b: Vec2, side: Side): Vec2 =>
  between(a, b, side(a) / (side(a) - side(b)));

/** The two ends of what lies within `rect`, or nothing. */
export function clipSegment(a: Vec2, b: Vec2, rect: Rect): Vec2[] {
  for (const side of sidesOf(rect)) {
    if (side(a) < 0 && side(b) < 0) return [];
    if (side(a) < 0) a = crossing(a, b, side);
    else if (side(b) < 0) b = crossing(a, b, side);
  }
  return [a, b];
}

/** Sutherland and Hodgman (1974). What lay outside `rect` is replaced by stretches of its sides. */
export function clipPolygon(polygon: Vec2[], rect: Rect): Vec2[] {
  for (const side of sidesOf(rect)) {
    const kept: Vec2[] = [];
    let previous = polygon[polygon.length - 1];
    for (const point of polygon) {
      const isInside = side(point) >= 0;
      if (isInside !== side(previous) >= 0) kept.push(crossing(previous, point, side));
      if (isInside) kept.push(point);
      previous = point;
    }
    polygon = kept;
  }
  return polygon;
}
