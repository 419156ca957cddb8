import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import type { MeshPrimitives } from '../index.js';
import type { Drawable } from './drawn-attribute.js';
import type { DrawRange } from './geometry-primitives.js';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** `'moved'` needs a refit, and `'reshaped'` needs a new tree. */
export type Change = 'none' | 'moved' | 'reshaped';

/** Reads the primitives that one tree covers, and detects changes to them. */
export interface GeometryReader {
  /** The object whose vertices are read, in their pose if they have one. */
  readonly object: Drawable;
  readonly isPosed: boolean;
  /** The place of the first primitive in the geometry's index or, without one, in its vertices. */
  readonly start: number;
  /** The vertex of the geometry that is vertex 0 of what `read` returns. */
  readonly firstVertex: number;
  /** If the last `poll` gave `'moved'`: the parts of the positions' array that did, if known. */
  readonly updatedRanges: DrawRange[] | null;
  read(): MeshPrimitives<3>;
  /** What has happened since the last call. */
  poll(): Change;
  /** Records an edit that may not have set `needsUpdate`. */
  markEdited(): void;
}

/** The counter that setting `needsUpdate` increments, or -1 without an attribute. */
export function versionOf(attribute: Attribute | null | undefined): number {
  if (!attribute) return -1;
  return 'isInterleavedBufferAttribute' in attribute ? attribute.data.version : attribute.version;
}

/**
 * Detects changes to a geometry's positions and index. It is polled before every ray, so it
 * allocates nothing.
 */
export class GeometryWatch {
  /** As of the last `poll`. */
  positionVersion = -2;
  private position: Attribute | undefined = undefined;
  private array: ArrayLike<number> | undefined = undefined;
  private index: BufferAttribute | null = null;
  private indexVersion = -2;

  poll({ attributes, index }: BufferGeometry): Change {
    const position = attributes.position as Attribute | undefined;
    const positionVersion = versionOf(position);
    const indexVersion = index ? index.version : -1;
    const isSameMesh =
      position === this.position &&
      position?.array === this.array &&
      index === this.index &&
      indexVersion === this.indexVersion;
    if (isSameMesh && positionVersion === this.positionVersion) return 'none';
    this.position = position;
    this.array = position?.array;
    this.positionVersion = positionVersion;
    this.index = index;
    this.indexVersion = indexVersion;
    return isSameMesh ? 'moved' : 'reshaped';
  }
}
