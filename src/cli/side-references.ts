import { readMaterials, readMesh } from 'boxwood-bvh/formats';
import { readJsonText, type GltfJson } from '../viewer/model/gltf/gltf-json.js';
import { extensionOf, unescapeUri } from '../viewer/model/sources/file-names.js';
import { formatOf } from '../viewer/model/sources/model-format.js';
import type { SourceFile } from '../viewer/model/sources/model-source.js';

const PLY_HEADER_BYTES = 2 ** 20;

/** The paths that a model or an MTL names. Its geometry is not read. */
export async function sideReferences({ name, content }: SourceFile): Promise<string[]> {
  switch (extensionOf(name) === 'mtl' ? 'mtl' : await formatOf(name, content)) {
    case 'gltf':
      return gltfUris(content);
    case 'obj':
      return objLibraries(name, content);
    case 'mtl': {
      const { materials } = await readMaterials(content, { name });
      return materials.flatMap(({ maps }) => Object.values(maps).map(({ path }) => path));
    }
    case 'ply': {
      const [header] = (await content.slice(0, PLY_HEADER_BYTES).text()).split(/end_header/i);
      return [...header.matchAll(/^\s*comment\s+texturefile(.+)/gim)].map(([, at]) => at.trim());
    }
    default:
      return [];
  }
}

async function gltfUris(content: Blob): Promise<string[]> {
  const { buffers = [], images = [] } = JSON.parse(await readJsonText(content)) as GltfJson;
  return [...buffers, ...images].flatMap(({ uri }) =>
    uri === undefined || /^data:/i.test(uri) ? [] : [unescapeUri(uri), uri],
  );
}

/** Hands the reader only the `mtllib` lines and one vertex, which is quick however large the file. */
async function objLibraries(name: string, content: Blob): Promise<string[]> {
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
  return file.materialLibraries;
}
