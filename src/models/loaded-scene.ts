import type { AabbTree, FileRounding } from 'boxwood-bvh';
import type { LengthUnit } from 'boxwood-bvh/analysis';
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
  /** For STEP and IGES, in millimetres. */
  chordError?: number;
  /** The unit of a file that states none. A file that states another is refused. */
  unit?: LengthUnit;
  /** The unit of the models that this one joins. It is converted if its own unit is known. */
  convertTo?: LengthUnit;
  /** Lets a file that states another unit than `unit` keep its own. Otherwise it is refused. */
  isUnitOptional?: boolean;
}

/** What the reader of a format returns. */
export interface LoadedScene {
  /** The named parts, placed in the file's own coordinates. */
  root: Group;
  /**
   * What only the reader knows of a geometry: the face in the file of each primitive, and how the
   * file rounded its numbers. Without an entry, each primitive is the face of its own number.
   */
  fileData: Map<BufferGeometry, { faces: Uint32Array; rounding?: FileRounding }>;
  /** Trees that were built as the file was read, and how long that took. */
  built?: { trees: Map<BufferGeometry, AabbTree>; milliseconds: number };
  /** Set by a reader that rearranged the geometry for precision: the fingerprint before it did. */
  fingerprint?: string;
  /** The unit that the file states, and the chord error of a tessellation in that unit. */
  unit?: LengthUnit;
  chordError?: number;
  /** Turns an error from building the trees into one that names the fault in the file. */
  explainError?: (error: unknown) => Promise<Error>;
}
