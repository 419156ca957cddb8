import { emptyBox, growBox } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { advance, blankVector, subtract } from '../../geometry/vector.js';
import { instanceOf, type AnyTree } from '../any-tree.js';
import { EdgeKind } from '../surface/edge-rings.js';
import { coneVolume, type Shell } from '../surface/shells.js';
import { surfaceOf, type Surface } from '../surface/surface.js';
import { areaNormal, readFace } from '../surface/welded-mesh.js';
import { faceOfId } from '../surface/world-mesh.js';
import { degenerateFaces, duplicateFaces, edgesOfKind, type EdgeList } from './faults.js';
import { selfIntersections, type IntersectionOptions } from './self-intersections.js';

/** A heap of coincident faces has billions of pairs, and the first of them tell as much. */
const PAIR_LIMIT = 200_000;

export interface HealthReport {
  triangles: number;
  /** Distinct positions. */
  vertices: number;
  area: number;
  /** Less cavities, and as if every face were wound outward. */
  volume: number;
  /** Why `volume` may be wrong, as sentences. Empty if it is reliable. */
  volumeDoubts: string[];
  /** Edges of one face. */
  openEdges: EdgeList;
  /** Edges of three faces or more. */
  nonManifoldEdges: EdgeList;
  /** Edges between two faces that are wound opposite ways. */
  inconsistentEdges: EdgeList;
  /** The ids of faces without area. */
  degenerateFaces: Uint32Array;
  /** The ids of faces that repeat an earlier one. */
  duplicateFaces: Uint32Array;
  shells: Shell[];
  /** For each id, its place in `shells`, or -1. */
  shellOfId: Int32Array;
  /** Triangles that meet within one instance or one shell. */
  selfIntersections: [number, number][];
  /** Triangles of separate parts of a scene that touch or cross. An assembly has many. */
  contacts: [number, number][];
  /** The search for those two ended at `limit`, so there may be more. */
  isCutShort: boolean;
}

/**
 * Finds what keeps a mesh from being a clean solid. Adjacency goes by position, so unwelded
 * triangles are neighbours too. `limit` is 200,000 pairs unless given.
 *
 * @example
 * const { openEdges, volume, volumeDoubts } = meshHealth(tree);
 */
export function meshHealth(tree: AnyTree, options: IntersectionOptions = {}): HealthReport {
  const { limit = PAIR_LIMIT, onProgress } = options;
  const surface = surfaceOf(tree);
  const shellOfId = new Int32Array(tree.size).fill(-1);
  surface.ids.forEach((id, face) => (shellOfId[id] = surface.shellOf[face]));
  const pairs = selfIntersections(tree, { limit, onProgress });
  const isWithinPart = ([first, second]: [number, number]): boolean =>
    instanceOf(tree, first) === instanceOf(tree, second) ||
    surface.shellOf[faceOfId(surface, first)] === surface.shellOf[faceOfId(surface, second)];

  const findings = {
    triangles: surface.ids.length,
    vertices: surface.positions.length / 3,
    area: surface.shells.reduce((sum, shell) => sum + shell.area, 0),
    volume: volumeOf(surface),
    openEdges: edgesOfKind(surface, EdgeKind.Open),
    nonManifoldEdges: edgesOfKind(surface, EdgeKind.NonManifold),
    inconsistentEdges: edgesOfKind(surface, EdgeKind.Inconsistent),
    degenerateFaces: degenerateFaces(surface),
    duplicateFaces: duplicateFaces(surface),
    shells: structuredClone(surface.shells),
    shellOfId,
    selfIntersections: pairs.filter(isWithinPart),
    contacts: pairs.filter((pair) => !isWithinPart(pair)),
    isCutShort: pairs.length >= limit,
  };
  return { ...findings, volumeDoubts: doubtsAbout(findings) };
}

/** All from one point, so that the pieces of a cracked solid still add up to it. */
function volumeOf(surface: Surface): number {
  const whole = emptyBox();
  for (const { bounds } of surface.shells) growBox(whole, bounds.min, bounds.max);
  const centre = advance(whole.min, subtract(whole.max, whole.min), 0.5);
  const corners = blankCorners();
  const normal = blankVector();
  return surface.facing.reduce((sum, facing, face) => {
    const area = areaNormal(readFace(surface, face, corners), normal);
    return area > 0 ? sum + facing * coneVolume(centre, corners[0], normal) : sum;
  }, 0);
}

function doubtsAbout(report: Omit<HealthReport, 'volumeDoubts'>): string[] {
  const doubts: [count: number, reason: string][] = [
    [report.openEdges.count, 'The surface is open, so it encloses no definite volume.'],
    [report.nonManifoldEdges.count, 'More than two faces meet at an edge, so inside is unclear.'],
    [report.inconsistentEdges.count, 'Faces are wound both ways; the majority was followed.'],
    [report.duplicateFaces.length, 'Some faces are there twice.'],
    [report.selfIntersections.length, 'The surface meets itself; any overlap counts twice.'],
    [report.contacts.length, 'Parts touch or overlap; any overlap counts twice.'],
  ];
  return doubts.filter(([count]) => count > 0).map(([, reason]) => reason);
}
