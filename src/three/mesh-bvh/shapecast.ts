import { Box3, Line3, Vector3 } from 'three';
import { CHILDREN, LINK, MAX_DEPTH, NO_CHILD } from '../../kernel/node-format.js';
import { firstSlot, leafSize } from '../../tree/data/tree-data.js';
import { Pool } from '../../tree/search/pool.js';
import { CONTAINED, type ShapecastIntersection } from './constants.js';
import { ExtendedTriangle } from './extended-triangle.js';
import { nodeIndexOf, type FaceTree } from './face-tree.js';
import { Visit } from './visit-log.js';

/** `index` is the primitive's number in the geometry, such as a `faceIndex`. */
type PrimitiveCallback<Primitive> = (
  primitive: Primitive,
  index: number,
  contained: boolean,
  depth: number,
) => boolean | number | void;

/**
 * The tests of a {@link MeshBVH.shapecast}. A primitive or a range ends the search by returning
 * true. The boxes and the primitives that they get are reused, so copy any that you keep.
 */
export interface ShapecastCallbacks {
  /** Whether to look inside a box. `score` is its `boundsTraverseOrder`. */
  intersectsBounds: (
    box: Box3,
    isLeaf: boolean,
    score: number | undefined,
    depth: number,
    nodeIndex: number,
  ) => ShapecastIntersection | boolean;
  /** If given, the children of a node are taken lowest score first. */
  boundsTraverseOrder?: (box: Box3) => number;
  /** Gets the faces of a leaf or of a contained box, in one call for each run of consecutive ones. */
  intersectsRange?: (
    offset: number,
    count: number,
    contained: boolean,
    depth: number,
    nodeIndex: number,
    box: Box3,
  ) => boolean | number | void;
  intersectsTriangle?: PrimitiveCallback<ExtendedTriangle>;
  /** For a tree of the `type` `'segments'`, `'strip'` or `'loop'`. */
  intersectsLine?: PrimitiveCallback<Line3>;
  /** For a tree of the `type` `'points'`. */
  intersectsPoint?: PrimitiveCallback<Vector3>;
}

/** The walk is not `walkOverlaps`, because the callbacks need node indices, scores and ranges. */
class Shapecast {
  private tree!: FaceTree;
  private intersectsBounds!: ShapecastCallbacks['intersectsBounds'];
  private boundsTraverseOrder: ShapecastCallbacks['boundsTraverseOrder'];
  private intersectsRange: ShapecastCallbacks['intersectsRange'];
  private intersectsTriangle: ShapecastCallbacks['intersectsTriangle'];
  private intersectsLine: ShapecastCallbacks['intersectsLine'];
  private intersectsPoint: ShapecastCallbacks['intersectsPoint'];
  /** How many boxes `intersectsBounds` has accepted. */
  private accepted = 0;
  private readonly box = new Box3();
  private readonly triangle = new ExtendedTriangle();
  private readonly line = new Line3();
  private readonly point = new Vector3();
  /** The scores of the children of the open node at each depth. */
  private readonly scores = new Float64Array(CHILDREN * (MAX_DEPTH + 1));

  run(tree: FaceTree, callbacks: ShapecastCallbacks): boolean {
    const { kind } = tree.tree.primitives;
    this.tree = tree;
    this.accepted = 0;
    this.intersectsBounds = callbacks.intersectsBounds;
    this.boundsTraverseOrder = callbacks.boundsTraverseOrder;
    this.intersectsRange = callbacks.intersectsRange;
    this.intersectsTriangle = kind === 'triangles' ? callbacks.intersectsTriangle : undefined;
    this.intersectsLine = kind === 'segments' ? callbacks.intersectsLine : undefined;
    this.intersectsPoint = kind === 'points' ? callbacks.intersectsPoint : undefined;
    return this.visitChildren(0, 1);
  }

  /** Lets go of the tree, and of what the callbacks hold. */
  clear(): void {
    this.tree = this.intersectsBounds = undefined!;
    this.boundsTraverseOrder = this.intersectsRange = undefined;
    this.intersectsTriangle = this.intersectsLine = this.intersectsPoint = undefined;
  }

