import type { Vec3 } from 'boxwood-bvh';
import type { LengthUnit } from 'boxwood-bvh/analysis';
import type { SceneIndex } from 'boxwood-bvh/three';
import type { Group } from 'three';
import type { LoadOptions, SplitName } from './loaded-scene.js';
import type { ModelSource } from './sources/model-source.js';

/** Figures in the file's own coordinates and the model's `unit`, with every instance counted. */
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

/** Where a primitive came from, by the names and numbers in its file. */
export interface PrimitiveSource {
  node: string;
  /** Set for a node that is drawn with GPU instancing. */
  instanceId: number | undefined;
  material: string;
  /** From 0: the polygon's index in its file, or in its glTF primitive. */
  face: number;
}

/** An open file: what is drawn, and the trees over it. */
export interface Model extends Pick<ModelSource, 'format' | 'notices' | 'leftOut'> {
  readonly name: string;
  /** The unit that the file states. STEP and IGES are read in millimetres. */
  readonly statedUnit?: LengthUnit;
  /** The unit that the user gave the file. */
  readonly givenUnit?: LengthUnit;
  /** The unit of every length here, after any conversion. Undefined if none was stated or given. */
  readonly unit?: LengthUnit;
  /** For a tessellated CAD file: how far the triangles may lie from the true surfaces, in `unit`. */
  readonly chordError?: number;
  /**
   * In the file's own coordinates, scaled to `unit`. Data far from zero has its origin in an
   * object's `position`.
   */
  readonly root: Group;
  /** Replaced by `rebuild`, as are `split` and `buildMilliseconds`. */
  index: SceneIndex;
  split: SplitName;
  buildMilliseconds: number;
  readonly summary: ModelSummary;
  /** The size of the vertex and index arrays, each counted once. */
  readonly geometryBytes: number;
  /** Equal for equal geometry, whatever the file is called. */
  readonly fingerprint: string;
  /** @param instance An index into `index.parts`. */
  describe(instance: number, primitive: number): PrimitiveSource;
  /** Replaces `index` with one whose trees have `options.split`, and frees the old one. */
  rebuild(options: LoadOptions & { split: SplitName }): Promise<void>;
  /** Frees the trees, geometries, materials and textures. */
  dispose(): void;
}
