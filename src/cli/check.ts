import type { Vec3 } from 'boxwood-bvh';
import { resolutionOf, type HealthReport, type LengthUnit } from 'boxwood-bvh/analysis';
import type { Row } from '../report/report.js';
import { countClashes } from '../text/clash-wording.js';
import {
  decimalsFor,
  formatCount,
  formatFixed,
  formatNumber,
  formatVector,
} from '../text/format-number.js';
import { findClashes, type NamedClash } from './clash.js';
import type { ShowProgress } from './progress-line.js';
import type { ReadModel } from './read-model.js';
import { findHealthAndWall, type ThinnestWall } from './run-analyses.js';
import { paragraphs, textTable } from './text-table.js';
import { withUnit } from '../text/with-unit.js';

const LABELS = {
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

export type Fault = keyof typeof LABELS;
export const FAULTS = Object.keys(LABELS) as Fault[];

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

/** The outcome with its reasons, and the deepest clash if there is any. */
export function checkVerdict(result: CheckResult): string {
  const { ok, clashes, unit } = result;
  const verdict = ok ? 'Passed' : `Failed: ${reasonsOf(result)}`;
  const start = verdict + (ok ? ', but' : '. Also,');
  if (!clashes) return `${start} parts touch or overlap, and were not checked for clashes.`;
  if (clashes.length === 0) return `${verdict}.`;
  const [{ parts, depth }] = clashes;
  const others = clashes.length > 1 ? `, the deepest of ${countClashes(clashes.length)}` : '';
  return `${start} ${parts.join(' and ')} clash by ${withUnit(formatNumber(depth, 3), unit)}${others}.`;
}

/** For the terminal. A report's reader has no command. */
export function checkVerdictWithAdvice(result: CheckResult): string {
  const { clashes, faults, allowed } = result;
  const sentences = [
    checkVerdict(result),
    clashes?.length !== 0 && 'For more, run boxwood clash.',
    faults.noSurface > 0 &&
      !allowed.includes('noSurface') &&
      'If it is a point cloud, add --allow noSurface.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function reasonsOf({
  faults,
  allowed,
  isTooThin,
  thinnestWall,
  minWall,
  unit,
}: CheckResult): string {
  const reasons = FAULTS.filter((fault) => faults[fault] > 0 && !allowed.includes(fault)).map(
    (fault) => `${LABELS[fault].toLowerCase()} (${formatCount(faults[fault])})`,
  );
  if (isTooThin) {
    reasons.push(
      thinnestWall === null
        ? 'no wall'
        : `a wall of ${withUnit(formatNumber(thinnestWall), unit)} (limit ${withUnit(formatNumber(minWall!), unit)})`,
    );
  }
  return reasons.join(', ');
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

function wallRows(result: CheckResult, decimals: number): [string, string][] {
  const { minWall, thinnestWall, thinnestWallAt, isTooThin } = result;
  if (minWall === null) return [];
  const remark = isTooThin ? ' ✗' : '';
  if (thinnestWall === null) return [['Thinnest wall', `none: this is no solid${remark}`]];
  const [from, to] = thinnestWallAt!.map((end) => formatVector(end, decimals));
  return [
    ['Thinnest wall', `${formatFixed(thinnestWall, decimals + 1)} (limit ${minWall})${remark}`],
    ['', `from (${from}) to (${to})`],
  ];
}

export function checkRows(result: CheckResult): { figures: Row[]; faults: Row[] } {
  const { size, min, max, faults, allowed, volumeDoubts } = result;
  const decimals = decimalsFor(Math.max(...size));
  const counts: [string, number][] = [
    ['Triangles', result.triangles],
    ['Vertices', result.vertices],
    ['Corners joined', result.joinedCorners],
    ['Segments', result.segments],
    ['Points', result.points],
    ['Shells', result.shells],
  ];
  const contacts: Row = [
    'Contacts',
    formatCount(result.contacts) + (result.isCutShort ? ' or more' : ''),
  ];
  const figures: Row[] = [
    ...counts
      .filter(([, count], row) => count > 0 || row === 0)
      .map(([label, count]): [string, string] => [label, formatCount(count)]),
    ...(result.contacts > 0 ? [contacts] : []),
    [
      'Size',
      formatVector(size, decimals).replaceAll(',', ' ×') + (result.unit ? ` ${result.unit}` : ''),
    ],
    ['Box', `(${formatVector(min, decimals)}) to (${formatVector(max, decimals)})`],
    ['Area', formatNumber(result.area, 6)],
    ['Volume', formatNumber(result.volume, 6) + (volumeDoubts.length > 0 ? ' (unreliable)' : '')],
    ...volumeDoubts.map((doubt): [string, string] => ['', doubt]),
    ['Judged to', result.weld > 0 ? formatNumber(result.weld, 2) : '0 (exactly)'],
  ];
  const remark = (fault: Fault): string =>
    faults[fault] === 0 ? '' : allowed.includes(fault) ? ' (allowed)' : ' ✗';
  const listed = FAULTS.filter((fault) => fault !== 'noSurface' || faults.noSurface > 0);
  const health: Row[] = [
    ...listed.map((fault): [string, string] => [
      LABELS[fault],
      formatCount(faults[fault]) + remark(fault),
    ]),
    ...wallRows(result, decimals),
  ];
  return { figures, faults: health };
}

export function describeCheck(result: CheckResult): string {
  const { figures, faults } = checkRows(result);
  return paragraphs(
    `${result.file}\n${textTable(figures)}`,
    textTable(faults),
    result.warnings.join('\n'),
    checkVerdictWithAdvice(result),
  );
}
