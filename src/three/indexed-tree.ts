import type { BufferGeometry } from 'three';
import type { AabbTree, MeshPrimitives } from '../index.js';
import { isPosed, type Drawable } from './drawn-attribute.js';
import { STRIDES, drawMode, type DrawRange } from './geometry-primitives.js';
import { GeometryWatch } from './geometry-reader.js';
import { matchesIndex } from './index-copy.js';
import type { RaycastTree } from './raycast-tree.js';
import { rangeOf, type ScenePart } from './scene-part.js';
import { hasMisalignedGroup } from './triangle-caster.js';

/** A tree of a `SceneIndex`, as rays use it. It does not follow its geometry, but it notices a change. */
export class IndexedTree implements RaycastTree {
  current: AabbTree | null;
  readonly reader: { object: Drawable; isPosed: false; start: number; firstVertex: 0 };
  private readonly geometry: BufferGeometry;
  private readonly range: DrawRange;
  private readonly watch = new GeometryWatch();

  /** `tree` must fit the part as that is now. */
  constructor(tree: AabbTree, part: ScenePart) {
    const { object } = part;
    const { start, count } = rangeOf(part);
    this.reader = { object, isPosed: false, start: Math.max(start, 0), firstVertex: 0 };
    this.geometry = object.geometry;
    this.range = { start, count };
    this.watch.poll(this.geometry);
    // The tree leaves out a primitive that the range cuts short, and three.js's raycast does not.
    const isWhole =
      count === Infinity || (start + count - this.reader.start) % STRIDES[drawMode(object)] === 0;
    this.current = isWhole ? tree : null;
  }

  /** Whether the tree gives three.js's hits for a part. If so, `reader` then reads that part. */
  serves({ object, geometryId }: ScenePart): boolean {
    const { geometry, range, reader } = this;
    if (object.geometry !== geometry || isPosed(object)) return false;
    if (this.watch.poll(geometry) !== 'none') this.current = null;
    if (geometryId === undefined) {
      const { start, count } = geometry.drawRange;
      if (start !== range.start || count !== range.count) return false;
    }
    if (Array.isArray(object.material) && 'isMesh' in object) {
      if (geometryId !== undefined || hasMisalignedGroup(object, reader.start)) return false;
    }
    reader.object = object;
    return this.current !== null;
  }

  /** It gives up the tree, since the index's ids must stay as they are. */
  rebuildIfReordered(ids: ArrayLike<number>): boolean {
    if (matchesIndex(this.reader, this.current!.primitives as MeshPrimitives, ids)) return false;
    this.current = null;
    return true;
  }
}
