export type Vec2 = [number, number];

/** An axis-aligned rectangle. It includes its border, so rectangles that touch intersect. */
export interface Rect {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export function rectAround(points: Iterable<Vec2>): Rect {
  const rect = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const [x, y] of points) {
    rect.minX = Math.min(rect.minX, x);
    rect.minY = Math.min(rect.minY, y);
    rect.maxX = Math.max(rect.maxX, x);
    rect.maxY = Math.max(rect.maxY, y);
  }
  return rect;
}

export function rectsMeet(a: Rect, b: Rect): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}

export function padRect({ minX, minY, maxX, maxY }: Rect, padding: number): Rect {
  return { minX: minX - padding, minY: minY - padding, maxX: maxX + padding, maxY: maxY + padding };
}

export function rectCorners({ minX, minY, maxX, maxY }: Rect): Vec2[] {
  return [
    [minX, minY],
    [maxX, minY],
    [maxX, maxY],
    [minX, maxY],
  ];
}

export function longestSide({ minX, minY, maxX, maxY }: Rect): number {
  return Math.max(maxX - minX, maxY - minY);
}

export function between(a: Vec2, b: Vec2, share = 0.5): Vec2 {
  return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
}

export function distanceBetween(a: Vec2, b: Vec2): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}
