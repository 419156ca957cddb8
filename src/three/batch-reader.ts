import { Vector3, type BatchedMesh } from 'three';
import { triangles, type MeshPrimitives } from '../index.js';
import { batchRange, type BatchRange } from './batch-layout.js';
import { GeometryWatch, type Change, type GeometryReader } from './geometry-reader.js';

/** One geometry of a `BatchedMesh`, copied out so that its tree costs no more than its own size. */
export class BatchReader implements GeometryReader {
  readonly isPosed = false;
  readonly updatedRanges = null;
  private readonly watch = new GeometryWatch();
  private lastRead: MeshPrimitives<3> | undefined;

  constructor(
    readonly object: BatchedMesh,
    private readonly geometryId: number,
  ) {}

  get start(): number {
    return this.range().start;
  }

  get firstVertex(): number {
    return this.range().vertexStart;
  }

  read(): MeshPrimitives<3> {
    return (this.lastRead = this.copyOut());
  }

  /** Compares the contents, because most writes to a batch's buffers are for another geometry. */
  poll(): Change {
    if (this.watch.poll(this.object.geometry) === 'none') return 'none';
    if (!this.lastRead) return 'reshaped';
    const { positions, indices } = this.copyOut();
    const isSame =
      areEqual(positions, this.lastRead.positions) && areEqual(indices, this.lastRead.indices);
    return isSame ? 'none' : 'reshaped';
  }

  /** Only one tree uses this reader, and the caller refits it, so there is nothing to notify. */
  markEdited(): void {}

  private range(): BatchRange {
    return batchRange(this.object, this.geometryId);
  }

  private copyOut(): MeshPrimitives<3> {
    const { attributes, index } = this.object.geometry;
    const { start, count, vertexStart, vertexCount } = this.range();
    const corners = count - (count % 3);
    const positions = new Float32Array(3 * (index ? vertexCount : corners));
    const vertex = new Vector3();
    for (let at = 0; 3 * at < positions.length; at++) {
      vertex.fromBufferAttribute(attributes.position, vertexStart + at).toArray(positions, 3 * at);
    }
    const indices = index && new Uint32Array(index.array.subarray(start, start + corners));
    return triangles({ positions, indices: indices?.map((place) => place - vertexStart) });
  }
}

function areEqual(first: ArrayLike<number> = [], second: ArrayLike<number> = []): boolean {
  for (let at = 0; at < first.length; at++) {
    if (first[at] !== second[at]) return false;
  }
  return first.length === second.length;
}
