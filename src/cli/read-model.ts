import type { SceneTree } from 'boxwood-bvh';
import { fileSource, openModel, type Model } from '../models/index.js';
import { checkReadable, diskFile } from './disk-file.js';
import { nodePlatform } from './node-platform.js';
import type { ShowProgress } from './progress-line.js';

/** A model, with the path that the user gave for it. */
export type ReadModel = Model & { path: string; tree: SceneTree };

export async function readModel(path: string, show?: ShowProgress): Promise<ReadModel> {
  await checkReadable(path);
  const source = await fileSource(await diskFile(path), 'was not found beside it');
  const onProgress: ShowProgress = (stage, fraction) =>
    show?.(`${source.file.name}: ${stage}`, fraction);
  const model = await openModel(source, nodePlatform, { onProgress });
  return { ...model, path, tree: model.index.tree };
}
