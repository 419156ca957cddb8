import { transfer } from 'comlink';
import { partPrimitives, readMesh, type MeshFile, type ReadOptions } from '../formats/index.js';
import {
  buildTreeData,
  treeBuffers,
  type BuildOptions,
  type MeshPrimitives,
  type TreeData,
} from '../index.js';
import { exposeService, reportProgress } from './expose-service.js';
import { transferList } from './transfer-list.js';

/** The build options that can be sent to a worker: a function cannot. */
export interface TreeSettings {
  /** @defaultValue 'sah' */
  split?: 'sah' | 'median';
  /** @defaultValue 'float32' */
  boxes?: BuildOptions['boxes'];
}

export type FileSettings = TreeSettings &
  Pick<ReadOptions, 'name' | 'format' | 'merge' | 'chordError' | 'decoder'>;

export type ReadStage = 'reading' | 'building';

/** A thrown error cannot carry transferred arrays, so such a failure is returned instead. */
type BuildResult =
  | { data: TreeData; milliseconds: number; primitives: MeshPrimitives | undefined }
  | { failure: { name: string; message: string }; primitives: MeshPrimitives };

/** A file of many small parts would otherwise send several messages for each. */
const PROGRESS_STEP = 0.01;

function throttledProgress(stage: ReadStage): (fraction: number) => void {
  let reported = -Infinity;
  return (fraction) => {
    if (fraction < Math.min(1, reported + PROGRESS_STEP)) return;
    reported = fraction;
    reportProgress(stage, fraction);
  };
}

const treeService = {
  /** @param returnArrays Whether the primitives' arrays return with the tree, or with the error. */
  build(primitives: MeshPrimitives, settings: TreeSettings, returnArrays: boolean): BuildResult {
    const returned = returnArrays ? primitives : undefined;
    const arrays = transferList([returned?.positions, returned?.indices]);
    const start = performance.now();
    try {
      const data = buildTreeData(primitives, {
        ...settings,
        onProgress: throttledProgress('building'),
      });
      const milliseconds = performance.now() - start;
      const buffers = [...treeBuffers(data), ...arrays];
      return transfer({ data, milliseconds, primitives: returned }, buffers);
    } catch (error) {
      if (!returnArrays) throw error;
      const { name, message } = error as Error;
      return transfer({ failure: { name, message }, primitives }, arrays);
    }
  },

  async read(
    content: Blob,
    { split, boxes, ...reading }: FileSettings,
  ): Promise<{ file: MeshFile; data: TreeData[]; buildMilliseconds: number }> {
    const file = await readMesh(content, { ...reading, onProgress: throttledProgress('reading') });
    const start = performance.now();
    const data = buildParts(file, { split, boxes });
    const buildMilliseconds = performance.now() - start;
    const arrays = transferList(file.parts.flatMap((part): unknown[] => Object.values(part)));
    return transfer({ file, data, buildMilliseconds }, [...data.flatMap(treeBuffers), ...arrays]);
  },
};

export type TreeService = typeof treeService;

function buildParts({ parts }: MeshFile, settings: TreeSettings): TreeData[] {
  const total = parts.reduce((sum, part) => sum + part.faces.length, 0);
  const report = throttledProgress('building');
  let done = 0;
  return parts.map((part) => {
    const onProgress = (fraction: number): void =>
      report((done + fraction * part.faces.length) / total);
    const data = buildTreeData(partPrimitives(part), { ...settings, onProgress });
    done += part.faces.length;
    return data;
  });
}

/** Call this in a worker script of your own to make it serve a {@link TreeWorker}. */
export function serveTrees(): void {
  exposeService(treeService);
}
