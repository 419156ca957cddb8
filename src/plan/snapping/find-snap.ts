import { distanceBetween, type Vec3 } from '../../geometry/vector.js';
import { projectOnLine } from './lines.js';

/** A straight piece of a shape's edge. A lone point is an edge whose ends are equal. */
export interface SnapEdge {
  ends: Vec3[];
  /** The point of the edge that is nearest to the pointer. */
  nearest: Vec3;
  /** Whether the shape turns, branches or stops at one of `ends`. */
  hasCornerAt(end: Vec3): boolean;
}

export interface SnapOptions<Edge> {
  /** How far a point appears from the pointer, in the unit of `reach`. */
  distanceToPointer(point: Vec3): number;
  reach: number;
  /** Places closer together than this are the same. */
  resolution: number;
  /** Whether the user can see a point of an edge. @defaultValue All are seen. */
  isVisible?(point: Vec3, edge: Edge): boolean;
  /** Whether one point is clearly nearer to the eye than another. @defaultValue None is. */
  isInFront?(point: Vec3, other: Vec3): boolean;
  /** The other end of the line that is being drawn. */
  from?: Vec3;
  /**
   * Takes a corner of the edge even if it is out of reach. The corners of a faceted arc lie on the
   * true circle, and the rest of each facet lies inside it.
   */
  isOnArc?: boolean;
}

export interface Snap<Edge> {
  kind: 'corner' | 'perpendicular' | 'edge';
  point: Vec3;
  edge: Edge;
}

/**
 * Points whose distances to the pointer differ by less than this fraction of the reach count as a
 * tie.
 */
const TIE_SHARE = 0.4;

/**
 * Finds the visible edge that is nearest to the pointer, and then a point of it: a corner or the foot
 * of the perpendicular from `from`, if one is within reach, and otherwise the nearest point. The edge
 * comes first so that a corner on the far side of a thin wall cannot draw the point across the wall.
 */
export function findSnap<Edge extends SnapEdge>(
  edges: Edge[],
  options: SnapOptions<Edge>,
): Snap<Edge> | null {
  const { reach, resolution, from, isOnArc } = options;
  const isVisible = ({ point, edge }: Snap<Edge>): boolean =>
    options.isVisible?.(point, edge) ?? true;
  const onEdges = edges
    .filter(({ nearest }) => options.distanceToPointer(nearest) <= reach)
    .map((edge): Snap<Edge> => ({ kind: 'edge', point: edge.nearest, edge }));
  const onEdge = choose(onEdges, isVisible, options);
  if (!onEdge) return null;

  // A side may be made of several edges, and another part's corner may lie on it.
  const marked = onEdges
    .flatMap(({ edge }) => markedPoints(edge, from, resolution))
    .filter(
      ({ point }) =>
        distanceBetween(projectOnLine(onEdge.edge.ends, point).foot, point) <= resolution,
    )
    .filter(({ point }) => isOnArc || options.distanceToPointer(point) <= reach);
  const isFeature = (snap: Snap<Edge>): boolean =>
    isVisible(snap) && (snap.kind !== 'corner' || snap.edge.hasCornerAt(snap.point));
  return choose(marked, isFeature, options) ?? onEdge;
}

/** The accepted snap that is nearest to the pointer or, of several that tie, the one in front. */
function choose<Edge>(
  snaps: Snap<Edge>[],
  accepts: (snap: Snap<Edge>) => boolean,
  options: SnapOptions<Edge>,
): Snap<Edge> | undefined {
  const ranked = snaps
    .map((snap) => ({ snap, distance: options.distanceToPointer(snap.point) }))
    .sort((a, b) => a.distance - b.distance);
  const nearest = ranked.find(({ snap }) => accepts(snap));
  if (!nearest) return undefined;
  const inFront = ranked.find(
    ({ snap, distance }) =>
      distance <= nearest.distance + TIE_SHARE * options.reach &&
      options.isInFront?.(snap.point, nearest.snap.point) &&
      accepts(snap),
  );
  return (inFront ?? nearest).snap;
}

/** The ends of an edge, and the foot of the perpendicular from `from` if that is on the edge. */
function markedPoints<Edge extends SnapEdge>(
  edge: Edge,
  from: Vec3 | undefined,
  resolution: number,
): Snap<Edge>[] {
  const ends = edge.ends.map((point): Snap<Edge> => ({ kind: 'corner', point, edge }));
  if (!from) return ends;
  const { foot, share } = projectOnLine(edge.ends, from);
  const isFoot = share >= 0 && share <= 1 && distanceBetween(foot, from) > resolution;
  return isFoot ? [...ends, { kind: 'perpendicular', point: foot, edge }] : ends;
}
