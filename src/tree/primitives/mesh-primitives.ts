import type { Corners } from '../../geometry/corners.js';
import {
  MAX_COORDINATE,
  badCoordinates,
  type Dimensions,
  type Vec3,
} from '../../geometry/vector.js';

/** The arrays that describe triangles, segments or points. */
export interface MeshInput<D extends Dimensions = Dimensions> {
  /** Flat coordinates, `dimensions` to a vertex. Read in place, never changed. */
  positions: ArrayLike<number>;
  /** The vertices of each primitive in turn. Without it, the vertices are taken in order. */
  indices?: ArrayLike<number> | null;
  /** @defaultValue 3 */
  dimensions?: D;
}

/** How a mesh's coordinates were rounded on their way from its file. */
export interface FileRounding {
  /** The spacing of the numbers that the file could hold. 0 if none seems to have been rounded. */
  step: number;
  /** The triangles that have area in the file, but none in float32. */
  flattened: Uint32Array;
}

/** Triangles, segments or points over the caller's arrays. Plain data, so it crosses to workers. */
export interface MeshPrimitives<D extends Dimensions = Dimensions> {
  readonly kind: 'triangles' | 'segments' | 'points';
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number> | undefined;
  readonly dimensions: D;
  readonly count: number;
  /** Only a file's reader knows this. Queries ignore it, and verdicts allow for it. */
  readonly rounding?: FileRounding;
}

const OTHER_INDEX_NAMES = ['index', 'indexes', 'faces', 'cells', 'triangles'];

export const cornerCountOf = ({ kind }: Pick<MeshPrimitives, 'kind'>): number =>
  kind === 'triangles' ? 3 : kind === 'segments' ? 2 : 1;

/**
 * Triangles: three indices each, or three vertices without indices.
 *
 * @example
 * const tree = AabbTree.build(triangles({ positions, indices }));
 */
export function triangles<D extends Dimensions = 3>(input: MeshInput<D>): MeshPrimitives<D> {
  return describeMesh('triangles', input);
}

/** Segments: two indices each, or two vertices without indices. */
export function segments<D extends Dimensions = 3>(input: MeshInput<D>): MeshPrimitives<D> {
  return describeMesh('segments', input);
}

/** Points: one index each, or every vertex without indices. */
export function points<D extends Dimensions = 3>(input: MeshInput<D>): MeshPrimitives<D> {
  return describeMesh('points', input);
}

/**
 * The edges of a triangle mesh as segments, in the order first met. An edge that several triangles
 * share by index counts once. The result's `indices` give the two vertices of each.
 */
export function edges<D extends Dimensions = 3>(input: MeshInput<D>): MeshPrimitives<D> {
  const mesh = triangles(input);
  checkMesh(mesh);
  const ends = new Uint32Array(6 * mesh.count);
  // The edges in each bucket form a list, linked by their numbers counted from 1.
  const lastIn = new Uint32Array((3 * mesh.positions.length) / mesh.dimensions);
  const earlier = new Uint32Array(3 * mesh.count + 1);
  const joins = (edge: number, from: number, to: number): boolean =>
    ends[2 * edge] === from
      ? ends[2 * edge + 1] === to
      : ends[2 * edge] === to && ends[2 * edge + 1] === from;
  let count = 0;
  for (let corner = 0; corner < 3 * mesh.count; corner++) {
    const from = vertexAt(mesh, corner);
    const to = vertexAt(mesh, corner % 3 === 2 ? corner - 2 : corner + 1);
    // By one end alone, a fan would fill one bucket; by the sum of both, a strip would.
    const bucket = from + to + Math.max(from, to);
    let edge = lastIn[bucket];
    while (edge && !joins(edge - 1, from, to)) edge = earlier[edge];
    if (edge) continue;
    ends[2 * count] = from;
    ends[2 * count + 1] = to;
    earlier[++count] = lastIn[bucket];
    lastIn[bucket] = count;
  }
  return segments({ ...input, indices: ends.slice(0, 2 * count) });
}

