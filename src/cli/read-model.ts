import type { SceneTree } from 'boxwood-bvh';
import type { PartKind } from 'boxwood-bvh/formats';
import { fileSource, openModel, type ModelSource } from '../models/index.js';
import { checkReadable, diskFile } from './disk-file.js';
import { nodePlatform } from './node-platform.js';

/** A file's geometry in its own coordinates, with the parts that the viewer would show. */
export interface ReadModel extends Pick<ModelSource, 'format' | 'leftOut'> {
  path: string;
  tree: SceneTree;
  warnings: string[];
}

export async function readModel(path: string): Promise<ReadModel> {
  await checkReadable(path);
  const source = await fileSource(await diskFile(path), 'was not found beside it');
  const { tree } = (await openModel(source, nodePlatform)).index;
  return { path, tree, format: source.format, warnings: source.notices, leftOut: source.leftOut };
}

export function countOf({ tree }: ReadModel, kind: PartKind): number {
  const ofKind = tree.instances.filter((instance) => instance.tree.primitives.kind === kind);
  return ofKind.reduce((sum, instance) => sum + instance.tree.size, 0);
}
