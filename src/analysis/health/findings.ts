import { EdgeKind } from '../../tree/surface/edge-rings.js';
import type { Surface } from '../../tree/surface/surface.js';
import type { ProgressOptions } from '../any-tree.js';
import { edgesOfKind, nonManifoldEdges } from './edge-faults.js';
import { duplicateFaces } from './face-faults.js';
import { Intersections } from './intersections.js';
import { pinchedVertices } from './pinches.js';
import { sortPairs } from './self-intersections.js';

/** A surface's faults by its own half-edges, vertices and faces, so that they hold for a copy too. */
export interface Findings {
  openEdges: number[];
  nonManifoldEdges: number[];
  inconsistentEdges: number[];
  pinchedVertices: number[];
  duplicateFaces: number[];
  // See `Intersections` for these.
  faults: [number, number][];
  contacts: [number, number][];
  protruding: number[];
  hasOverlaps: boolean;
}

/** Some of a tree's instances, which can be checked without the others. */
export interface Checked {
  surface: Surface;
  findings: Findings;
}

export interface CheckOptions extends ProgressOptions {
  limit: number;
  /** Vertices that are this near can pinch a shell. It is the least weld distance in the scene. */
  pinchDistance: number;
}

export function checkSurface(surface: Surface, options: CheckOptions): Checked {
  const found = new Intersections(surface, options.limit, options);
  const ordered = (pairs: [number, number][]): [number, number][] =>
    sortPairs(pairs.map(([a, b]) => (a < b ? [a, b] : [b, a])));
  const nonManifold = nonManifoldEdges(surface);
  const findings = {
    openEdges: edgesOfKind(surface, EdgeKind.Open),
    nonManifoldEdges: nonManifold,
    inconsistentEdges: edgesOfKind(surface, EdgeKind.Inconsistent),
    pinchedVertices: pinchedVertices(surface, nonManifold, options.pinchDistance),
    duplicateFaces: duplicateFaces(surface),
    faults: ordered(found.faults),
    contacts: ordered(found.contacts),
    protruding: [...found.protruding].sort((a, b) => a - b),
    hasOverlaps: found.hasOverlaps,
  };
  return { surface, findings };
}
