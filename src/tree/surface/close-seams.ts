import { blankCorners } from '../../geometry/corners.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { planeOf } from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import { distanceBetween, dot, type Vec3 } from '../../geometry/vector.js';
import { EdgeKind, NO_RING, edgeRings, forEachNonManifoldEdge, kindOfEdge } from './edge-rings.js';
import { forEachNearPair } from './near-vertices.js';
import { faceOfEdge, nextEdge, readFace, type WeldedMesh } from './welded-mesh.js';
import type { WorldMesh } from './world-mesh.js';

/** A mesh in which corners across a hairline seam are one vertex. */
export interface JoinedMesh extends WorldMesh {
  rings: Int32Array;
  /** For each part, the distance within which its corners were joined. */
  weldDistances: number[];
  /** `faces` before any joining. Their vertices are all still in `positions`. */
  storedFaces: Uint32Array;
  /** How many vertices were merged into another. */
  mergedVertices: number;
  /** How many of the merged vertices had to move. */
  joinedCorners: number;
}

/** Faces on one edge whose normals agree this closely are one face twice, not neighbours. */
const COINCIDENT = 1 - 2 ** -20;

/**
 * Joins the corners along open edges: first within each part, and then between the parts of a
 * model, since one solid is often a mesh for each material. Where a surface is closed already,
 * nothing is joined, so fine detail is never collapsed and a closed part stands alone.
 */
export function closeSeams(mesh: WorldMesh, weldDistances: number[]): JoinedMesh {
  const counts = { mergedVertices: 0, joinedCorners: 0 };
  const rings = edgeRings(mesh);
  const joined = { ...mesh, ...counts, rings, weldDistances, storedFaces: mesh.faces };
  const open = openEdgesOf(rings);
  if (open.length === 0) return joined;
  joinGroups(joined, [...open, ...collapsedEdgesOf(rings)], (part) => part);
  if (mesh.parts.length > 1) {
    joinGroups(joined, openEdgesOf(joined.rings), (part) => mesh.parts[part].model);
    separateCopies(joined);
  }
  return joined;
}

/** The vertices that `closeSeams` could join to another, at any distance. */
export function seamVerticesOf(mesh: WeldedMesh): number[] {
  const rings = edgeRings(mesh);
  const open = openEdgesOf(rings);
  const edges = open.length > 0 ? [...open, ...collapsedEdgesOf(rings)] : [];
  return [...new Set(edges.flatMap((edge) => [mesh.faces[edge], mesh.faces[nextEdge(edge)]]))];
}

/** Joins the near ends of some half-edges, if their parts are in one group. */
function joinGroups(mesh: JoinedMesh, edges: number[], groupOf: (part: number) => number): void {
  const { positions, weldDistances } = mesh;
  const partAt = new Int32Array(positions.length / 3).fill(-1);
  const groups = new Map<number, { vertices: number[]; distance: number }>();
  for (const edge of edges) {
    const part = mesh.partOf[faceOfEdge(edge)];
    if (!groups.has(groupOf(part))) groups.set(groupOf(part), { vertices: [], distance: 0 });
    const group = groups.get(groupOf(part))!;
    group.distance = Math.max(group.distance, weldDistances[part]);
    for (const vertex of [mesh.faces[edge], mesh.faces[nextEdge(edge)]]) {
      if (partAt[vertex] < 0) group.vertices.push(vertex);
      partAt[vertex] = part;
    }
  }

  const gapBetween = (first: number, second: number): number =>
    distanceBetween(vectorAt(positions, first), vectorAt(positions, second));
  const sets = new DisjointSets(partAt.length);
  const before = mesh.mergedVertices;
  for (const { vertices, distance } of groups.values()) {
    forEachNearPair(positions, vertices, distance, (first, second) => {
      const widest = Math.max(weldDistances[partAt[first]], weldDistances[partAt[second]]);
      if (gapBetween(first, second) <= widest) sets.join(second, first);
    });
    for (const vertex of vertices) {
      if (sets.leaderOf(vertex) === vertex) continue;
      mesh.mergedVertices++;
      if (gapBetween(vertex, sets.leaderOf(vertex)) > 0) mesh.joinedCorners++;
    }
  }
  if (mesh.mergedVertices === before) return;
  mesh.faces = mesh.faces.map((vertex) => sets.leaderOf(vertex));
  mesh.rings = edgeRings(mesh);
}

/** An edge with an odd number of faces is open. */
function openEdgesOf(rings: Int32Array): number[] {
  const edges = edgesWhere(rings, (edge) => rings[edge] === edge);
  forEachNonManifoldEdge(rings, (ring) => {
    if (ring.length % 2 === 1) edges.push(ring[0]);
  });
  return edges;
}

/** A corner used only by a collapsed face may still need joining to another corner of its part. */
const collapsedEdgesOf = (rings: Int32Array): number[] =>
  edgesWhere(rings, (edge) => rings[edge] === NO_RING);

function edgesWhere(rings: Int32Array, test: (edge: number) => boolean): number[] {
  const edges: number[] = [];
  for (let edge = 0; edge < rings.length; edge++) if (test(edge)) edges.push(edge);
  return edges;
}

/** Two copies of an open mesh in one place have the same rim, but do not close each other. */
function separateCopies(mesh: JoinedMesh): void {
  const { faces, rings, partOf } = mesh;
  const normalOf = (edge: number): Vec3 =>
    planeOf(readFace(mesh, faceOfEdge(edge), blankCorners())).normal;
  const isCopy = (edge: number, other: number): boolean =>
    partOf[faceOfEdge(edge)] !== partOf[faceOfEdge(other)] &&
    faces[edge] === faces[other] &&
    dot(normalOf(edge), normalOf(other)) > COINCIDENT;
  const open = (ring: number[]): void => {
    if (ring.slice(1).every((other) => isCopy(ring[0], other))) {
      for (const edge of ring) rings[edge] = edge;
    }
  };
  for (let edge = 0; edge < rings.length; edge++) {
    if (kindOfEdge(faces, rings, edge) === EdgeKind.Inconsistent) open([edge, rings[edge]]);
  }
  forEachNonManifoldEdge(rings, open);
}
