import { emptyBox, type Box } from '../geometry/box.js';
import type { Corners } from '../geometry/corners.js';
import { pointToBounds, rayToBounds } from '../geometry/distance-to-bounds.js';
import { BOUNDS_SIZE, fitBounds } from '../geometry/oriented-bounds.js';
import type { Polygon } from '../geometry/polygon.js';
import { ENTRY_SIZE, HIGH, LOW, type BoxHierarchy } from '../tree/search/box-hierarchy.js';
import { OrientedBoxes } from '../tree/search/oriented-boxes.js';
import { readSide } from '../tree/search/pair-sides.js';
import type { TreeSource } from '../tree/search/tree-source.js';
import type { NearestVisitor, OverlapVisitor } from '../tree/search/walks.js';
import { perRevision, type AnyTree } from './any-tree.js';

const box = emptyBox();

/**
 * The primitives of a tree or a scene, with walks that cull by oriented boxes. Searches find the
 * same answers on it, and among slivers they test far fewer primitives.
 */
export class OrientedSource implements TreeSource {
  readonly dimensions = 3;
  readonly custom = null;
  readonly directTarget = null;
  readonly size: number;
  private readonly plain: TreeSource;
  private readonly hierarchy: BoxHierarchy;
  private readonly oriented: OrientedBoxes;

  constructor(tree: AnyTree) {
    this.plain = tree.source;
    this.size = tree.size;
    this.hierarchy = readSide(tree).hierarchy;
    this.oriented = new OrientedBoxes(this.hierarchy);
  }

  roughBounds(): Box | null {
    return this.plain.roughBounds();
  }

  has(id: number): boolean {
    return this.plain.has(id);
  }

  isSearched(id: number): boolean {
    return this.plain.isSearched(id);
  }

  cornerCount(id: number): number {
    return this.plain.cornerCount(id);
  }

  readCorners(id: number, target: Corners): Corners {
    return this.plain.readCorners(id, target);
  }

  isMirrored(id: number): boolean {
    return this.plain.isMirrored(id);
  }

  walkOverlaps(visitor: OverlapVisitor): void {
    this.plain.walkOverlaps(visitor);
  }

  walkNearest(visitor: NearestVisitor): void {
    const { hierarchy } = this;
    // Two numbers for each waiting entry: its distance and its number. The nearest is on top.
    const stack = [NaN, 0];
    for (let top = 2; top > 0;) {
      top -= 2;
      if (stack[top] > visitor.limit) continue;
      const entry = stack[top + 1] | 0;
      if (hierarchy.isPrimitive(entry)) {
        visitor.visit(hierarchy.idOf(entry));
        continue;
      }
      const bottom = top;
      const first = hierarchy.open(entry);
      for (let child = first, end = first + hierarchy.childCount(entry); child < end; child++) {
        const distance = this.distanceTo(child, visitor);
        if (distance === Infinity || distance > visitor.limit) continue;
        let at = top;
        for (; at > bottom && stack[at - 2] <= distance; at -= 2) {
          stack[at] = stack[at - 2];
          stack[at + 1] = stack[at - 1];
        }
        stack[at] = distance;
        stack[at + 1] = child;
        top += 2;
      }
    }
  }

  /** Visits the primitives within `margin` of a polygon, and some more, until `visit` returns true. */
  walkAround(polygon: Polygon, margin: number, visit: (id: number) => boolean): void {
    const { hierarchy, oriented } = this;
    const bounds = boundsAround(polygon);
    const walk = (entry: number): boolean => {
      if (oriented.distanceFrom(bounds, entry) > margin) return false;
      if (hierarchy.isPrimitive(entry)) return visit(hierarchy.idOf(entry));
      const first = hierarchy.open(entry);
      for (let child = first; child < first + hierarchy.childCount(entry); child++) {
        if (walk(child)) return true;
      }
      return false;
    };
    walk(0);
  }

  private distanceTo(entry: number, visitor: NearestVisitor): number {
    const shape = visitor.cullingShape;
    const at = this.oriented.use(entry);
    if (shape && at >= 0) {
      const { bounds } = this.oriented;
      return shape.type === 'point'
        ? pointToBounds(shape.position, bounds, at)
        : rayToBounds(shape.position, shape.vector, bounds, at);
    }
    const { boxes } = this.hierarchy;
    for (let axis = 0; axis < 3; axis++) {
      box.min[axis] = boxes[ENTRY_SIZE * entry + LOW + axis];
      box.max[axis] = boxes[ENTRY_SIZE * entry + HIGH + axis];
    }
    return visitor.distanceTo(box);
  }
}

export const orientedSourceOf = perRevision((tree: AnyTree) => new OrientedSource(tree));

function boundsAround(polygon: Polygon): Float64Array {
  const corners: number[] = [];
  for (let at = 1; at < Math.max(polygon.length - 1, 2); at++) {
    corners.push(
      ...polygon[0],
      ...polygon[at % polygon.length],
      ...polygon[(at + 1) % polygon.length],
    );
  }
  const bounds = new Float64Array(BOUNDS_SIZE);
  fitBounds(corners, bounds, 0);
  return bounds;
}
