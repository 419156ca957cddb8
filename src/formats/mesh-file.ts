import type { LengthUnit } from '../analysis/length-unit.js';
import {
  points,
  segments,
  triangles,
  type FileRounding,
  type MeshPrimitives,
  type Vec3,
} from '../index.js';

export type PartKind = 'triangles' | 'segments' | 'points';

/** A range of a part's primitives that share a material. The name is empty if there is none. */
export interface MaterialRange {
  name: string;
  start: number;
  count: number;
}

/** Float64 only where `merge` has joined data that lies too far apart for float32. */
export type PartPositions = Float32Array | Float64Array;

/** Why some of a file's geometry was not read. */
export type Omission = 'notFinite' | 'tooFewCorners' | 'beyondCounts' | 'unsupported';

/** The triangles, the segments or the points of one object, group or solid, in one place. */
export interface MeshPart<Positions extends PartPositions = PartPositions> {
  name: string;
  kind: PartKind;
  /** Add it to a position to get the file's own coordinates. Zero unless the data is far away. */
  origin: Vec3;
  /** Relative to `origin`. Only vertices that are used, and all of them finite. */
  positions: Positions;
  /** Three, two or one for each primitive. */
  indices: Uint32Array;
  /** For each primitive, the index in the file of the polygon, line or point that it came from. */
  faces: Uint32Array;
  rounding: FileRounding;
  /** Absent where the file has neither normals nor smoothing groups: such a part is flat-shaded. */
  normals?: Float32Array;
  uvs?: Float32Array;
  /** Red, green and blue from 0 to 1, in sRGB. */
  colors?: Float32Array;
  materials: MaterialRange[];
}

/** What a file holds. Plain data, so it can be sent from a worker. */
export interface MeshFile<Positions extends PartPositions = PartPositions> {
  parts: MeshPart<Positions>[];
  /** The unit of the coordinates, if the file states one. STEP and IGES are read in millimetres. */
  unit?: LengthUnit;
  /** For STEP and IGES: how far the triangles may lie from the true surfaces, in millimetres. */
  chordError?: number;
  /** The MTL files that an OBJ names. */
  materialLibraries: string[];
  /** The images that a PLY names. Each is the name of the material range that it covers. */
  textures: string[];
  /** What was left out or ignored, as sentences for a user. */
  warnings: string[];
  /** The cause of each warning that tells of lost geometry. */
  leftOut: Omission[];
  /**
   * Set if far islands were split off any part: the fingerprint of the parts before the split.
   * The viewer stores users' annotations under it.
   * @internal
   */
  fingerprint?: string;
}

export const CORNERS_OF: Record<PartKind, number> = { triangles: 3, segments: 2, points: 1 };

/** A part as the input of `AabbTree.build`. It shares the part's arrays. */
export function partPrimitives(part: MeshPart): MeshPrimitives<3> {
  const { kind, positions, indices, rounding } = part;
  return { ...{ triangles, segments, points }[kind]({ positions, indices }), rounding };
}
