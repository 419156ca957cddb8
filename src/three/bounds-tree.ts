import { Box3, Sphere, type Matrix4, type Ray } from 'three';
import { AabbTree, type BuildOptions, type MeshPrimitives } from '../index.js';
import { leafStart, rootBox } from '../tree/data/tree-data.js';
import type { GeometryReader } from './geometry-reader.js';
import { matchesIndex, spreadIds, withIndexCopy } from './index-copy.js';
import { MovedPrimitives } from './moved-primitives.js';

/** Sorting an index moves nearly every primitive, so a few of them are enough to notice it. */
const SAMPLE_SIZE = 8;

/**
 * The tree that the adapter keeps for a geometry or for a pose of it. It follows `needsUpdate`, the
 * draw range, morph weights and bones by itself, at the next query.
 */
export class BoundsTree {
  /** The bounding box of the primitives, as of the last `update`. @internal */
  readonly box = new Box3();
  /** The bounding sphere of `box`. @internal */
  readonly sphere = new Sphere();
  /** Kept for later builds. @internal */
  options: BuildOptions = {};
  /** What the tree is built from, or is being built from. */
  private primitives: MeshPrimitives<3> | null = null;
  /** Whether their positions are a private copy, which a refit may overwrite. */
  private isCopy = false;
  private built: AabbTree | null = null;
  private moved: MovedPrimitives | null = null;
  private sampleIds: Uint32Array = new Uint32Array();
  /** Why no tree can be built for the geometry as it is now. */
  private buildError: RangeError | null = null;

  /** @internal */
  readonly reader: GeometryReader;

  /** @internal */
  constructor(reader: GeometryReader) {
    this.reader = reader;
  }

  /**
   * The up-to-date tree, in the geometry's own coordinates. A new index or draw range replaces it and
   * frees the old one, so read this each time. Throws if a vertex in use is not finite.
   */
  get tree(): AabbTree {
    if (this.update()) this.rebuildIfReordered(this.sampleIds);
    if (!this.built) throw this.buildError!;
    return this.built;
  }

  /** The tree as of the last `update` or rebuild; null if the geometry is not valid. @internal */
  get current(): AabbTree | null {
    return this.built;
  }

  /** Reads the geometry again now. Only an edit that did not set `needsUpdate` needs it. */
  refit(): void {
    const { reader, primitives } = this;
    reader.markEdited();
    const isSameMesh = reader.poll() !== 'reshaped' && primitives !== null;
    const canRefit = isSameMesh && matchesIndex(reader, primitives, spreadIds(primitives.count));
    this.refitOrRebuild(canRefit);
    if (this.buildError) throw this.buildError;
  }

  /** Frees the tree. A later query builds it again. */
  dispose(): void {
    this.built?.dispose();
    this.primitives = this.built = this.buildError = this.moved = null;
  }

  /**
   * Refits or rebuilds if the geometry has changed. Null if the geometry is not valid. @internal
   */
  update(): AabbTree | null {
    const change = this.reader.poll();
    if (change === 'moved') this.refitOrRebuild(true, this.built && this.moved?.find());
    else if (change === 'reshaped' || !(this.built ?? this.buildError)) this.refitOrRebuild(false);
    return this.built;
  }

  /**
   * Builds the tree again if the geometry's index no longer has these primitives at their ids.
   * @returns Whether it did, in which case the caller must repeat the query that found them.
   * @internal
   */
  rebuildIfReordered(ids: ArrayLike<number>): boolean {
    if (matchesIndex(this.reader, this.primitives!, ids)) return false;
    this.refitOrRebuild(false);
    return true;
  }

  /**
   * Builds the tree with `build`, such as in a worker, unless there is one already. The next query
   * picks up any edits made in the meantime.
   * @internal
   */
  async buildWith(build: (primitives: MeshPrimitives<3>) => Promise<AabbTree>): Promise<void> {
    if (this.built) return;
    this.dispose();
    this.reader.poll();
    const primitives = this.read();
    const tree = await build(primitives);
    // If the geometry was read again in the meantime, this tree may be out of date.
    if (primitives === this.primitives) this.adopt(tree);
    else tree.dispose();
  }

