import { unitOf, type Vec3 } from '../geometry/vector.js';
import { ROW_WORDS } from './record-array.js';

/** A batch is sent in parts, each of up to this many rows of this many queries. */
export const BATCH_SIDE = 256;
/** A query is two rows: a point or an origin, and a unit direction. */
export const QUERY_WORDS = 2 * ROW_WORDS;

/**
 * Options that only the CPU supports. Ignoring one would silently give wrong answers, so they
 * throw.
 */
const CPU_OPTIONS = ['near', 'far', 'side', 'skip', 'barycentrics', 'maxDistance'];

export interface GpuQueryOptions {
  /** The nodes visited and the triangles tested are added to this. */
  counts?: { nodes: number; primitives: number };
}

/** One entry for each query. A miss is -1 and Infinity. */
export interface GpuHits {
  ids: Int32Array;
  distances: Float32Array;
}

export interface GpuClosestPoints extends GpuHits {
  /** Three numbers for each query; NaN where there is no triangle. */
  points: Float64Array;
}

/** 1 for each query that hit, and 0 for the others. */
export const hitFlags = ({ ids }: GpuHits): Uint8Array =>
  Uint8Array.from(ids, (id) => Number(id >= 0));

/** The queries of one call and their answers, to and from the rows that shaders read and write. */
export class QueryBatch {
  readonly size: number;
  readonly hits: GpuHits;
  /** Empty for rays. */
  readonly points: Float64Array;
  private readonly stride: number;

  constructor(
    kind: 'ray' | 'point',
    private readonly values: ArrayLike<number>,
    private readonly options: GpuQueryOptions = {},
  ) {
    const refused = CPU_OPTIONS.find((name) => name in options);
    if (refused) throw new TypeError(`GpuQueries takes no ${refused}: ask the tree itself`);
    this.stride = kind === 'ray' ? 6 : 3;
    this.size = values.length / this.stride;
    if (!Number.isInteger(this.size)) {
      throw new RangeError(
        `Expected ${this.stride} numbers for each ${kind}, but got ${values.length}`,
      );
    }
    this.hits = { ids: new Int32Array(this.size), distances: new Float32Array(this.size) };
    this.points = new Float64Array(kind === 'point' ? values.length : 0);
  }

  /** Writes `count` queries, relative to the shaders' origin. */
  writeQueries(first: number, count: number, origin: Vec3, target: Float32Array): void {
    const { values, stride } = this;
    for (let query = 0; query < count; query++) {
      const from = (first + query) * stride;
      const to = query * QUERY_WORDS;
      for (let axis = 0; axis < 3; axis++) target[to + axis] = values[from + axis] - origin[axis];
      if (stride === 3) continue;
      const direction = unitOf([values[from + 3], values[from + 4], values[from + 5]]);
      for (let axis = 0; axis < 3; axis++) target[to + ROW_WORDS + axis] = direction[axis];
    }
  }

  /** Reads a row for each query: (id, distance, nodes visited, triangles tested). */
  readHits(first: number, count: number, rows: ArrayBuffer): void {
    const [words, floats] = [new Uint32Array(rows), new Float32Array(rows)];
    const { ids, distances } = this.hits;
    const { counts } = this.options;
    for (let query = 0; query < count; query++) {
      const row = query * ROW_WORDS;
      const id = words[row] | 0;
      ids[first + query] = id;
      distances[first + query] = id < 0 ? Infinity : floats[row + 1];
      if (!counts) continue;
      counts.nodes += words[row + 2];
      counts.primitives += words[row + 3];
    }
  }

  /** After `readHits`, reads a row for each query that starts with its closest point. */
  readPoints(first: number, count: number, origin: Vec3, rows: ArrayBuffer): void {
    const floats = new Float32Array(rows);
    for (let query = 0; query < count; query++) {
      const isFound = this.hits.ids[first + query] >= 0;
      for (let axis = 0; axis < 3; axis++) {
        const coordinate = floats[query * ROW_WORDS + axis] + origin[axis];
        this.points[(first + query) * 3 + axis] = isFound ? coordinate : NaN;
      }
    }
  }
}
