import { AabbTree, SceneTree } from 'boxwood-bvh';
import {
  FileError,
  partPrimitives,
  readMesh,
  type MeshFormat,
  type PartKind,
} from 'boxwood-bvh/formats';
import { fileSource } from '../viewer/model/sources/local-source.js';
import { noteWarnings, type ModelSource } from '../viewer/model/sources/model-source.js';
import { checkReadable, diskFile } from './disk-file.js';

/** A file's geometry in its own coordinates, with the parts that the viewer would show. */
export interface ReadModel extends Pick<ModelSource, 'format' | 'leftOut'> {
  path: string;
  tree: SceneTree;
  warnings: string[];
}

export async function readModel(path: string): Promise<ReadModel> {
  await checkReadable(path);
  const source = await fileSource(await diskFile(path), 'was not found beside it');
  const tree =
    source.format === 'gltf'
      ? await (await import('./read-gltf-tree.js')).readGltfTree(source)
      : await readMeshTree(source, source.format);
  if (tree.size === 0) throw new FileError(source.file.name, 'no geometry found');
  return { path, tree, format: source.format, warnings: source.notices, leftOut: source.leftOut };
}

export function countOf({ tree }: ReadModel, kind: PartKind): number {
  const ofKind = tree.instances.filter((instance) => instance.tree.primitives.kind === kind);
  return ofKind.reduce((sum, instance) => sum + instance.tree.size, 0);
}

async function readMeshTree(source: ModelSource, format: MeshFormat): Promise<SceneTree> {
  const file = await readMesh(source.file.content, { name: source.file.name, format });
  noteWarnings(source, file);
  return new SceneTree(
    file.parts.map((part) => ({
      tree: AabbTree.build(partPrimitives(part)),
      matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...part.origin, 1],
    })),
  );
}
