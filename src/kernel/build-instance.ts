import type { Vec3 } from '../geometry/vector.js';
import { align, instantiateKernel, reserve } from './instance.js';
import { NODE_BYTES, NODE_WORDS, RECORD_BYTES } from './node-format.js';

/** A mesh as the kernel takes it: with `origin` subtracted, and rounded to float32. */
export interface KernelMesh {
  positions: ArrayLike<number>;
  indices: ArrayLike<number> | undefined;
  dimensions: number;
  cornerCount: number;
  count: number;
  origin: Vec3;
  /** Called if any index or coordinate is invalid. It throws unless the bad vertex is unused. */
  check(): void;
}

export interface BuiltNodes {
  /** Boxes and links, as integers so that no bit changes. */
  links: Uint32Array;
  /** Each primitive's position in the input, in leaf order. */
  order: Uint32Array;
}

/** Views of the build instance's memory, which are valid until its next job. */
export interface PackedTree {
  /** The nodes, with boxes that fit the rounded mesh. */
  links: Uint32Array;
  leaves: Uint32Array;
}

/** The kernel loads four words at a time. */
const OVERRUN_BYTES = 16;

const leafBytesOf = ({ count, cornerCount }: KernelMesh): number =>
  count * (4 + 12 * cornerCount) + OVERRUN_BYTES;

/** Held weakly, so that consecutive builds share one memory and an idle program releases it. */
let idle: WeakRef<BuildInstance> | undefined;

/** A kernel instance for building trees. It is separate because WebAssembly memory never shrinks. */
export class BuildInstance {
  private onPlaced: ((count: number) => void) | undefined;
  private readonly kernel = instantiateKernel({
    reportProgress: (count) => this.onPlaced?.(count),
  });

  static get(): BuildInstance {
    const instance = idle?.deref();
    if (instance && !instance.onPlaced) return instance;
    // An instance that is still building is busy: a progress callback has started another build.
    const made = new BuildInstance();
    idle = new WeakRef(made);
    return made;
  }

  /** Builds by the surface-area heuristic. The boxes fit the rounded mesh. */
  build(mesh: KernelMesh, onPlaced: (count: number) => void): BuiltNodes {
    const { count } = mesh;
    // A node with an inner child has four children, so there is at most one node per three primitives.
    const [records, nodes] = this.stage(mesh, count * RECORD_BYTES, (count / 3 + 1) * NODE_BYTES);
    this.onPlaced = onPlaced;
    const nodeCount = this.kernel.buildNodes(records, count, nodes);
    this.onPlaced = undefined;
    return {
      links: this.words(nodes, nodeCount * NODE_WORDS).slice(),
      order: this.words(records, count).slice(),
    };
  }

  pack(mesh: KernelMesh, { links, order }: BuiltNodes): PackedTree {
    const leafBytes = leafBytesOf(mesh);
    const [nodes, ids, leaves] = this.stage(mesh, links.byteLength, order.byteLength, leafBytes);
    this.words(nodes, links.length).set(links);
    this.words(ids, order.length).set(order);
    this.kernel.packLeaves(nodes, ids, leaves);
    return { links: this.words(nodes, links.length), leaves: this.words(leaves, leafBytes / 4) };
  }

  /** Copies the mesh in, and returns the addresses of further blocks of the given sizes. */
  private stage(mesh: KernelMesh, ...sizes: number[]): number[] {
    const { kernel } = this;
    const { positions, indices, dimensions, cornerCount } = mesh;
    const vertexCount = positions.length / dimensions;
    const indexCount = indices?.length ?? 0;
    let end = kernel.heapStart();
    const [verticesAt, indicesAt, ...blocks] = [12 * vertexCount, 4 * indexCount, ...sizes].map(
      (bytes) => {
        const start = align(end);
        end = start + bytes + OVERRUN_BYTES;
        return start;
      },
    );
    if (!reserve(kernel, end)) {
      throw new RangeError(`There is not enough memory for a tree of ${mesh.count} primitives`);
    }

    const vertices = new Float32Array(kernel.memory.buffer, verticesAt, 3 * vertexCount + 4);
    writeVertices(mesh, vertices.fill(0, -4));
    this.words(indicesAt, indexCount + 4)
      .fill(0, -4)
      .set(indices ?? []);
    if (
      !kernel.stageMesh(verticesAt, vertexCount, indices ? indicesAt : 0, indexCount, cornerCount)
    ) {
      mesh.check();
    }
    return blocks;
  }

  private words(address: number, length: number): Uint32Array {
    return new Uint32Array(this.kernel.memory.buffer, address, length);
  }
}

function writeVertices({ positions, dimensions, origin }: KernelMesh, target: Float32Array): void {
  if (dimensions === 3 && origin.every((value) => value === 0)) return target.set(positions);
  for (let from = 0, to = 0; from < positions.length; from += dimensions, to += 3) {
    target[to] = positions[from] - origin[0];
    target[to + 1] = positions[from + 1] - origin[1];
    target[to + 2] = dimensions === 3 ? positions[from + 2] - origin[2] : 0;
  }
}
