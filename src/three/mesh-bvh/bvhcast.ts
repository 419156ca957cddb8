import { Box3, Triangle, type Matrix4 } from 'three';
import { CHILDREN, LINK, NO_CHILD } from '../../kernel/node-format.js';
import { firstSlot, leafSize } from '../../tree/data/tree-data.js';
import { ExtendedTriangle } from './extended-triangle.js';
import { nodeIndexOf, type FaceTree } from './face-tree.js';

/**
 * The tests of a {@link MeshBVH.bvhcast}, of which at least one is needed. Returning true ends the
 * search. The offsets are faces, except that those of an indirect tree of three-mesh-bvh need its
 * `resolveTriangleIndex`.
 */
export interface BVHCastCallbacks {
  /** Gets two runs of triangles, from leaves whose boxes meet. */
  intersectsRanges?: (
    offset1: number,
    count1: number,
    offset2: number,
    count2: number,
    depth1: number,
    nodeIndex1: number,
    depth2: number,
    nodeIndex2: number,
  ) => boolean | void;
  /** Gets two triangles whose boxes meet, both in the first tree's coordinates. */
  intersectsTriangles?: (
    triangle1: ExtendedTriangle,
    triangle2: ExtendedTriangle,
    offset1: number,
    offset2: number,
    depth1: number,
    nodeIndex1: number,
    depth2: number,
    nodeIndex2: number,
  ) => boolean | void;
}

/** The second tree of a `bvhcast`: a `MeshBVH` of this package or of three-mesh-bvh. */
export interface OtherBVH {
  getBoundingBox(target: Box3): Box3;
  shapecast(callbacks: {
    intersectsBounds: (box: Box3, isLeaf: boolean, score: unknown, depth: number) => boolean;
    intersectsRange: (
      offset: number,
      count: number,
      contained: boolean,
      depth: number,
      nodeIndex: number,
    ) => boolean;
    intersectsTriangle?: (triangle: Triangle) => boolean;
  }): boolean;
}

/**
 * Boxes that are a few float32 steps apart count as meeting. That covers the rounding of the matrix,
 * and lets a caller such as three-bvh-csg see faces that are coplanar only within a tolerance.
 */
const MARGIN = 2 ** -22;

/** The slots of the root's children, each followed by its depth. */
const TOP_LEVEL = [0, 1, 1, 1, 2, 1, 3, 1];

/**
 * Walks the second tree through its `shapecast`, so that it can be of either package. For each of its
 * open boxes, a list holds the boxes of the first tree that meet it and are no larger.
 */
export class BvhCast {
  /** By the depth in the second tree: a slot of the first tree and its depth, pair after pair. */
  private readonly lists: number[][] = [];
  private readonly placedBox = new Box3();
  private readonly ownBox = new Box3();
  private readonly placedTriangle = new Triangle();
  private readonly first = new ExtendedTriangle();
  private readonly second = new ExtendedTriangle();
  /** Where the walk of the second tree is. */
  private offset = 0;
  private depth = 0;
  private nodeIndex = 0;

  constructor(
    private readonly tree: FaceTree,
    private readonly matrix: Matrix4,
    private readonly callbacks: BVHCastCallbacks,
  ) {
    if (!callbacks?.intersectsRanges && !callbacks?.intersectsTriangles) {
      throw new TypeError('bvhcast needs the function intersectsRanges or intersectsTriangles');
    }
  }

  run(other: OtherBVH): boolean {
    return other.shapecast({
      intersectsBounds: (box, isLeaf, _score, depth) => this.enter(box, isLeaf, depth),
      intersectsRange: (offset, count, _contained, depth, nodeIndex) => {
        // A root is not offered to `intersectsBounds`, even if it is a leaf.
        if (depth === 0) this.enter(other.getBoundingBox(new Box3()), true, depth);
        this.offset = offset;
        this.depth = depth;
        this.nodeIndex = nodeIndex;
        return this.visitRanges(count);
      },
      intersectsTriangle:
        this.callbacks.intersectsTriangles && ((triangle) => this.visitTriangles(triangle)),
    });
  }

  private enter(box: Box3, isLeaf: boolean, depth: number): boolean {
    const { lists, placedBox } = this;
    addMargin(placedBox.copy(box).applyMatrix4(this.matrix));
    const above = depth > 1 ? lists[depth - 1] : TOP_LEVEL;
    const list: number[] = (lists[depth] = []);
    const size = isLeaf ? -1 : sizeOf(placedBox);
    for (let at = 0; at < above.length; at += 2) this.collect(above[at], above[at + 1], size, list);
    return list.length > 0;
  }

  /** Lists the leaves, and the nodes of at most this size, that lie under a slot and meet `placedBox`. */
  private collect(slot: number, depth: number, size: number, list: number[]): void {
    const { tree, ownBox } = this;
    const link = tree.links[slot + LINK];
    if (link === NO_CHILD || !tree.readBox(slot, ownBox).intersectsBox(this.placedBox)) return;
    if (leafSize(link) > 0 || sizeOf(ownBox) <= size) {
      list.push(slot, depth);
      return;
    }
    for (let child = 0; child < CHILDREN; child++) {
      this.collect(firstSlot(link) + child, depth + 1, size, list);
    }
  }

  private visitRanges(count: number): boolean {
    const { tree, offset, depth, nodeIndex } = this;
    const { intersectsRanges } = this.callbacks;
    const leaves = this.lists[depth];
    for (let at = 0; intersectsRanges && at < leaves.length; at += 2) {
      for (const run of tree.runsOf(tree.links[leaves[at] + LINK])) {
        const isHit = intersectsRanges(
          run.offset,
          run.count,
          offset,
          count,
          leaves[at + 1],
          nodeIndexOf(leaves[at]),
          depth,
          nodeIndex,
        );
        if (isHit) return true;
      }
    }
    return false;
  }

  /** The triangles of a range come in the order of their offsets. */
  private visitTriangles({ a, b, c }: Triangle): boolean {
    const { tree, matrix, placedBox, ownBox, placedTriangle, first, second, depth, nodeIndex } =
      this;
    const offset = this.offset++;
    placedTriangle.a.copy(a).applyMatrix4(matrix);
    placedTriangle.b.copy(b).applyMatrix4(matrix);
    placedTriangle.c.copy(c).applyMatrix4(matrix);
    addMargin(boxAround(placedTriangle, placedBox));
    const leaves = this.lists[depth];
    for (let at = 0; at < leaves.length; at += 2) {
      if (!tree.readBox(leaves[at], ownBox).intersectsBox(placedBox)) continue;
      const link = tree.links[leaves[at] + LINK];
      for (let place = tree.startOf(link); place < tree.endOf(link); place++) {
        if (!boxAround(tree.readTriangle(place, first), ownBox).intersectsBox(placedBox)) continue;
        const isHit = this.callbacks.intersectsTriangles!(
          first,
          second.copy(placedTriangle),
          tree.faces[place],
          offset,
          leaves[at + 1],
          nodeIndexOf(leaves[at]),
          depth,
          nodeIndex,
        );
        if (isHit) return true;
      }
    }
    return false;
  }
}

const sizeOf = ({ min, max }: Box3): number => min.manhattanDistanceTo(max);

function addMargin(box: Box3): void {
  box.expandByScalar(MARGIN * Math.max(box.min.manhattanLength(), box.max.manhattanLength()));
}

function boxAround({ a, b, c }: Triangle, target: Box3): Box3 {
  target.min.copy(a).min(b).min(c);
  target.max.copy(a).max(b).max(c);
  return target;
}
