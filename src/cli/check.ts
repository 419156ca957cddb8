import type { Vec3 } from 'boxwood-bvh';
import { resolutionOf, type HealthReport, type LengthUnit } from 'boxwood-bvh/analysis';
import { findClashes, type NamedClash } from './clash.js';
import type { ShowProgress } from './progress-line.js';
import type { ReadModel } from './read-model.js';
import { findHealthAndWall, type ThinnestWall } from './run-analyses.js';

export const FAULT_LABELS = {
  openEdges: 'Open edges',
  nonManifoldEdges: 'Non-manifold edges',
  inconsistentEdges: 'Inconsistently wound edges',
  pinchedVertices: 'Pinched vertices',
  degenerateFaces: 'Degenerate faces',
  duplicateFaces: 'Duplicate faces',
  selfIntersections: 'Self-intersections',
  insideOutShells: 'Inside-out shells',
  leftOut: 'Kinds of data left out',
  noSurface: 'No surface',
};

const CUT_SHORT = 'So many faces meet that not all of them were counted.';
const NO_SURFACE = 'The OBJ has only points, so it may be cut short.';

/** Looking for clashes can take far longer than the check itself, so a larger assembly is left to `clash`. */
const MAX_CLASH_TRIANGLES = 100_000;

export type Fault = keyof typeof FAULT_LABELS;
export const FAULTS = Object.keys(FAULT_LABELS) as Fault[];

export interface CheckOptions {
  allow?: Fault[];
  minWall?: number;
  weld?: number;
}

/** What `boxwood check --json` prints. */
export interface CheckResult {
  file: string;
  ok: boolean;
  unit: LengthUnit | null;
  /** How far the triangles may lie from the true surfaces of a STEP or IGES file. */
  chordError: number | null;
  triangles: number;
  segments: number;
  points: number;
  vertices: number;
  /** The distance within which corners count as one vertex, and how many corners were joined. */
  weld: number;
  joinedCorners: number;
  min: Vec3;
  max: Vec3;
  size: Vec3;
  area: number;
  volume: number;
  volumeDoubts: string[];
  shells: number;
  /** Pairs of triangles of separate shells that touch. An assembly has them, so they are no fault. */
  contacts: number;
  /** The search for faces that meet stopped at its limit, so there may be more than are counted. */
  isCutShort: boolean;
  /** They do not fail the check. Null if shells touch, but the model is too large to look for clashes. */
  clashes: NamedClash[] | null;
  minWall: number | null;
  /** Measured only with `minWall`. Null also for a model without walls, such as a sheet. */
  thinnestWall: number | null;
  thinnestWallAt: [Vec3, Vec3] | null;
  isTooThin: boolean;
  faults: Record<Fault, number>;
  allowed: Fault[];
  warnings: string[];
}

export async function checkModel(
  model: ReadModel,
  options: CheckOptions,
  show: ShowProgress,
): Promise<[CheckResult, HealthReport]> {
  const { path, tree, summary } = model;
  const { allow: allowed = [], weld } = options;
  const withWall = options.minWall !== undefined;
  const [health, wall] = await findHealthAndWall(model, { weld, withWall }, show);
  const walls = checkWalls(model, wall, options);
  const faults = {
    openEdges: health.openEdges.count,
    nonManifoldEdges: health.nonManifoldEdges.count,
    inconsistentEdges: health.inconsistentEdges.count,
    pinchedVertices: health.pinchedVertices.count,
    degenerateFaces: health.degenerateFaces.length,
    duplicateFaces: health.duplicateFaces.length,
    selfIntersections: health.selfIntersections.length,
    insideOutShells: health.shells.filter(({ isInsideOut }) => isInsideOut).length,
    leftOut: model.leftOut.length,
    // Other formats say what they hold. An OBJ that is cut short just reads as a point cloud.
    noSurface: Number(model.format.name === 'OBJ' && summary.points === tree.size),
  };
  const warnings = [...model.notices];
  const clashes = clashesOf(model, health, show);
  // The search for clashes has no limit on contacts, and can tell an overlap from a hole's facets.
  const isOnlySeated = clashes?.length === 0 && hasOnlySoundSolids(health);
  if (health.isCutShort && !isOnlySeated) warnings.push(CUT_SHORT);
  if (faults.noSurface && !allowed.includes('noSurface')) warnings.push(NO_SURFACE);
  const { min, max } = summary;
  const result = {
    file: path,
    ok: !walls.isTooThin && FAULTS.every((fault) => faults[fault] === 0 || allowed.includes(fault)),
    unit: model.unit ?? null,
    chordError: model.chordError ?? null,
    triangles: health.triangles,
    segments: summary.segments,
    points: summary.points,
    vertices: health.vertices,
    weld: health.weld,
    joinedCorners: health.joinedCorners,
    min,
    max,
    size: max.map((high, axis) => high - min[axis]) as Vec3,
    area: health.area,
    volume: health.volume,
    volumeDoubts: isOnlySeated ? [] : health.volumeDoubts,
    shells: health.shells.length,
    contacts: health.contacts.length,
    isCutShort: health.isCutShort,
    clashes,
    ...walls,
    faults,
    allowed,
    warnings,
  };
  return [result, health];
}

function clashesOf(
  model: ReadModel,
  health: HealthReport,
  show: ShowProgress,
): NamedClash[] | null {
  const mayClash = health.contacts.length > 0 || health.shells.some(({ isBuried }) => isBuried);
  if (!mayClash) return [];
  return health.triangles > MAX_CLASH_TRIANGLES
    ? null
    : findClashes(model, {}, show).result.clashes;
}

/** Whether only the overlap of solids could put the volume in doubt. A cavity might also break out. */
function hasOnlySoundSolids(health: HealthReport): boolean {
  const { nonManifoldEdges, inconsistentEdges, duplicateFaces, selfIntersections, shells } = health;
  return (
    nonManifoldEdges.count + inconsistentEdges.count === 0 &&
    duplicateFaces.length + selfIntersections.length === 0 &&
    shells.every(({ isClosed, volume }) => isClosed && volume > 0)
  );
}

type WallCheck = Pick<CheckResult, 'minWall' | 'thinnestWall' | 'thinnestWallAt' | 'isTooThin'>;

function checkWalls(
  { tree }: ReadModel,
  wall: ThinnestWall,
  { minWall, weld }: CheckOptions,
): WallCheck {
  const none = { minWall: minWall ?? null, thinnestWall: null, thinnestWallAt: null };
  if (minWall === undefined) return { ...none, isTooThin: false };
  // A model without walls fails any minimum above zero.
  if (!wall) return { ...none, isTooThin: minWall > 0 };
  // A large weld distance only closes cracks. It does not widen the tolerance for walls.
  const isTooThin = wall.thickness < minWall - Math.min(resolutionOf(tree), weld ?? Infinity);
  return { minWall, thinnestWall: wall.thickness, thinnestWallAt: wall.ends, isTooThin };
}
