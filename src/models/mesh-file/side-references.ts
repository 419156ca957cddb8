// The side files that OBJ, MTL and PLY files name, found without reading their geometry.

import { readMaterials } from 'boxwood-bvh/formats';
import { ByteSource } from '../../formats/input/byte-source.js';
import { scanLines } from '../../formats/input/scan-lines.js';
import { libraryPaths } from '../../formats/obj/read-obj.js';
import { readPlyHeader } from '../../formats/ply/ply-header.js';
import type { SourceFile } from '../sources/model-source.js';
import { libraryReferences, type SideReference } from '../sources/side-files.js';

export async function mtlReferences({ name, content }: SourceFile): Promise<SideReference[]> {
  const { materials } = await readMaterials(content, { name });
  return materials.flatMap(({ maps }) => Object.values(maps).map(({ path }) => [path]));
}

export async function plyReferences({ name, content }: SourceFile): Promise<SideReference[]> {
  const { textures } = await readPlyHeader(new ByteSource(content, { name }));
  return textures.map((path) => [path]);
}

export async function objReferences({ name, content }: SourceFile): Promise<SideReference[]> {
  const libraries = new Set<string>();
  await scanLines(new ByteSource(content, { name }), (scanner) => {
    if (scanner.accept('mtllib'))
      for (const path of libraryPaths(scanner.name())) libraries.add(path);
  });
  return libraryReferences(name, [...libraries]);
}
