import { IDENTITY, type MatrixLike } from '../geometry/matrix.js';
import type { Query } from '../geometry/queries.js';
import type { Vec3 } from '../geometry/vector.js';
import { AabbTree } from './aabb-tree.js';
import type { TreeData } from './data/tree-data.js';
import { Enclosing } from './enclosing.js';
import { MAX_ID } from './primitives/custom-primitives.js';
import { triangles } from './primitives/mesh-primitives.js';
import { checkOverlapOptions } from './search/check-options.js';
import { SceneInside } from './search/inside/scene-inside.js';
import type { Estimate } from './search/inside/winding-number.js';
import { instancesMeeting } from './search/instance-search.js';
import type { RayOptions } from './search/ray-search.js';
import type { Hit } from './search/tree-source.js';
import { PlacedSource } from './sources/placed-source.js';
import { SceneSource } from './sources/scene-source.js';

const MATRIX_BYTES = 16 * Float64Array.BYTES_PER_ELEMENT;
const MATRICES_PER_BUFFER = 64;

/** A tree of triangles, segments or points, and its place in a scene. */
export interface InstanceInput {
  tree: AabbTree;
  /** Affine; it may mirror, shear and scale unevenly. @defaultValue the identity */
  matrix?: MatrixLike;
  /** Queries leave out what is not visible. @defaultValue true */
  visible?: boolean;
  /**
   * Open meshes of one model may together be one surface, as the materials of a solid are.
   * Instances with different numbers here are never joined.
   * @defaultValue 0
   */
  model?: number;
}

/** An instance as a scene holds it. */
export interface Instance {
  readonly tree: AabbTree;
  /** Change it through `setMatrix`. */
  readonly matrix: Float64Array;
  readonly visible: boolean;
  readonly model: number;
  /** True for what `remove` leaves in the place of an instance: it is hidden, and its tree is empty. */
  readonly removed?: boolean;
  /** The scene's id for this instance's primitive 0. */
  readonly firstId: number;
}

/** Which instance a scene's primitive belongs to. */
export interface ScenePlace {
  /** An index into `instances`. */
  instance: number;
  /** The id within that instance's own tree. */
  primitive: number;
}

/** A hit in a scene, with the instance that was hit. */
export interface SceneHit extends Hit, ScenePlace {}

/**
 * A tree over instances of trees. Queries are in world space, and ids and answers are those of one
 * mesh made of all instances in turn. The scene does not own the trees.
 *
 * @example
 * const scene = new SceneTree([{ tree: wheel, matrix: left }, { tree: wheel, matrix: right }]);
 * const hit = scene.firstIntersection(ray(eye, direction)); // hit.instance, hit.primitive
 */
export class SceneTree extends Enclosing<3, SceneHit> {
  /** @internal */
  readonly source = new SceneSource();
  private readonly inside = new SceneInside(this);
  /** The tree of the removed instances. */
  private emptyTree: AabbTree | null = null;
  private matrixBuffer = new ArrayBuffer(0);
  private usedBytes = 0;

  constructor(instances: Iterable<InstanceInput> = []) {
    super();
    for (const instance of instances) this.add(instance);
  }

  get instances(): readonly Instance[] {
    return this.source.instances;
  }

  /**
   * The tree over the visible instances. Its `order` holds their indices. This is a copy, made on
   * first use after each change, and queries do not need it.
   */
  get topLevel(): TreeData {
    return this.source.topLevel;
  }

  /** Increases with each change, including a tree's `refit`, so that copies know when to update. */
  get revision(): number {
    return this.source.revision;
  }

  /** Returns the new instance's index. */
  add({ tree, matrix = IDENTITY, visible = true, model = 0 }: InstanceInput): number {
    if (!(tree instanceof AabbTree) || tree.primitives.kind === 'custom') {
      throw new TypeError(
        'An instance is { tree, matrix }, with an AabbTree of triangles, segments or points',
      );
    }
    if (this.size + tree.size > MAX_ID) {
      throw new RangeError(
        `A scene holds at most ${MAX_ID} primitives, counting each instance and the removed ones too`,
      );
    }
    const instance = new PlacedSource(tree, matrix, this.size, this.newMatrix());
    instance.visible = visible;
    instance.model = model;
    return this.source.append(instance);
  }

