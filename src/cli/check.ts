import type { Vec3 } from 'boxwood-bvh';
import { meshHealth } from 'boxwood-bvh/analysis';
import {
  decimalsFor,
  formatCount,
  formatNumber,
  formatVector,
} from '../viewer/widgets/format-number.js';
import { countOf, type ReadModel } from './read-model.js';
import { paragraphs, textTable } from './text-table.js';

const LABELS = {
  openEdges: 'Open edges',
  nonManifoldEdges: 'Non-manifold edges',
  inconsistentEdges: 'Inconsistently wound edges',
  degenerateFaces: 'Degenerate faces',
  duplicateFaces: 'Duplicate faces',
  selfIntersections: 'Self-intersections',
  insideOutShells: 'Inside-out shells',
  leftOut: 'Kinds of data left out',
  noSurface: 'No surface',
};

const CUT_SHORT = 'The search for intersections stopped at its limit, so there may be more.';
const NO_SURFACE = 'The OBJ may be cut short. If it is a point cloud, add --allow noSurface.';

export type Fault = keyof typeof LABELS;
export const FAULTS = Object.keys(LABELS) as Fault[];

/** What `boxwood check --json` prints. */
export interface CheckResult {
  file: string;
  ok: boolean;
  triangles: number;
  segments: number;
  points: number;
  vertices: number;
  min: Vec3;
  max: Vec3;
  size: Vec3;
  area: number;
  volume: number;
  volumeDoubts: string[];
  shells: number;
  /** Pairs of triangles of separate parts that touch. An assembly has them, so they are no fault. */
  contacts: number;
  faults: Record<Fault, number>;
  allowed: Fault[];
  warnings: string[];
}

export function checkModel(model: ReadModel, allowed: Fault[] = []): CheckResult {
  const { path, tree } = model;
  const health = meshHealth(tree);
  const faults = {
    openEdges: health.openEdges.count,
    nonManifoldEdges: health.nonManifoldEdges.count,
    inconsistentEdges: health.inconsistentEdges.count,
    degenerateFaces: health.degenerateFaces.length,
    duplicateFaces: health.duplicateFaces.length,
    selfIntersections: health.selfIntersections.length,
    insideOutShells: health.shells.filter(({ isInsideOut }) => isInsideOut).length,
    leftOut: model.leftOut.length,
    // Other formats say what they hold. An OBJ that is cut short just reads as a point cloud.
    noSurface: Number(model.format === 'obj' && countOf(model, 'points') === tree.size),
  };
  // Contacts can use up the search, and then no self-intersection has been ruled out.
  const isUnsure = health.isCutShort && !allowed.includes('selfIntersections');
  const warnings = [...model.warnings];
  if (health.isCutShort) warnings.push(CUT_SHORT);
  if (faults.noSurface && !allowed.includes('noSurface')) warnings.push(NO_SURFACE);
  const { min, max } = tree.bounds()!;
  return {
    file: path,
    ok: !isUnsure && FAULTS.every((fault) => faults[fault] === 0 || allowed.includes(fault)),
    triangles: health.triangles,
    segments: countOf(model, 'segments'),
    points: countOf(model, 'points'),
    vertices: health.vertices,
    min,
    max,
    size: max.map((high, axis) => high - min[axis]) as Vec3,
    area: health.area,
    volume: health.volume,
    volumeDoubts: health.volumeDoubts,
    shells: health.shells.length,
    contacts: health.contacts.length,
    faults,
    allowed,
    warnings,
  };
}

export function describeCheck(result: CheckResult): string {
  const { size, min, max, faults, allowed, volumeDoubts } = result;
  const decimals = decimalsFor(Math.max(...size));
  const counts: [string, number][] = [
    ['Triangles', result.triangles],
    ['Vertices', result.vertices],
    ['Segments', result.segments],
    ['Points', result.points],
    ['Shells', result.shells],
    ['Contacts', result.contacts],
  ];
  const figures = textTable([
    ...counts
      .filter(([, count], row) => count > 0 || row === 0)
      .map(([label, count]): [string, string] => [label, formatCount(count)]),
    ['Size', formatVector(size, decimals).replaceAll(',', ' ×')],
    ['Box', `(${formatVector(min, decimals)}) to (${formatVector(max, decimals)})`],
    ['Area', formatNumber(result.area, 6)],
    ['Volume', formatNumber(result.volume, 6) + (volumeDoubts.length > 0 ? ' (unreliable)' : '')],
    ...volumeDoubts.map((doubt): [string, string] => ['', doubt]),
  ]);
  const remark = (fault: Fault): string =>
    faults[fault] === 0 ? '' : allowed.includes(fault) ? ' (allowed)' : ' ✗';
  const listed = FAULTS.filter((fault) => fault !== 'noSurface' || faults.noSurface > 0);
  const health = textTable(
    listed.map((fault) => [LABELS[fault], formatCount(faults[fault]) + remark(fault)]),
  );
  const verdict = result.ok ? 'Passed.' : 'Failed.';
  return paragraphs(`${result.file}\n${figures}`, health, result.warnings.join('\n'), verdict);
}
