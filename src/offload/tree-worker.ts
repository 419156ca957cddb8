import { transfer } from 'comlink';
import { partPrimitives, type MeshFile, type PartPositions } from '../formats/index.js';
import { AabbTree, type Dimensions, type MeshPrimitives } from '../index.js';
import { copyPrimitives } from './copy-primitives.js';
import { startEmbeddedWorker } from './embedded-worker.js';
import type { WorkerFactory } from './running-worker.js';
import { sendableBlob } from './sendable-blob.js';
import { transferList } from './transfer-list.js';
import type { FileSettings, ReadStage, TreeService, TreeSettings } from './tree-service.js';
import { IDLE_MILLISECONDS, WorkerConnection } from './worker-connection.js';

export interface TreeWorkerOptions {
  /**
   * Makes a worker whose script calls `serveTrees()`. It is called again after a cancellation, a
   * crash or an idle spell.
   * @defaultValue A worker that is embedded in this package.
   */
  createWorker?: WorkerFactory;
}

export interface WorkerBuildOptions extends TreeSettings {
  /**
   * Moves the arrays to the worker instead of copying them. Yours are detached, and
   * `tree.primitives` has them again afterwards. If the input is refused, `error.primitives` has
   * them. They are lost only if the worker ends during the build, as it does on a cancellation.
   * @defaultValue false
   */
  transfer?: boolean;
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
  /** Receives the time that the build took in the worker, without any waiting or copying. */
  onTimed?: (milliseconds: number) => void;
}

export interface WorkerReadOptions extends FileSettings {
  signal?: AbortSignal;
  /** `fraction` runs from 0 to 1 within each stage. */
  onProgress?: (stage: ReadStage, fraction: number) => void;
}

export interface ReadResult<Positions extends PartPositions = PartPositions> {
  file: MeshFile<Positions>;
  /** One for each of `file.parts`. */
  trees: AabbTree[];
  buildMilliseconds: number;
}

const createEmbeddedWorker: WorkerFactory = async () => {
  const { default: script } = await import('../../workers/trees.ts?embedded');
  return startEmbeddedWorker(script, 'boxwood');
};

/**
 * Builds trees and reads files off the main thread. The worker starts with the first call, and
 * calls run in order.
 *
 * @example
 * const worker = new TreeWorker();
 * const tree = await worker.build(triangles({ positions, indices }), { signal });
 */
export class TreeWorker {
  private readonly connection: WorkerConnection<TreeService>;

  constructor({ createWorker = createEmbeddedWorker }: TreeWorkerOptions = {}) {
    this.connection = new WorkerConnection(createWorker, IDLE_MILLISECONDS);
  }

  /** Builds the same tree as `AabbTree.build`. Leave the arrays unchanged until it settles. */
  async build<D extends Dimensions>(
    primitives: MeshPrimitives<D>,
    options: WorkerBuildOptions = {},
  ): Promise<AabbTree<D>> {
    const { split, boxes, signal, onProgress, transfer: isMoved = false } = options;
    if (typeof split === 'function') throw new TypeError('A custom split cannot run in a worker');
    const built = await this.connection.call(
      async (remote) => {
        const sent = isMoved ? { ...primitives } : copyPrimitives(primitives);
        const buffers = transferList([sent.positions, sent.indices]);
        return remote.build(transfer(sent, buffers), { split, boxes }, isMoved);
      },
      { signal, onProgress: (_, fraction) => onProgress?.(fraction) },
    );
    if ('failure' in built) {
      const { name, message } = built.failure;
      throw Object.assign(new Error(message), { name, primitives: built.primitives });
    }
    options.onTimed?.(built.milliseconds);
    return AabbTree.fromData((built.primitives as MeshPrimitives<D>) ?? primitives, built.data);
  }

  /** Reads a file as `readMesh` does, and builds a tree for each of its parts. */
  read(
    content: Blob,
    options: WorkerReadOptions & { merge?: false },
  ): Promise<ReadResult<Float32Array>>;
  read(content: Blob, options: WorkerReadOptions): Promise<ReadResult>;
  async read(content: Blob, options: WorkerReadOptions): Promise<ReadResult> {
    const { name, format, merge, chordError, decoder, split, boxes, signal, onProgress } = options;
    const settings = { name, format, merge, chordError, decoder, split, boxes };
    const { file, data, buildMilliseconds } = await this.connection.call(
      async (remote) => remote.read(await sendableBlob(content, signal), settings),
      { signal, onProgress: (stage, fraction) => onProgress?.(stage as ReadStage, fraction) },
    );
    const trees = file.parts.map((part, at) => AabbTree.fromData(partPrimitives(part), data[at]));
    return { file, trees, buildMilliseconds };
  }

  /** Terminates the worker and rejects the calls that are pending. Trees stay usable. */
  dispose(): void {
    this.connection.dispose();
  }
}