  /**
   * Takes an instance out, and lets go of its tree. All other instances keep their indices and ids.
   * The removed index and ids are never used again, and a call that is given one of them throws.
   */
  remove(index: number): void {
    const { firstId } = this.instanceAt(index);
    this.emptyTree ??= AabbTree.build(triangles({ positions: [] }));
    const placeholder = new PlacedSource(this.emptyTree, IDENTITY, firstId);
    placeholder.visible = false;
    placeholder.removed = true;
    this.source.remove(index, placeholder);
  }

  /** Moves an instance. The matrix is copied. */
  setMatrix(index: number, matrix: MatrixLike): void {
    this.instanceAt(index).place(matrix);
    this.source.markChanged(index);
  }

  /** Shows or hides an instance. Queries leave out hidden ones. */
  setVisible(index: number, visible: boolean): void {
    if (this.instanceAt(index).visible === visible) return;
    this.instanceAt(index).visible = visible;
    this.source.markChanged(index);
  }

  /** Refits each of the instances' trees once. To refit only some, call theirs: the scene follows. */
  refit(): void {
    for (const tree of new Set(this.instances.map(({ tree }) => tree))) tree.refit();
  }

  /**
   * The index of every visible instance that has a primitive which meets the query, in no particular
   * order. It is exact, and it takes the options of `intersectedIds`.
   *
   * @example
   * const inView = scene.intersectedInstances(frustum(viewProjection));
   */
  intersectedInstances(query: Query, options?: RayOptions): number[] {
    if (query.type === 'ray' || query.type === 'segment') {
      return [...new Set(this.intersectedIds(query, options).map((id) => this.source.find(id)))];
    }
    checkOverlapOptions(options);
    return instancesMeeting(this.source, query, options?.counts);
  }

  /** Finds the instance that an id belongs to, and the id within that instance's tree. */
  locate(id: number): ScenePlace {
    if (!this.source.has(id)) throw new RangeError(`There is no primitive ${id}`);
    const instance = this.source.find(id);
    return { instance, primitive: id - this.instances[instance].firstId };
  }

  /** @internal */
  protected encloses(point: Vec3): boolean {
    return this.inside.encloses(point);
  }

  /** Summed over the instances, since one solid is often several meshes. @internal */
  windingAt(point: Vec3, estimate: Estimate): number {
    let winding = 0;
    for (const instance of this.source.instances) {
      if (instance.visible) winding += instance.windingAt(point, estimate);
    }
    return winding;
  }

  /** @internal */
  protected override toResult({ id, distance, point, barycentric }: Hit): SceneHit {
    const { instance, primitive } = this.locate(id);
    return { id, distance, point, barycentric, instance, primitive };
  }

  /** New instances share buffers for their matrices, because a buffer costs more than the rest of `add`. */
  private newMatrix(): Float64Array {
    if (this.usedBytes >= this.matrixBuffer.byteLength) {
      const count = Math.min(this.instances.length + 1, MATRICES_PER_BUFFER);
      this.matrixBuffer = new ArrayBuffer(count * MATRIX_BYTES);
      this.usedBytes = 0;
    }
    const matrix = new Float64Array(this.matrixBuffer, this.usedBytes, 16);
    this.usedBytes += MATRIX_BYTES;
    return matrix;
  }

  /** @internal */
  protected override addPlace(result: { id: number }): void {
    Object.assign(result, this.locate(result.id));
  }

  private instanceAt(index: number): PlacedSource {
    const instance = this.source.instances[index];
    if (!instance) throw new RangeError(`There is no instance ${index}`);
    if (instance.removed) throw new RangeError(`Instance ${index} has been removed`);
    return instance;
  }
}
