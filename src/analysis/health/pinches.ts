import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { NO_RING } from '../../tree/surface/edge-rings.js';
import { forEachNearPair } from '../../tree/surface/near-vertices.js';
import type { Surface } from '../../tree/surface/surface.js';
import { faceOfEdge, nextEdge, previousEdge } from '../../tree/surface/welded-mesh.js';

/** Some vertices of a mesh. */
export interface VertexList {
  count: number;
  /** Three numbers for each vertex. */
  points: Float64Array;
}

/**
 * Where one shell comes back to itself at a single vertex: the faces around that vertex form
 * several fans.
 *
 * @param faultyEdges Half-edges that are reported already. Their ends are not reported again.
 * @param distance Vertices that are this near are at one place.
 */
export function pinchedVertices(
  surface: Surface,
  faultyEdges: number[],
  distance = leastOf(surface.weldDistances),
): number[] {
  const { faces, positions, shellOf } = surface;
  const placeOf = joinUnrelatedVertices(surface, distance);
  const isReported = new Set(
    faultyEdges.flatMap((edge) => [faces[edge], faces[nextEdge(edge)]].map(placeOf)),
  );
  const isDone = new Uint8Array(faces.length);
  const firstShellAt = new Int32Array(positions.length / 3).fill(-1);
  const laterShells = new Set<string>();
  const pinched = new Set<number>();
  for (let corner = 0; corner < faces.length; corner++) {
    if (isDone[corner] || surface.rings[corner] === NO_RING) continue;
    markFan(surface, corner, isDone);
    const place = placeOf(faces[corner]);
    const shell = shellOf[faceOfEdge(corner)];
    if (firstShellAt[place] < 0) {
      firstShellAt[place] = shell;
      continue;
    }
    const key = `${place} ${shell}`;
    const isBack = firstShellAt[place] === shell || laterShells.has(key);
    if (isBack && !isReported.has(place)) pinched.add(place);
    laterShells.add(key);
  }
  return [...pinched];
}

export const leastOf = (distances: number[]): number =>
  distances.reduce((least, own) => Math.min(least, own), Infinity);

const waiting: number[] = [];

/** Marks the corners at one vertex that can be reached from this one across edges. */
function markFan({ faces, rings }: Surface, start: number, isDone: Uint8Array): void {
  const vertex = faces[start];
  const crossOver = (edge: number): void => {
    const other = rings[edge];
    const corner = faces[other] === vertex ? other : nextEdge(other);
    if (!isDone[corner]) waiting.push(corner);
    isDone[corner] = 1;
  };
  isDone[start] = 1;
  for (let corner: number | undefined = start; corner !== undefined; corner = waiting.pop()) {
    crossOver(corner);
    crossOver(previousEdge(corner));
  }
}

/**
 * Gives one number to vertices that are at one place, to the weld distance. Those that have a
 * neighbour in common are fine detail of one sheet, and keep their own numbers.
 */
function joinUnrelatedVertices(surface: Surface, distance: number): (vertex: number) => number {
  const { faces, positions } = surface;
  const vertexCount = positions.length / 3;
  const isUsed = new Uint8Array(vertexCount);
  for (const vertex of faces) isUsed[vertex] = 1;
  const used = Uint32Array.from(isUsed.keys()).filter((vertex) => isUsed[vertex]);
  const clusters = new DisjointSets(vertexCount);
  const neighbours = new Map<number, number[]>();
  forEachNearPair(positions, used, distance, (first, second) => {
    clusters.join(first, second);
    neighbours.set(first, []).set(second, []);
  });
  if (neighbours.size === 0) return (vertex) => vertex;

  faces.forEach((vertex, corner) => {
    neighbours.get(vertex)?.push(faces[nextEdge(corner)], faces[previousEdge(corner)]);
  });
  const isDetail = new Set<number>();
  const reachedFrom = new Map<string, number>();
  for (const [vertex, around] of neighbours) {
    const cluster = clusters.leaderOf(vertex);
    for (const key of [vertex, ...around].map((other) => `${cluster} ${other}`)) {
      if ((reachedFrom.get(key) ?? vertex) !== vertex) isDetail.add(cluster);
      reachedFrom.set(key, vertex);
    }
  }
  return (vertex) => (isDetail.has(clusters.leaderOf(vertex)) ? vertex : clusters.leaderOf(vertex));
}
