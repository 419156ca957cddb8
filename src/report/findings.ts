import type { SceneTree, Vec3 } from 'boxwood-bvh';
import type { EdgeList, HealthReport, Shell } from 'boxwood-bvh/analysis';
import { edgesOf } from './box-edges.js';
import { pointAt } from './point-at.js';

/** A point, a line or a triangle. */
export type Piece = Vec3[];

/** One row of the report. */
export interface Finding {
  name: string;
  colour: string;
  count: number;
  /** False for a finding that only describes the model. That is highlighted only on request. */
  isFault: boolean;
  /** The pieces to highlight, grouped by where they are. */
  places(): Piece[][];
}

/** More than this many of one kind are counted, but not drawn. */
export const MAX_DRAWN = 20_000;

export function listFindings(report: HealthReport, tree: SceneTree): Finding[] {
  const edges = (name: string, colour: string, { count, ends }: EdgeList): Finding => {
    const edgeAt = (_: unknown, at: number): Piece => [
      pointAt(ends, 2 * at),
      pointAt(ends, 2 * at + 1),
    ];
    const places = (): Piece[][] =>
      cluster(Array.from({ length: Math.min(count, MAX_DRAWN) }, edgeAt));
    return { name, colour, count, isFault: true, places };
  };
  const faces = (name: string, colour: string, list: Uint32Array | number[][]): Finding => {
    const ids = (): Set<number> => new Set([...list.slice(0, MAX_DRAWN)].flat());
    const places = (): Piece[][] => cluster([...ids()].map((id) => tree.corners(id)));
    return { name, colour, count: list.length, isFault: true, places };
  };
  const shells = (name: string, colour: string, list: Shell[]): Finding => {
    const places = (): Piece[][] => list.slice(0, MAX_DRAWN / 10).map(frameOf);
    return { name, colour, count: list.length, isFault: true, places };
  };
  const { count, points } = report.pinchedVertices;
  const pinches = (): Piece[][] =>
    Array.from({ length: Math.min(count, MAX_DRAWN) }, (_, at) => [[pointAt(points, at)]]);
  const insideOut = report.shells.filter(({ isInsideOut }) => isInsideOut);
  const largestFirst = report.shells.toSorted((a, b) => b.area - a.area);
  return [
    edges('Open edges', '#ff4f8b', report.openEdges),
    edges('Non-manifold edges', '#b67bff', report.nonManifoldEdges),
    edges('Inconsistent edges', '#ffd23f', report.inconsistentEdges),
    { name: 'Pinched vertices', colour: '#8c9bff', count, isFault: true, places: pinches },
    faces('Degenerate faces', '#2fd6d6', report.degenerateFaces),
    faces('Duplicate faces', '#ff9a3c', report.duplicateFaces),
    faces('Self-intersections', '#ff3b30', report.selfIntersections),
    shells('Inside-out shells', '#e879d8', insideOut),
    { ...faces('Contacts between shells', '#2fa8ff', report.contacts), isFault: false },
    { ...shells('Shells', '#a3d977', largestFirst), isFault: false },
  ];
}

function frameOf({ bounds }: Shell): Piece[] {
  const ends = edgesOf(bounds);
  return Array.from({ length: ends.length / 2 }, (_, edge) => ends.slice(2 * edge, 2 * edge + 2));
}

/** Groups the pieces that share corners, such as the rim of a hole. Largest first. */
function cluster(pieces: Piece[]): Piece[][] {
  const piecesAt = new Map<string, Piece[]>();
  for (const piece of pieces) {
    for (const key of piece.map(String)) {
      if (!piecesAt.has(key)) piecesAt.set(key, []);
      piecesAt.get(key)!.push(piece);
    }
  }
  const left = new Set(pieces);
  const groups: Piece[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    // The group grows while it is read.
    for (const piece of group) {
      for (const key of piece.map(String)) {
        for (const other of piecesAt.get(key) ?? []) if (left.delete(other)) group.push(other);
        piecesAt.delete(key);
      }
    }
    groups.push(group);
  }
  return groups.sort((a, b) => b.length - a.length);
}
