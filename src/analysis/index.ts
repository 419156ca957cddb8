export { align, type Alignment, type AlignOptions } from './align/align.js';
export type { PointPair } from './align/fit-pairs.js';
export type { AnyTree, ProgressOptions } from './any-tree.js';
export type { Body } from './clash/bodies.js';
export {
  clashes,
  clashReport,
  type Clash,
  type ClashOptions,
  type ClashReport,
} from './clash/clashes.js';
export { clearance, shellClearance, type Clearance } from './clearance.js';
export { coverage, type Coverage, type CoverageOptions } from './coverage.js';
export { deviation, type Deviation } from './deviation/deviation.js';
export { histogram, shareWhere, type Distribution, type Field } from './fields/distribution.js';
export { fieldToCsv } from './fields/field-csv.js';
export { percentiles } from './fields/percentiles.js';
export { signedOffsets } from './deviation/signed-offsets.js';
export type { SamplingOptions } from './fields/spacing.js';
export type { Cells } from './fields/surface-cells.js';
export type { EdgeList } from './health/edge-faults.js';
export { meshHealth, type HealthOptions, type HealthReport } from './health/mesh-health.js';
export type { VertexList } from './health/pinches.js';
export { selfIntersections, type IntersectionOptions } from './health/self-intersections.js';
export { resolutionOf } from './resolution.js';
export { planeAxes, type PlaneAxes, type PlaneLike } from './section/cutting-plane.js';
export { section, type Section, type SectionLoop } from './section/section.js';
export { sectionCaps, solidsOf, type Cap } from './section/section-caps.js';
export { LENGTH_UNITS, unitFactor, type LengthUnit } from './length-unit.js';
export { sectionToDxf, sectionToSvg } from './section/section-drawing.js';
export { shareThinnerThan, shareWithin } from './shares.js';
export {
  thinnestWall,
  wallThickness,
  type ThicknessOptions,
  type WallThickness,
} from './thickness/wall-thickness.js';
export type { Shell } from '../tree/surface/shells.js';
