import type { Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import { reach, subtract, type Dimensions } from '../../geometry/vector.js';
import { KernelCopy, type CopySource } from '../../kernel/kernel-copy.js';
import { Workshop, type PackedTree } from '../../kernel/workshop.js';
import type { CustomPrimitives } from '../primitives/custom-primitives.js';
import { fitBoxes } from '../build/fit-boxes.js';
import { isFloat32, kernelMeshOf } from '../wasm/kernel-mesh.js';
import {
  checkMesh,
  cornerCountOf,
  readCorners,
  type MeshPrimitives,
} from '../primitives/mesh-primitives.js';
import type { Primitives } from '../primitives/primitives.js';
import type { PointVisitor, RayVisitor, Searchable } from '../search/searchable.js';
import { rootBox, type TreeData } from '../data/tree-data.js';
import { walkNearest, walkOverlaps, type OverlapVisitor } from '../search/walks.js';

/** The part of `Searchable` that reads one set of primitives. */
export class PrimitiveReader {
  readonly dimensions: Dimensions;
  readonly custom: CustomPrimitives | null;
  protected readonly mesh: MeshPrimitives | null;

  constructor(primitives: Primitives) {
    this.dimensions = primitives.dimensions;
    this.custom = primitives.kind === 'custom' ? primitives : null;
    this.mesh = primitives.kind === 'custom' ? null : primitives;
  }

  cornerCount(): number {
    return cornerCountOf(this.mesh!);
  }

  readCorners(id: number, target: Corners): Corners {
    return readCorners(this.mesh!, id, target);
  }

  isMirrored(): boolean {
    return false;
  }
}

/** One tree as searches see it: walked by the kernel where it can be, otherwise in TypeScript. */
export class TreeSource extends PrimitiveReader implements Searchable {
  /** Of all trees together, so that a scene can tell at a glance that none of its own has moved. */
  static refits = 0;
  private held: KernelCopy | null = null;
  private isDisposed = false;
  private customIds: Set<number> | null = null;

  constructor(
    private readonly primitives: Primitives,
    private readonly tree: TreeData,
  ) {
    super(primitives);
    if (this.mesh && this.mesh.count > 0 && !tree.preciseBoxes) this.makeCopy(true);
  }

  /** Null for custom primitives and float64 boxes, or if the kernel's memory is full. */
  get copy(): KernelCopy | null {
    if (this.held?.lease.isEnded) this.makeCopy(false);
    return this.held;
  }

  get data(): TreeData {
    if (this.isDisposed) throw new Error('This tree has been disposed of');
    if (this.tree.links.length === 0) throw new Error("This tree's buffers have been transferred");
    return this.tree;
  }

  get size(): number {
    return this.primitives.count;
  }

  get wholeCopy(): KernelCopy | null {
    return this.dimensions === 3 ? this.copy : null;
  }

  roughBounds(): Box {
    return rootBox(this.data);
  }

  has(id: number): boolean {
    if (this.custom) return (this.customIds ??= new Set(this.data.order)).has(id);
    return Number.isInteger(id) && id >= 0 && id < this.mesh!.count;
  }

  isSearched(id: number): boolean {
    return this.has(id);
  }

  walkOverlaps(visitor: OverlapVisitor): void {
    const { copy } = this;
    const { simple, counts } = visitor;
    const isSimple = simple && !counts && copy?.isNear(simple.point);
    if (isSimple && copy?.aim(simple.point, simple.vector, null))
      copy.walkOverlaps(visitor, simple.shape);
    else walkOverlaps(this.data, visitor);
  }

  walkRay(visitor: RayVisitor): void {
    const { copy } = this;
    const { ray, counts } = visitor;
    if (!counts && copy?.aim(ray.origin, ray.unit, null)) copy.walkRay(visitor);
    else walkNearest(this.data, visitor);
  }

  walkPoint(visitor: PointVisitor): void {
    const { copy } = this;
    const { point, counts, spread } = visitor;
    if (!counts && copy?.aim(point, null, null)) copy.walkPoint(visitor, spread);
    else walkNearest(this.data, visitor);
  }

  refit(): void {
    const { data, primitives, copy } = this;
    if (copy && this.isCopyExact()) {
      const packed = this.pack();
      data.links.set(packed.links);
      copy.update(this.copySource(packed));
    } else {
      if (this.mesh) checkMesh(this.mesh);
      fitBoxes(data, primitives);
      copy?.update(this.copySource(this.pack()));
    }
    TreeSource.refits++;
  }

  dispose(): void {
    this.held?.dispose();
    this.held = null;
    this.isDisposed = true;
  }

  /** A tree that was saved for float64 arrays may have an origin, and be opened on float32 ones. */
  private isCopyExact(): boolean {
    return isFloat32(this.primitives) && reach(this.tree.origin) === 0;
  }

  private makeCopy(isOnTrial: boolean): void {
    this.held = KernelCopy.create(this.copySource(this.pack()), isOnTrial);
  }

  private pack(): PackedTree {
    return Workshop.get().pack(kernelMeshOf(this.mesh!, this.tree.origin), this.data);
  }

  private copySource({ leaves }: PackedTree): CopySource {
    const { links, origin } = this.tree;
    const { min, max } = rootBox(this.tree);
    const farthest = Math.max(reach(subtract(min, origin)), reach(subtract(max, origin)));
    const isExact = this.isCopyExact();
    return { links, leaves, origin, isExact, reach: farthest, cornerCount: this.cornerCount() };
  }
}
