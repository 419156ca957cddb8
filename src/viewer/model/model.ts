import type { Vec3 } from 'boxwood-bvh';
import type { SceneIndex } from 'boxwood-bvh/three';
import type { Group } from 'three';

/** The splits that a worker can build with. */
export type SplitName = 'sah' | 'median';

/** Figures in the file's own coordinates, with every instance counted. */
export interface ModelSummary {
  triangles: number;
  vertices: number;
  segments: number;
  points: number;
  area: number;
  /** The tight box, with lines and points. */
  min: Vec3;
  max: Vec3;
}

/** What the file calls a primitive. */
export interface PrimitiveSource {
  node: string;
  /** Set for a node that is drawn with GPU instancing. */
  instanceId: number | undefined;
  material: string;
  /** From 0: the polygon's place in an OBJ, STL or PLY file, or in its glTF primitive. */
  face: number;
}

/** An open file: what is drawn, and the trees over it. */
export interface Model {
  readonly name: string;
  /** In the file's own coordinates. Data far from zero has its origin in an object's `position`. */
  readonly root: Group;
  /** Replaced by {@link ModelLoader.rebuild}, as are `split` and `buildMilliseconds`. */
  index: SceneIndex;
  split: SplitName;
  buildMilliseconds: number;
  readonly summary: ModelSummary;
  /** The size of the vertex and index arrays, each counted once. */
  readonly geometryBytes: number;
  /** What is missing or was left out, as sentences for the user. */
  readonly notices: string[];
  /** Equal for equal geometry, whatever the file is called. */
  readonly fingerprint: string;
  /** @param instance A place in `index.parts`. */
  describe(instance: number, primitive: number): PrimitiveSource;
  /** Frees the trees, geometries, materials and textures. */
  dispose(): void;
}

export type LoadStage = 'Downloading' | 'Reading' | 'Building' | 'Measuring';

export interface LoadOptions {
  signal?: AbortSignal;
  /** `fraction` runs from 0 to 1 within each stage. */
  onProgress?: (stage: LoadStage, fraction: number) => void;
  /** @defaultValue 'sah' */
  split?: SplitName;
}
