import {
  Box3,
  BufferAttribute,
  FrontSide,
  type BufferGeometry,
  type Intersection,
  type Matrix4,
  type Object3D,
  type Ray,
  type Raycaster,
  type Sphere,
  type Vector3,
} from 'three';
import { loadTree, orientedBox, saveTree, sphere, treesMeet, type AabbTree } from '../../index.js';
import { BoundsTree } from '../bounds-tree.js';
import { proxyOf } from '../bounds-tree-of.js';
import { checkGeometry, wrongArgument } from '../check-object.js';
import { DrawRangeReader } from '../draw-range-reader.js';
import type { Drawable } from '../drawn-attribute.js';
import { STRIDES, drawMode, type DrawMode, type DrawRange } from '../geometry-primitives.js';
import type { GeometryReader } from '../geometry-reader.js';
import { nearestOf, raycastWith } from '../tree-raycast.js';
import { BvhCast, type BVHCastCallbacks, type OtherBVH } from './bvhcast.js';
import { closestToPoint, closestToTree, type HitPointInfo } from './closest-points.js';
import { FaceTree, nodeIndexOf } from './face-tree.js';
import { firstLocalHit, localHits, type MaterialOrSide } from './local-raycast.js';
import { leavesUnderNodes, traverseNodes, type TraverseCallback } from './nodes.js';
import { readMode, readRange, type BoundsTreeOptions } from './options.js';
import { OrientedBox } from './oriented-box.js';
import { shapecast, type ShapecastCallbacks } from './shapecast.js';
import { VisitLog } from './visit-log.js';

/** Plain data, which `postMessage` can send. Only this package can open it. */
export interface SerializedBVH {
  /** One buffer, with the bytes of `saveTree`. */
  roots: ArrayBuffer[];
  /** The geometry's index. */
  index: Uint16Array | Uint32Array | null;
  indirectBuffer: null;
  options: { type: DrawMode; range: DrawRange | null };
  /** The triangles that the tree covered, which may have come from a draw range or a batch. */
  covered: DrawRange | null;
}

/** Internal options, under symbols so that no caller's option can be taken for them. */
export const READER = Symbol();
const SAVED_BYTES = Symbol();

type InternalOptions = BoundsTreeOptions & {
  [READER]?: GeometryReader;
  [SAVED_BYTES]?: ArrayBuffer;
};

/**
 * A geometry's tree, with the methods of three-mesh-bvh's class of this name. Arguments and results are
 * in the geometry's own coordinates. The index is never reordered, so a face keeps its number. If the
 * geometry has groups, the faces between them are left out.
 *
 * @example
 * geometry.boundsTree = new MeshBVH(geometry);
 * const nearest = geometry.boundsTree.closestPointToPoint(point);
 */
export class MeshBVH extends BoundsTree {
  /** Always false, because every offset that a callback gets is already a face. */
  readonly indirect: boolean = false;
  /** What the reader covers instead of the draw range. @internal */
  readonly limits: { range: DrawRange | null };
  private faces: FaceTree | null = null;

  /** Throws if a vertex in use is not finite. */
  constructor(geometry: BufferGeometry, options?: BoundsTreeOptions) {
    checkGeometry(geometry, 'a BufferGeometry');
    const given: InternalOptions = options ?? {};
    const limits = { range: readRange(given.range) };
    super(given[READER] ?? new DrawRangeReader(proxyOf(geometry, readMode(given.type)), limits));
    this.limits = limits;
    this.options = { split: given.split, boxes: given.boxes, onProgress: given.onProgress };
    const bytes = given[SAVED_BYTES];
    if (bytes) this.openWith((primitives) => loadTree(bytes, primitives));
    else void this.tree;
    if ((given.setBoundingBox ?? true) && !geometry.boundingBox) geometry.computeBoundingBox();
  }

  /** With `cloneBuffers: false`, the result shares the geometry's index instead of copying it. */
  static serialize(
    bvh: MeshBVH,
    { cloneBuffers = true }: { cloneBuffers?: boolean } = {},
  ): SerializedBVH {
    const index = (bvh.geometry.index?.array ?? null) as SerializedBVH['index'];
    return {
      roots: [saveTree(bvh.tree).buffer],
      index: index && cloneBuffers ? index.slice() : index,
      indirectBuffer: null,
      options: {
        type: drawMode(bvh.reader.object),
        range: bvh.limits.range && { ...bvh.limits.range },
      },
      covered:
        bvh.tree.primitives.kind === 'triangles'
          ? { start: bvh.reader.start, count: 3 * bvh.tree.size }
          : null,
    };
  }

