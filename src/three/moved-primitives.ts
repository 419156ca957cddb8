import type { MeshPrimitives } from '../index.js';
import { leafSize, leafStart } from '../tree/data/tree-data.js';
import { cornerCountOf, vertexAt } from '../tree/primitives/mesh-primitives.js';
import type { DrawRange } from './geometry-primitives.js';
import type { GeometryReader } from './geometry-reader.js';

/** If more than this share of a mesh has moved, a whole refit is faster than a partial one. */
export const PARTIAL_SHARE = 1 / 8;

/** The primitives that use vertex `v` are `ids` from `starts[v]` up to `starts[v + 1]`. */
interface VertexUsers {
  starts: Uint32Array;
  ids: Uint32Array;
}

/** Finds the primitives that an edit of some vertices has moved, for a partial refit. */
export class MovedPrimitives {
  private readonly positions: Float32Array;
  private users: VertexUsers | null = null;
  /** The positions as of the last refit. It is kept only for a caller of `follow` who needs it. */
  private snapshot: Float32Array | null = null;
  private wantsSnapshot = false;

  /** @param isCopy Whether the primitives' positions are a copy of the attribute's. */
  constructor(
    private readonly reader: GeometryReader,
    private readonly primitives: MeshPrimitives<3>,
    private readonly isCopy: boolean,
  ) {
    this.positions = primitives.positions as Float32Array;
  }

  /** The primitives that have moved, or null if the whole tree should be refitted. */
  find(): number[] | null {
    const ranges = this.reader.updatedRanges;
    const vertices = (ranges && this.verticesIn(ranges)) ?? this.changedVertices();
    if (!vertices) return null;
    const { starts, ids } = (this.users ??= listUsers(this.primitives));
    const moved: number[] = [];
    for (const vertex of vertices) {
      this.readVertex(vertex);
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) moved.push(ids[at]);
    }
    return moved;
  }

  /**
   * Takes note of the leaves, given by their links, that the caller says have moved. Such a caller may also set
   * `needsUpdate` after the refit, without ranges. A snapshot then shows what has moved.
   */
  follow(leaves: number[], order: Uint32Array): void {
    const { primitives } = this;
    this.wantsSnapshot = !this.isCopy;
    if (!this.isCopy && !this.snapshot) return;
    const corners = cornerCountOf(primitives);
    for (const link of leaves) {
      for (let place = leafStart(link); place < leafStart(link) + leafSize(link); place++) {
        for (let corner = 0; corner < corners; corner++) {
          this.readVertex(vertexAt(primitives, corners * order[place] + corner));
        }
      }
    }
  }

  /** Takes note of a whole refit. */
  followAll(): void {
    this.snapshot?.set(this.positions);
  }

  private get mostVertices(): number {
    return (PARTIAL_SHARE * this.positions.length) / 3;
  }

  private verticesIn(ranges: DrawRange[]): number[] | null {
    const { position } = this.reader.object.geometry.attributes;
    const stride = 'data' in position ? position.data.stride : position.itemSize;
    const vertices: number[] = [];
    for (const { start, count } of ranges) {
      // WebGL takes a count of 0 to mean the rest of the array.
      if (!(start >= 0 && count > 0)) return null;
      const first = Math.floor(start / stride);
      const end = Math.min(Math.ceil((start + count) / stride), this.positions.length / 3);
      if (vertices.length + end - first > this.mostVertices) return null;
      for (let vertex = first; vertex < end; vertex++) vertices.push(vertex);
    }
    return vertices;
  }

  /** After it returns null, `followAll` fills in the snapshot. */
  private changedVertices(): number[] | null {
    const { snapshot, positions, mostVertices } = this;
    if (!snapshot) {
      if (this.wantsSnapshot) this.snapshot = new Float32Array(positions.length);
      return null;
    }
    const vertices: number[] = [];
    for (let at = 0; at < positions.length; at += 3) {
      const isSame =
        positions[at] === snapshot[at] &&
        positions[at + 1] === snapshot[at + 1] &&
        positions[at + 2] === snapshot[at + 2];
      if (isSame) continue;
      vertices.push(at / 3);
      if (vertices.length > mostVertices) return null;
    }
    return vertices;
  }

  /** Brings the copy or the snapshot of one vertex up to date. */
  private readVertex(vertex: number): void {
    const { positions, snapshot } = this;
    const at = 3 * vertex;
    if (snapshot) {
      snapshot[at] = positions[at];
      snapshot[at + 1] = positions[at + 1];
      snapshot[at + 2] = positions[at + 2];
    } else if (this.isCopy) {
      const { object, firstVertex } = this.reader;
      const { position } = object.geometry.attributes;
      positions[at] = position.getX(firstVertex + vertex);
      positions[at + 1] = position.getY(firstVertex + vertex);
      positions[at + 2] = position.itemSize > 2 ? position.getZ(firstVertex + vertex) : 0;
    }
  }
}

/** A counting sort of the corners by their vertices. */
function listUsers(primitives: MeshPrimitives<3>): VertexUsers {
  const corners = cornerCountOf(primitives);
  const starts = new Uint32Array(primitives.positions.length / 3 + 1);
  const ids = new Uint32Array(corners * primitives.count);
  for (let corner = 0; corner < ids.length; corner++) starts[vertexAt(primitives, corner)]++;
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  for (let corner = 0; corner < ids.length; corner++) {
    ids[--starts[vertexAt(primitives, corner)]] = Math.floor(corner / corners);
  }
  return { starts, ids };
}
