import type { AabbTree } from 'boxwood-bvh';
import type { BufferGeometry, Group } from 'three';

/** What the reader of a format hands on to be indexed and measured. */
export interface LoadedScene {
  root: Group;
  /** The original face of each primitive, for geometries where that is not its own number. */
  faces: Map<BufferGeometry, Uint32Array>;
  /** Trees that were built as the file was read, and how long that took. */
  built?: { trees: Map<BufferGeometry, AabbTree>; milliseconds: number };
  /** Set by a reader that has rearranged the geometry for precision: the one from before that. */
  fingerprint?: string;
}
