import type { AabbTree } from 'boxwood-bvh';
import type { BufferGeometry, Group } from 'three';

/** The splits that a worker can build with. */
export type SplitName = 'sah' | 'median';

export type LoadStage = 'Downloading' | 'Reading' | 'Building' | 'Measuring';

export interface LoadOptions {
  signal?: AbortSignal;
  /** `fraction` runs from 0 to 1 within each stage. */
  onProgress?: (stage: LoadStage, fraction: number) => void;
  /** @defaultValue 'sah' */
  split?: SplitName;
}

/** What the reader of a format returns. */
export interface LoadedScene {
  /**
   * The named parts, placed in the file's own coordinates. A geometry's `userData.rounding` may
   * hold the `FileRounding` that its tree is to be built with.
   */
  root: Group;
  /** The face in the file of each primitive, for geometries where the two numbers can differ. */
  faces: Map<BufferGeometry, Uint32Array>;
  /** Trees that were built as the file was read, and how long that took. */
  built?: { trees: Map<BufferGeometry, AabbTree>; milliseconds: number };
  /** Set by a reader that rearranged the geometry for precision: the fingerprint before it did. */
  fingerprint?: string;
  /** Turns an error from building the trees into one that names the fault in the file. */
  explainError?: (error: unknown) => Promise<Error>;
}
