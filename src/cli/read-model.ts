import { AabbTree, SceneTree } from 'boxwood-bvh';
import {
  FileError,
  partPrimitives,
  readMesh,
  type MeshFormat,
  type PartKind,
} from 'boxwood-bvh/formats';
import { fileSource } from '../viewer/model/sources/local-source.js';
import type { ModelSource } from '../viewer/model/sources/model-source.js';
import { checkReadable, diskFile } from './disk-file.js';

/** A file's geometry in its own coordinates, with the parts that the viewer would show. */
export interface ReadModel {
  path: string;
  tree: SceneTree;
  warnings: string[];
  /** How many of the warnings tell of data that was not read. */
  leftOut: number;
}

export async function readModel(path: string): Promise<ReadModel> {
  await checkReadable(path);
  const source = await fileSource(await diskFile(path), 'was not found beside it');
  // So far, notices can only tell of what a zip holds beside the model.
  const unopened = source.notices.length;
  const tree =
    source.format === 'gltf'
      ? await (await import('./read-gltf-tree.js')).readGltfTree(source)
      : await readMeshTree(source, source.format);
  if (tree.size === 0) throw new FileError(source.file.name, 'no geometry found');
  const losses = source.notices
    .slice(unopened)
    .filter((notice) => notice.replace(source.file.name, '').includes('left out'));
  return { path, tree, warnings: source.notices, leftOut: unopened + losses.length };
}

export function countOf({ tree }: ReadModel, kind: PartKind): number {
  const ofKind = tree.instances.filter((instance) => instance.tree.primitives.kind === kind);
  return ofKind.reduce((sum, instance) => sum + instance.tree.size, 0);
}

async function readMeshTree(
  { file, notices }: ModelSource,
  format: MeshFormat,
): Promise<SceneTree> {
  const { parts, warnings } = await readMesh(file.content, { name: file.name, format });
  notices.push(...warnings.map((warning) => `${file.name}: ${warning}`));
  return new SceneTree(
    parts.map((part) => ({
      tree: AabbTree.build(partPrimitives(part)),
      matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...part.origin, 1],
    })),
  );
}