  /** Takes the tree from `open` instead of building it. @internal */
  protected openWith(open: (primitives: MeshPrimitives<3>) => AabbTree): void {
    this.reader.poll();
    this.adopt(open(this.read()));
  }

  /**
   * Refits a tree that is built, on the caller's word that only these leaves have moved.
   * @param leaves Their links, or null for all of them.
   * @internal
   */
  protected refitLeaves(leaves: number[] | null): void {
    this.reader.markEdited();
    const canRefit = this.reader.poll() !== 'reshaped';
    const { order } = this.built!.data;
    if (canRefit) this.moved!.follow(leaves ?? [], order);
    // A partial refit reads a whole leaf again, so one id is enough to name it.
    this.refitOrRebuild(canRefit, canRefit ? leaves?.map((link) => order[leafStart(link)]) : null);
    if (this.buildError) throw this.buildError;
  }

  /** False only if a ray surely misses the primitives, once they are placed by a matrix. @internal */
  mayIntersect({ origin, direction }: Ray, { elements: m }: Matrix4): boolean {
    const { center, radius } = this.sphere;
    const x = m[0] * center.x + m[4] * center.y + m[8] * center.z + m[12] - origin.x;
    const y = m[1] * center.x + m[5] * center.y + m[9] * center.z + m[13] - origin.y;
    const z = m[2] * center.x + m[6] * center.y + m[10] * center.z + m[14] - origin.z;
    const along = (x * direction.x + y * direction.y + z * direction.z) / direction.lengthSq();
    const squaredDistance = x * x + y * y + z * z;
    const squaredGap = squaredDistance - (along > 0 ? along * along * direction.lengthSq() : 0);
    // The last term covers the cancellation in the gap.
    return squaredGap <= radius * radius * squaredStretch(m) + 2 ** -48 * squaredDistance;
  }

  private read(): MeshPrimitives<3> {
    const { geometry } = this.reader.object;
    this.primitives = withIndexCopy(this.reader.read(), geometry);
    this.isCopy = this.primitives.positions !== geometry.attributes.position?.array;
    if (!this.reader.isPosed) {
      this.moved = new MovedPrimitives(this.reader, this.primitives, this.isCopy);
    }
    this.sampleIds = spreadIds(this.primitives.count, SAMPLE_SIZE);
    return this.primitives;
  }

  /** @param ids The primitives that have moved, if they are known. */
  private refitOrRebuild(canRefit: boolean, ids?: number[] | null): void {
    try {
      if (ids) {
        this.built!.refit(ids);
        this.adopt(this.built!);
      } else if (!(canRefit && this.refitBuilt())) {
        this.dispose();
        this.adopt(AabbTree.build(this.read(), this.options));
      }
    } catch (error) {
      this.dispose();
      if (!(error instanceof RangeError)) throw error;
      this.buildError = error;
    }
  }

  /** False if there is no tree, or if its positions cannot take the new values. */
  private refitBuilt(): boolean {
    if (!this.built) return false;
    const held = this.primitives!.positions as Float32Array;
    const { positions } = this.reader.read();
    if (positions !== held) {
      if (!this.isCopy || positions.length !== held.length) return false;
      held.set(positions);
    }
    this.built.refit();
    this.moved?.followAll();
    this.adopt(this.built);
    return true;
  }

  private adopt(tree: AabbTree): void {
    this.built = tree;
    const { min, max } = tree.size > 0 ? rootBox(tree.data) : { min: [0, 0, 0], max: [0, 0, 0] };
    this.box.setFromArray([...min, ...max]);
    // Copied positions are rounded to float32, and the box must also hold the unrounded ones.
    this.box.expandByScalar(2 ** -22 * Math.max(...min.concat(max).map(Math.abs)));
    this.box.getBoundingSphere(this.sphere);
  }
}

/**
 * The squared Frobenius norm. The matrix stretches no length by more than its root, even under
 * shear.
 */
export function squaredStretch(m: number[]): number {
  const first = m[0] * m[0] + m[1] * m[1] + m[2] * m[2];
  const second = m[4] * m[4] + m[5] * m[5] + m[6] * m[6];
  return first + second + m[8] * m[8] + m[9] * m[9] + m[10] * m[10];
}
