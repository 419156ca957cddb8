// The side files that OBJ, MTL and PLY files name, found without reading their geometry.

import { readMaterials, readMesh } from 'boxwood-bvh/formats';
import { ByteSource } from '../../formats/input/byte-source.js';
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

/**
 * Gives the reader only the `mtllib` lines and one vertex, which is quick however large the file.
 */
export async function objReferences({ name, content }: SourceFile): Promise<SideReference[]> {
  const lines = ['v 0 0 0'];
  const keep = (text: string): unknown => lines.push(...(text.match(/^[ \t]*mtllib\s.*/gim) ?? []));
  let unfinished = '';
  for await (const chunk of content.stream().pipeThrough(new TextDecoderStream())) {
    const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1;
    if (end > 0) keep(unfinished + chunk.slice(0, end));
    unfinished = (end > 0 ? '' : unfinished) + chunk.slice(end);
  }
  keep(unfinished);
  const file = await readMesh(new Blob([lines.join('\n')]), { name, format: 'obj' });
  return libraryReferences(name, file.materialLibraries);
}
