import { emptyBox, growBox } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { advance, blankVector, subtract } from '../../geometry/vector.js';
import { EdgeKind } from '../../tree/surface/edge-rings.js';
import { coneVolume } from '../../tree/surface/patches.js';
import type { Shell } from '../../tree/surface/shells.js';
import type { Surface } from '../../tree/surface/surface.js';
import { areaNormal, readFace } from '../../tree/surface/welded-mesh.js';
import type { AnyTree } from '../any-tree.js';
import { resolutionOf } from '../resolution.js';
import { surfaceOf, type WeldOptions } from '../surface-of.js';
import { edgesOfKind, listEdges, nonManifoldEdges, type EdgeList } from './edge-faults.js';
import { degenerateFaces, duplicateFaces } from './face-faults.js';
import { Intersections } from './intersections.js';
import { pinchedVertices, type VertexList } from './pinches.js';
import { checkLimit, sortPairs, type IntersectionOptions } from './self-intersections.js';

/**
 * Many coincident faces can make billions of pairs, and the first ones are enough to show the
 * fault.
 */
const PAIR_LIMIT = 200_000;

export interface HealthOptions extends IntersectionOptions, WeldOptions {}

export interface HealthReport {
  triangles: number;
  /** Distinct positions, after corners were joined. */
  vertices: number;
  /** The distance that the mesh was judged to: `weld`, or else its resolution. */
  weld: number;
  /** Corners that were moved onto another, by no more than that, to close a seam. */
  joinedCorners: number;
  area: number;
  /** Excludes cavities and buried solids, and is computed as if every face were wound outward. */
  volume: number;
  /** Why `volume` may be wrong, as sentences. Empty if it is reliable. */
  volumeDoubts: string[];
  /** Edges of one face. */
  openEdges: EdgeList;
  /** Edges of three faces or more, other than where closed shells touch. */
  nonManifoldEdges: EdgeList;
  /** Edges between two faces that are wound opposite ways. */
  inconsistentEdges: EdgeList;
  /** Vertices at which one shell comes back to touch itself. */
  pinchedVertices: VertexList;
  /** The ids of faces without area. */
  degenerateFaces: Uint32Array;
  /** The ids of faces that repeat an earlier one. */
  duplicateFaces: Uint32Array;
  shells: Shell[];
  /** For each id, its place in `shells`, or -1. */
  shellOfId: Int32Array;
  /** Triangles where a surface passes through itself, or is folded flat onto itself. */
  selfIntersections: [number, number][];
  /** Triangles of separate shells that touch or cross. An assembly has many. */
  contacts: [number, number][];
  /** One of those two lists ended at `limit`, so there may be more. */
  isCutShort: boolean;
}

/**
 * Finds what keeps a mesh from being a clean solid, and ignores faults that rounding explains.
 * Adjacency goes by position, so unwelded triangles are neighbours too. `limit` is 200,000 pairs
 * unless given.
 *
 * @example
 * const { openEdges, volume, volumeDoubts } = meshHealth(tree);
 */
export function meshHealth(tree: AnyTree, options: HealthOptions = {}): HealthReport {
  const { limit = PAIR_LIMIT } = options;
  checkLimit(limit);
  const surface = surfaceOf(tree, options);
  const { ids } = surface;
  const shellOfId = new Int32Array(tree.size).fill(-1);
  ids.forEach((id, face) => (shellOfId[id] = surface.shellOf[face]));
  const intersections = new Intersections(surface, limit, options);
  const idPairs = (pairs: [number, number][]): [number, number][] =>
    sortPairs(pairs.map((pair) => [ids[Math.min(...pair)], ids[Math.max(...pair)]]));
  const shells = structuredClone(surface.shells);
  for (const shell of intersections.protruding) shells[shell].isBuried = false;
  const nonManifold = nonManifoldEdges(surface);

  const findings = {
    triangles: ids.length,
    vertices: surface.positions.length / 3 - surface.mergedVertices,
    weld: options.weld ?? resolutionOf(tree),
    joinedCorners: surface.joinedCorners,
    area: surface.shells.reduce((sum, shell) => sum + shell.area, 0),
    volume: volumeOf(surface, shells),
    openEdges: listEdges(surface, edgesOfKind(surface, EdgeKind.Open)),
    nonManifoldEdges: listEdges(surface, nonManifold),
    inconsistentEdges: listEdges(surface, edgesOfKind(surface, EdgeKind.Inconsistent)),
    pinchedVertices: pinchedVertices(surface, nonManifold),
    degenerateFaces: degenerateFaces(surface),
    duplicateFaces: duplicateFaces(surface),
    shells,
    shellOfId,
    selfIntersections: idPairs(intersections.faults),
    contacts: idPairs(intersections.contacts),
    isCutShort: intersections.hasMoreContacts || intersections.faults.length >= limit,
  };
  return { ...findings, volumeDoubts: doubtsAbout(findings, intersections) };
}

/**
 * Sums tetrahedra with one common apex, so that the shells of a cracked solid still add up to its
 * volume.
 */
function volumeOf(surface: Surface, shells: Shell[]): number {
  const { shellOf } = surface;
  const whole = emptyBox();
  for (const { bounds } of shells) growBox(whole, bounds.min, bounds.max);
  const centre = advance(whole.min, subtract(whole.max, whole.min), 0.5);
  const corners = blankCorners();
  const normal = blankVector();
  return surface.facing.reduce((sum, facing, face) => {
    if (shellOf[face] < 0 || shells[shellOf[face]].isBuried) return sum;
    areaNormal(readFace(surface, face, corners), normal);
    return sum + facing * coneVolume(centre, corners[0], normal);
  }, 0);
}

function doubtsAbout(
  report: Omit<HealthReport, 'volumeDoubts'>,
  { hasOverlaps, hasMoreContacts }: Intersections,
): string[] {
  const doubts: [holds: number | boolean, reason: string][] = [
    [report.openEdges.count, 'The surface is open, so it encloses no definite volume.'],
    [report.nonManifoldEdges.count, 'More than two faces meet at an edge, so inside is unclear.'],
    [report.inconsistentEdges.count, 'Faces are wound both ways; the majority was followed.'],
    [report.duplicateFaces.length, 'Some faces are there twice.'],
    [report.selfIntersections.length, 'The surface meets itself; any overlap counts twice.'],
    [hasOverlaps, 'Solids overlap in part, and what they share counts twice.'],
    [hasMoreContacts && !hasOverlaps, 'Too many faces touch to rule out that solids overlap.'],
  ];
  return doubts.filter(([holds]) => holds).map(([, reason]) => reason);
}