  private visitChildren(first: number, depth: number): boolean {
    if (this.boundsTraverseOrder) return this.visitInOrder(first, depth);
    const { links } = this.tree;
    const firstIndex = nodeIndexOf(first);
    for (let child = 0; child < CHILDREN; child++) {
      if (links[first + child + LINK] === NO_CHILD) continue;
      if (this.visitChild(first + child, firstIndex + child, undefined, depth)) return true;
    }
    return false;
  }

  private visitInOrder(first: number, depth: number): boolean {
    const { tree, scores, box, boundsTraverseOrder } = this;
    const base = CHILDREN * depth;
    let waiting = 0;
    for (let child = 0; child < CHILDREN; child++) {
      if (tree.links[first + child + LINK] === NO_CHILD) continue;
      scores[base + child] = boundsTraverseOrder!(tree.readBox(first + child, box));
      waiting |= 1 << child;
    }
    const firstIndex = nodeIndexOf(first);
    while (waiting) {
      let next = -1;
      for (let child = 0; child < CHILDREN; child++) {
        if (!(waiting & (1 << child))) continue;
        if (next < 0 || scores[base + child] < scores[base + next]) next = child;
      }
      waiting ^= 1 << next;
      if (this.visitChild(first + next, firstIndex + next, scores[base + next], depth)) return true;
    }
    return false;
  }

  private visitChild(
    slot: number,
    index: number,
    score: number | undefined,
    depth: number,
  ): boolean {
    const { tree, box, intersectsBounds } = this;
    const link = tree.links[slot + LINK];
    const isLeaf = leafSize(link) > 0;
    const answer = intersectsBounds(tree.readBox(slot, box), isLeaf, score, depth, index);
    if (!answer) return false;
    const contained = answer === CONTAINED;
    const accepted = ++this.accepted;
    if (isLeaf || contained) {
      if (contained) tree.visits?.record(index, Visit.Contained);
      return this.visitContents(slot, index, contained, depth);
    }
    const isHit = this.visitChildren(firstSlot(link), depth + 1);
    tree.visits?.record(index, this.accepted > accepted ? Visit.Opened : Visit.Fruitless);
    return isHit;
  }

  private visitContents(slot: number, index: number, contained: boolean, depth: number): boolean {
    const { tree, box, intersectsRange } = this;
    const link = tree.links[slot + LINK];
    const start = tree.startOf(link);
    const end = tree.endOf(link);
    const wantsPrimitives = this.intersectsTriangle ?? this.intersectsLine ?? this.intersectsPoint;
    if (!intersectsRange) {
      // With nothing else to ask, a contained box is a hit.
      return wantsPrimitives ? this.visitPrimitives(start, end, contained, depth) : contained;
    }
    tree.readBox(slot, box);
    for (let place = start; place < end;) {
      const next = tree.runEnd(place, end);
      if (intersectsRange(tree.faces[place], next - place, contained, depth, index, box))
        return true;
      if (wantsPrimitives && this.visitPrimitives(place, next, contained, depth)) return true;
      place = next;
    }
    return false;
  }

  private visitPrimitives(start: number, end: number, contained: boolean, depth: number): boolean {
    const { tree, triangle, intersectsTriangle } = this;
    for (let place = start; place < end; place++) {
      const isHit = intersectsTriangle
        ? intersectsTriangle(
            tree.readTriangle(place, triangle),
            tree.faces[place],
            contained,
            depth,
          )
        : this.visitLineOrPoint(place, contained, depth);
      if (isHit) return true;
    }
    return false;
  }

  private visitLineOrPoint(
    place: number,
    contained: boolean,
    depth: number,
  ): boolean | number | void {
    const { tree, line, point, intersectsLine, intersectsPoint } = this;
    const index = tree.faces[place];
    if (intersectsPoint)
      return intersectsPoint(tree.readCorner(place, point), index, contained, depth);
    tree.readCorner(2 * place, line.start);
    tree.readCorner(2 * place + 1, line.end);
    return intersectsLine!(line, index, contained, depth);
  }
}

const shapecasts = /* @__PURE__ */ new Pool(() => new Shapecast());

export function shapecast(tree: FaceTree, callbacks: ShapecastCallbacks): boolean {
  if (typeof callbacks?.intersectsBounds !== 'function') {
    throw new TypeError('shapecast takes an object with the function intersectsBounds');
  }
  const search = shapecasts.acquire();
  const isHit = search.run(tree, callbacks);
  shapecasts.release(search);
  return isHit;
}
