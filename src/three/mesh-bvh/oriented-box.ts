import { Box3, MathUtils, Matrix4, Vector3, type Triangle } from 'three';
import { ExtendedTriangle } from './extended-triangle.js';
import { NearestPair } from './nearest-pair.js';

/** The ends of a box's edges. Bits 0, 1 and 2 of a corner choose the high x, y and z. */
export const EDGE_ENDS = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

/** A box under an affine matrix, as a centre and three half edges. */
class Parallelepiped {
  readonly centre = new Vector3();
  /** The matrix's columns. Unlike the edges, they have a direction even if the box is flat. */
  readonly axes = [new Vector3(), new Vector3(), new Vector3()];
  readonly halfSize = new Vector3();
  private readonly corners = Array.from({ length: 8 }, () => new Vector3());

  load({ min, max }: { min: Vector3; max: Vector3 }, matrix: Matrix4): this {
    this.centre.addVectors(min, max).multiplyScalar(0.5).applyMatrix4(matrix);
    this.halfSize.subVectors(max, min).multiplyScalar(0.5);
    for (let axis = 0; axis < 3; axis++) this.axes[axis].setFromMatrixColumn(matrix, axis);
    return this;
  }

  /** Half the length of the box's projection on a direction, times the direction's length. */
  reach(direction: Vector3): number {
    const { axes, halfSize } = this;
    return (
      halfSize.x * Math.abs(axes[0].dot(direction)) +
      halfSize.y * Math.abs(axes[1].dot(direction)) +
      halfSize.z * Math.abs(axes[2].dot(direction))
    );
  }

  findCorners(): Vector3[] {
    this.corners.forEach((corner, bits) => {
      corner.copy(this.centre);
      for (let axis = 0; axis < 3; axis++) {
        const sign = (bits >> axis) & 1 ? 1 : -1;
        corner.addScaledVector(this.axes[axis], sign * this.halfSize.getComponent(axis));
      }
    });
    return this.corners;
  }

  closestPoint(point: Vector3, target: Vector3): Vector3 {
    const { axes, centre, halfSize } = this;
    offset.subVectors(point, centre);
    if (!axes.every((axis, at) => isPerpendicular(axis, axes[(at + 1) % 3]))) {
      return this.holdsOffset() ? target.copy(point) : this.closestOnFaces(point, target);
    }
    target.copy(centre);
    for (let axis = 0; axis < 3; axis++) {
      const half = halfSize.getComponent(axis);
      const along = offset.dot(axes[axis]) / axes[axis].lengthSq() || 0;
      target.addScaledVector(axes[axis], MathUtils.clamp(along, -half, half));
    }
    return target;
  }

  /** Whether `offset` from the centre is strictly inside. */
  private holdsOffset(): boolean {
    return this.axes.every((axis, at, axes) => {
      normal.crossVectors(axis, axes[(at + 1) % 3]);
      return Math.abs(offset.dot(normal)) < this.reach(normal);
    });
  }

  /** Each face is cut along a diagonal that ends at corner 0 or at corner 7. */
  private closestOnFaces(point: Vector3, target: Vector3): Vector3 {
    const corners = this.findCorners();
    onFaces.restart();
    for (const base of [0, 7]) {
      for (const [edge, diagonal] of [
        [1, 3],
        [2, 3],
        [2, 6],
        [4, 6],
        [4, 5],
        [1, 5],
      ]) {
        face.set(corners[base], corners[base ^ edge], corners[base ^ diagonal]);
        onFaces.offer(face.closestPointToPoint(point, offset), point);
      }
    }
    onFaces.read(target);
    return target;
  }
}

const IDENTITY = /* @__PURE__ */ new Matrix4();
const own = /* @__PURE__ */ new Parallelepiped();
const aligned = /* @__PURE__ */ new Parallelepiped();
const face = /* @__PURE__ */ new ExtendedTriangle();
const nearest = /* @__PURE__ */ new NearestPair();
const onFaces = /* @__PURE__ */ new NearestPair();
const edges = [
  /* @__PURE__ */ new Vector3(),
  /* @__PURE__ */ new Vector3(),
  /* @__PURE__ */ new Vector3(),
];
const normal = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();
const found = /* @__PURE__ */ new Vector3();

/** The bound is far above the rounding of a rotation matrix, and far below what float32 shows. */
const isPerpendicular = (a: Vector3, b: Vector3): boolean =>
  a.dot(b) ** 2 <= 2 ** -80 * a.lengthSq() * b.lengthSq();

/**
 * The separating axis test (Gottschalk, Lin and Manocha 1996) of `own` against a shape with these
 * three edge directions. Every face normal of either is the product of two of the six directions.
 */
function anyAxis(directions: Vector3[], separates: (axis: Vector3) => boolean): boolean {
  for (let at = 0; at < 3; at++) {
    if (separates(normal.crossVectors(own.axes[at], own.axes[(at + 1) % 3]))) return true;
    if (separates(normal.crossVectors(directions[at], directions[(at + 1) % 3]))) return true;
  }
  for (const axis of own.axes) {
    for (const direction of directions)
      if (separates(normal.crossVectors(axis, direction))) return true;
  }
  return false;
}