  /**
   * Opens what `serialize` returned, without a build. Throws if it was made for other triangles.
   * Unless `setIndex` is false, the geometry gets the saved index.
   */
  static deserialize(
    data: SerializedBVH,
    geometry: BufferGeometry,
    { setIndex = true }: { setIndex?: boolean } = {},
  ): MeshBVH {
    if (!data?.roots?.[0])
      throw new TypeError(
        'deserialize takes what MeshBVH.serialize returned, and then the geometry',
      );
    checkGeometry(geometry, 'a BufferGeometry');
    const { index } = geometry;
    const savedIndex = setIndex ? data.index : null;
    const isSameIndex =
      index?.count === savedIndex?.length &&
      savedIndex?.every((vertex, at) => vertex === index!.array[at]);
    if (savedIndex && !isSameIndex) geometry.setIndex(new BufferAttribute(savedIndex, 1));
    try {
      const range =
        data.options?.range ??
        (data.covered && !draws(geometry, data.covered) ? data.covered : null);
      return new MeshBVH(geometry, { ...data.options, range, [SAVED_BYTES]: data.roots[0] });
    } catch (error) {
      geometry.index = index;
      throw error;
    }
  }

  get geometry(): BufferGeometry {
    return this.reader.object.geometry;
  }

  /** Returns its argument: see {@link indirect}. */
  readonly resolveTriangleIndex = (offset: number): number => offset;

  /** The same as `resolveTriangleIndex`. */
  readonly resolvePrimitiveIndex = this.resolveTriangleIndex;

  /** The indices or vertices from one primitive to the next. It is 3 on the prototype, as the `type` option expects. */
  get primitiveStride(): number {
    return this.reader ? STRIDES[drawMode(this.reader.object)] : 3;
  }

  /** Every hit, in no particular order. The hits have no `object`. */
  raycast(
    ray: Ray,
    materialOrSide: MaterialOrSide = FrontSide,
    near = 0,
    far = Infinity,
  ): Intersection[] {
    const faces = this.rayTree('raycast');
    const hits = localHits(this, ray, materialOrSide, near, far);
    return faces.hasGaps ? hits.filter(({ faceIndex }) => faces.hasFace(faceIndex!)) : hits;
  }

  raycastFirst(
    ray: Ray,
    materialOrSide: MaterialOrSide = FrontSide,
    near = 0,
    far = Infinity,
  ): Intersection | null {
    return this.rayTree('raycastFirst').hasGaps
      ? nearestOf(this.raycast(ray, materialOrSide, near, far))
      : firstLocalHit(this, ray, materialOrSide, near, far);
  }

  /** Adds the hits on an object that draws this geometry, in world space, as `Raycaster` gives them. */
  raycastObject3D(
    object: Object3D,
    raycaster: Raycaster,
    intersects: Intersection[] = [],
  ): Intersection[] {
    raycastWith(this, object as Drawable, raycaster, intersects);
    return intersects;
  }

  /**
   * Null, with `target` unchanged, if nothing is within `maxThreshold`.
   * @param _minThreshold Has no effect: the closest point is always found.
   */
  closestPointToPoint(
    point: Vector3,
    target: Partial<HitPointInfo> = {},
    _minThreshold?: number,
    maxThreshold = Infinity,
  ): HitPointInfo | null {
    return closestToPoint(this.faceTree(), point, target, maxThreshold);
  }

  /**
   * The closest points of this geometry, in `target1`, and of the other, in `target2`. Each has its point
   * and its distance in its own geometry's coordinates. Null if nothing is within `maxThreshold`.
   * @param _minThreshold Has no effect: the closest points are always found.
   */
  closestPointToGeometry(
    geometry: BufferGeometry,
    geometryToBvh: Matrix4,
    target1: Partial<HitPointInfo> = {},
    target2?: Partial<HitPointInfo>,
    _minThreshold?: number,
    maxThreshold = Infinity,
  ): HitPointInfo | null {
    const faces = this.faceTree();
    return withTreeOf(geometry, (other) =>
      closestToTree(faces, other, geometryToBvh, [target1, target2], maxThreshold),
    );
  }

  intersectsSphere({ center, radius }: Sphere): boolean {
    return radius >= 0 && this.faceTree().tree.intersects(sphere(center.toArray(), radius));
  }

  intersectsBox(box: Box3, boxToBvh: Matrix4): boolean {
    if (box.isEmpty()) return false;
    if (boxToBvh.determinant() !== 0) {
      return this.faceTree().tree.intersects(
        orientedBox(box.min.toArray(), box.max.toArray(), boxToBvh.elements),
      );
    }
    // The tree's own query needs the inverse of the matrix.
    const flat = new OrientedBox(box.min, box.max, boxToBvh);
    return shapecast(this.triangleTree('intersectsBox with a flattened box'), {
      intersectsBounds: (bounds) => flat.intersectsBox(bounds),
      intersectsTriangle: (triangle) => flat.intersectsTriangle(triangle),
    });
  }