function describeMesh<D extends Dimensions>(
  kind: MeshPrimitives['kind'],
  input: MeshInput<D>,
): MeshPrimitives<D> {
  checkNames(kind, input);
  const { positions, indices, dimensions = 3 as D } = input;
  checkDimensions(dimensions);
  if (!(positions?.length >= 0) || (indices && !(indices.length >= 0))) {
    throw new TypeError('positions and indices must be flat arrays of numbers');
  }
  const size = cornerCountOf({ kind });
  const [name, length, each] = indices
    ? ['indices', indices.length, size]
    : ['positions', positions.length, size * dimensions];
  if (length % each !== 0) {
    throw new RangeError(`${name} has ${length} numbers, but ${kind} take ${each} each`);
  }
  if (positions.length % dimensions !== 0) {
    throw new RangeError(`positions has ${positions.length} numbers, not ${dimensions} a vertex`);
  }
  return { kind, positions, indices: indices ?? undefined, dimensions, count: length / each };
}

/**
 * Without its indices or dimensions, most input still makes a valid mesh, but another one. So these
 * are refused under the names that other libraries give them. Other members of the input are free.
 */
function checkNames(kind: MeshPrimitives['kind'], input: MeshInput): void {
  if (typeof input !== 'object' || input === null || !('positions' in input)) {
    throw new TypeError(`${kind}() takes { positions, indices }, with flat arrays of numbers`);
  }
  const given: Record<string, unknown> = input as MeshInput & Record<string, unknown>;
  const misnamed = OTHER_INDEX_NAMES.find((name) => typeof given[name] === 'object' && given[name]);
  if (misnamed && input.indices === undefined) {
    throw new TypeError(
      `${kind}() does not read ${misnamed}: use indices, or indices: null for none`,
    );
  }
  if (given.dimension !== undefined && input.dimensions === undefined) {
    throw new TypeError(`${kind}() does not read dimension: use dimensions`);
  }
}

export function checkDimensions(dimensions: number): void {
  if (dimensions !== 2 && dimensions !== 3) {
    throw new RangeError(`dimensions is ${dimensions}: it must be 2 or 3`);
  }
}

/** The vertex of a corner, by the corner's place among those of all primitives. */
export const vertexAt = ({ indices }: MeshPrimitives, corner: number): number =>
  indices ? indices[corner] : corner;

export function readCorners(mesh: MeshPrimitives, id: number, target: Corners): Corners {
  const size = cornerCountOf(mesh);
  readVertex(mesh, id * size, target[0]);
  readVertex(mesh, id * size + (size >> 1), target[1]);
  readVertex(mesh, id * size + size - 1, target[2]);
  return target;
}

function readVertex(mesh: MeshPrimitives, corner: number, target: Vec3): void {
  const { positions, dimensions } = mesh;
  const at = vertexAt(mesh, corner) * dimensions;
  target[0] = positions[at];
  target[1] = positions[at + 1];
  target[2] = dimensions === 3 ? positions[at + 2] : 0;
}

/** Throws for the first index or coordinate that is not valid. Unused vertices may hold anything. */
export function checkMesh(mesh: MeshPrimitives, firstId = 0, count = mesh.count): void {
  const { positions, dimensions } = mesh;
  const size = cornerCountOf(mesh);
  const vertexCount = positions.length / dimensions;
  for (let corner = firstId * size; corner < (firstId + count) * size; corner++) {
    const vertex = vertexAt(mesh, corner);
    if (vertex >>> 0 !== vertex || vertex >= vertexCount) {
      const user = `${mesh.kind.slice(0, -1)} ${Math.floor(corner / size)}`;
      throw new RangeError(
        `Index ${corner}, of ${user}, is ${vertex}, but there are ${vertexCount} vertices`,
      );
    }
    for (let at = vertex * dimensions; at < (vertex + 1) * dimensions; at++) {
      if (typeof positions[at] === 'number' && Math.abs(positions[at]) <= MAX_COORDINATE) continue;
      const read = (_: unknown, axis: number): number => positions[vertex * dimensions + axis];
      throw badCoordinates(`Vertex ${vertex}`, Array.from({ length: dimensions }, read));
    }
  }
}
