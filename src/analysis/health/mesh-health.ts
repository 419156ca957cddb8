import { vectorAt } from '../../geometry/position-table.js';
import type { Shell } from '../../tree/surface/shells.js';
import type { Surface } from '../../tree/surface/surface.js';
import type { AnyTree } from '../any-tree.js';
import { resolutionOf } from '../resolution.js';
import { checkWeld, type WeldOptions } from '../surface-of.js';
import { checkParts } from './check-parts.js';
import { listEdges, type EdgeList } from './edge-faults.js';
import { degenerateFaces } from './face-faults.js';
import type { Checked } from './findings.js';
import { joinShells } from './join-shells.js';
import type { VertexList } from './pinches.js';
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
  checkWeld(options.weld);
  const { pieces, between } = checkParts(tree, limit, options);
  const sumOf = (figureOf: (surface: Surface) => number): number =>
    pieces.reduce((sum, { surface }) => sum + figureOf(surface), 0);
  const edgesOf = (name: `${'open' | 'nonManifold' | 'inconsistent'}Edges`): EdgeList =>
    listEdges(pieces.map(({ surface, findings }) => [surface, findings[name]]));
  const { shells, shellOfId, volume } = joinShells(pieces, tree.size);
  const pinches = pieces.flatMap(({ surface, findings }) =>
    findings.pinchedVertices.flatMap((vertex) => vectorAt(surface.positions, vertex)),
  );
  const duplicates = pieces.flatMap(({ surface, findings }) =>
    findings.duplicateFaces.map((face) => surface.ids[face]),
  );
  const selfIntersections = listPairs(pieces, 'faults', [], limit);
  const contacts = listPairs(pieces, 'contacts', between.contacts, limit);
  const hasMoreContacts = contacts.length >= limit;
  const hasOverlaps = between.hasOverlaps || pieces.some(({ findings }) => findings.hasOverlaps);

  const report = {
    triangles: sumOf(({ ids }) => ids.length),
    vertices: sumOf(({ positions, mergedVertices }) => positions.length / 3 - mergedVertices),
    weld: options.weld ?? resolutionOf(tree),
    joinedCorners: sumOf(({ joinedCorners }) => joinedCorners),
    area: shells.reduce((sum, shell) => sum + shell.area, 0),
    volume,
    openEdges: edgesOf('openEdges'),
    nonManifoldEdges: edgesOf('nonManifoldEdges'),
    inconsistentEdges: edgesOf('inconsistentEdges'),
    pinchedVertices: { count: pinches.length / 3, points: Float64Array.from(pinches) },
    degenerateFaces: Uint32Array.from(
      pieces.flatMap(({ surface }) => degenerateFaces(surface)),
    ).sort(),
    duplicateFaces: Uint32Array.from(duplicates).sort(),
    shells,
    shellOfId,
    selfIntersections,
    contacts,
    isCutShort: hasMoreContacts || selfIntersections.length >= limit,
  };
  return { ...report, volumeDoubts: doubtsAbout(report, hasOverlaps, hasMoreContacts) };
}

/** Adds the pieces' pairs of faces to some pairs of ids, up to the limit, and sorts them. */
function listPairs(
  pieces: Checked[],
  name: 'faults' | 'contacts',
  pairs: [number, number][],
  limit: number,
): [number, number][] {
  for (const { surface, findings } of pieces) {
    for (const [first, second] of findings[name]) {
      if (pairs.length < limit) pairs.push([surface.ids[first], surface.ids[second]]);
    }
  }
  return sortPairs(pairs);
}

function doubtsAbout(
  report: Omit<HealthReport, 'volumeDoubts'>,
  hasOverlaps: boolean,
  hasMoreContacts: boolean,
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