  /** Whether the surfaces meet. Unless the other geometry has a `boundsTree`, each call builds one. */
  intersectsGeometry(geometry: BufferGeometry, geometryToBvh: Matrix4): boolean {
    const { tree } = this.faceTree();
    return withTreeOf(geometry, (other) =>
      treesMeet(tree, { tree: other.tree, matrix: geometryToBvh.elements }),
    );
  }

  /** Searches depth first with the caller's own tests. True if one of them ended the search. */
  shapecast(callbacks: ShapecastCallbacks): boolean {
    const faces = this.faceTree();
    faces.visits ??= new VisitLog(nodeIndexOf(faces.links.length));
    return shapecast(faces, callbacks);
  }

  /**
   * Searches two trees together for triangles whose boxes meet. True if a callback ended the search.
   * @param matrixToLocal Takes the other tree into this one's coordinates.
   */
  bvhcast(other: OtherBVH, matrixToLocal: Matrix4, callbacks: BVHCastCallbacks): boolean {
    if (typeof other?.shapecast !== 'function') throw wrongArgument('a MeshBVH', other);
    return new BvhCast(this.triangleTree('bvhcast'), matrixToLocal, callbacks).run(other);
  }

  /**
   * Fits the boxes to the positions as they are now.
   *
   * @param nodeIndices From `shapecast`: the nodes above every triangle that has moved. A node that was
   * `CONTAINED` is refitted with all that is under it.
   */
  override refit(nodeIndices?: Iterable<number> | null): void {
    const { faces } = this;
    const nodes = nodeIndices instanceof Set ? (nodeIndices as Set<number>) : new Set(nodeIndices);
    // The indices mean nothing for a tree that was built after they were given out.
    if (nodes.size === 0 || faces?.tree !== this.current) return super.refit();
    const leaves = leavesUnderNodes(faces, nodes);
    faces.visits?.clear();
    this.refitLeaves(leaves);
  }

  getBoundingBox(target: Box3): Box3 {
    const faces = this.faceTree();
    const box = new Box3();
    target.makeEmpty();
    for (const slot of faces.childSlots(0)) target.union(faces.readBox(slot, box));
    return target;
  }

  /** Calls back for every node, depth first. Returning true skips the node's children. */
  traverse(callback: TraverseCallback): void {
    traverseNodes(this.faceTree(), this.getBoundingBox(new Box3()), callback);
  }

  /** Moves the `range`, after its primitives have been moved in the geometry. A draw range needs no call. */
  shiftPrimitiveOffsets(offset: number): void {
    const { range } = this.limits;
    if (range) range.start += offset * this.primitiveStride;
  }

  /** The same as `shiftPrimitiveOffsets`. */
  shiftTriangleOffsets(offset: number): void {
    this.shiftPrimitiveOffsets(offset);
  }

  override dispose(): void {
    super.dispose();
    this.faces?.dispose();
    this.faces = null;
  }

  /** The up-to-date tree, as the callbacks see it. @internal */
  faceTree(): FaceTree {
    return this.facesOf(this.tree);
  }

  private facesOf(tree: AabbTree): FaceTree {
    if (this.faces && !this.faces.hasGroups(this.geometry.groups)) {
      this.faces.dispose();
      this.faces = null;
    }
    // A rebuild goes through `dispose`, which drops the old one.
    this.faces?.update();
    return (this.faces ??= new FaceTree(tree, this.reader));
  }

  /** A ray checks its own hits against the index, so it can skip the check that `tree` makes. */
  private rayTree(method: string): FaceTree {
    return this.triangleTree(method, this.facesOf(this.update() ?? this.tree));
  }

  private triangleTree(method: string, faces = this.faceTree()): FaceTree {
    const { kind } = faces.tree.primitives;
    if (kind !== 'triangles')
      throw new TypeError(`${method} needs a tree of triangles, not of ${kind}`);
    return faces;
  }
}

/** Whether a geometry's draw range holds just these triangles. */
function draws(
  { drawRange, index, attributes }: BufferGeometry,
  { start, count }: DrawRange,
): boolean {
  const available = (index ?? attributes.position).count - start;
  return drawRange.start === start && Math.abs(Math.min(drawRange.count, available) - count) < 3;
}

/** A tree that is built here is not kept, because its geometry may be edited without notice. */
function withTreeOf<Result>(geometry: BufferGeometry, use: (faces: FaceTree) => Result): Result {
  const held = (geometry as { boundsTree?: unknown } | undefined)?.boundsTree;
  if (held instanceof MeshBVH) return use(held.faceTree());
  const bvh = new MeshBVH(geometry, { setBoundingBox: false });
  try {
    return use(bvh.faceTree());
  } finally {
    bvh.dispose();
  }
}