/** A solid box that a matrix moves, turns, scales or shears. Its tests are in float64. */
export class OrientedBox {
  min = new Vector3();
  max = new Vector3();
  matrix = new Matrix4();
  /** Has no effect, because nothing is cached. */
  needsUpdate = false;

  constructor(min?: Vector3, max?: Vector3, matrix?: Matrix4) {
    this.set(min ?? this.min, max ?? this.max, matrix ?? this.matrix);
  }

  /** Copies the values. */
  set(min: Vector3, max: Vector3, matrix: Matrix4): void {
    this.min.copy(min);
    this.max.copy(max);
    this.matrix.copy(matrix);
  }

  copy({ min, max, matrix }: OrientedBox): void {
    this.set(min, max, matrix);
  }

  /** Has no effect, because nothing is cached. */
  update(): void {}

  intersectsBox(box: Box3): boolean {
    if (box.isEmpty() || this.isEmpty()) return false;
    offset.subVectors(own.load(this, this.matrix).centre, aligned.load(box, IDENTITY).centre);
    return !anyAxis(
      aligned.axes,
      (axis) => Math.abs(offset.dot(axis)) > own.reach(axis) + aligned.reach(axis),
    );
  }

  intersectsTriangle({ a, b, c }: Triangle): boolean {
    if (this.isEmpty()) return false;
    const { centre } = own.load(this, this.matrix);
    face.a.subVectors(a, centre);
    face.b.subVectors(b, centre);
    face.c.subVectors(c, centre);
    edges[0].subVectors(b, a);
    edges[1].subVectors(c, b);
    edges[2].subVectors(a, c);
    return !anyAxis(edges, (axis) => {
      const [first, second, third] = [face.a.dot(axis), face.b.dot(axis), face.c.dot(axis)];
      const gap = Math.max(Math.min(first, second, third), -Math.max(first, second, third));
      return gap > own.reach(axis);
    });
  }

  /** The distance, which is 0 inside the box. `target` becomes the closest point. */
  closestPointToPoint(point: Vector3, target?: Vector3): number {
    const distance = own.load(this, this.matrix).closestPoint(point, found).distanceTo(point);
    target?.copy(found);
    return distance;
  }

  distanceToPoint(point: Vector3): number {
    return this.closestPointToPoint(point);
  }

  /**
   * The distance. The targets become the closest points of this box and of the other.
   * @param threshold The search may end at any pair of points that is closer than this.
   */
  distanceToBox(box: Box3, threshold = 0, target1?: Vector3, target2?: Vector3): number {
    const meets = this.intersectsBox(box);
    if (meets && !target1 && !target2) return 0;
    const ownCorners = own.load(this, this.matrix).findCorners();
    const corners = aligned.load(box, IDENTITY).findCorners();
    nearest.restart();
    for (let at = 0; at < 8; at++) {
      nearest.offer(ownCorners[at], box.clampPoint(ownCorners[at], found));
      nearest.offer(own.closestPoint(corners[at], found), corners[at]);
    }
    for (let at = 0; at < 24 && nearest.squaredDistance >= threshold * threshold; at += 2) {
      const [start, end] = [EDGE_ENDS[at], EDGE_ENDS[at + 1]];
      for (let other = 0; other < 24; other += 2) {
        nearest.offerSegments(
          ownCorners[start],
          ownCorners[end],
          corners[EDGE_ENDS[other]],
          corners[EDGE_ENDS[other + 1]],
        );
      }
      // Boxes can also meet where an edge of one passes through a face of the other.
      if (!meets) continue;
      const ownPoint = middleWithin(aligned, ownCorners[start], ownCorners[end]);
      nearest.offer(ownPoint, box.clampPoint(ownPoint, found));
      const point = middleWithin(own, corners[start], corners[end]);
      nearest.offer(own.closestPoint(point, found), point);
    }
    const distance = nearest.read(target1, target2);
    return meets ? 0 : distance;
  }

  private isEmpty(): boolean {
    return Box3.prototype.isEmpty.call(this);
  }
}

/** The middle of the part of a segment that lies in a box or, if none does, some point of the segment. */
function middleWithin(box: Parallelepiped, start: Vector3, end: Vector3): Vector3 {
  let [enter, leave] = [0, 1];
  for (let at = 0; at < 3; at++) {
    normal.crossVectors(box.axes[at], box.axes[(at + 1) % 3]);
    const height = offset.subVectors(start, box.centre).dot(normal);
    const rise = offset.subVectors(end, start).dot(normal);
    if (rise === 0) continue;
    const halfWidth = box.reach(normal) / Math.abs(rise);
    enter = Math.max(enter, -height / rise - halfWidth);
    leave = Math.min(leave, -height / rise + halfWidth);
  }
  return start.clone().lerp(end, MathUtils.clamp((enter + leave) / 2, 0, 1));
}
