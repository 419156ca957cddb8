import { readMaterials, type MeshFile, type MtlMaterial } from 'boxwood-bvh/formats';
import { SRGBColorSpace, type ColorSpace, type MeshStandardMaterial } from 'three';
import { listNames } from '../../text/list-names.js';
import type { ModelSource, SourceFile } from '../sources/model-source.js';
import { findSideFile, libraryReferences } from '../sources/side-files.js';
import { TextureNotices } from '../texture-notices.js';
import { convertMaterial, type LoadTexture } from './convert-material.js';
import { TextureCache, type ImageDecoder } from './texture-cache.js';

/** A material, and the file that its texture paths start from. */
interface Definition {
  material: MtlMaterial;
  colorSpace: ColorSpace;
  library: SourceFile;
}

/** The materials that a file's parts use, by name. It never rejects: a failure becomes a notice. */
export async function loadMaterials(
  source: ModelSource,
  file: MeshFile,
  decodeImage: ImageDecoder,
): Promise<Map<string, MeshStandardMaterial>> {
  const used = new Set(file.parts.flatMap((part) => part.materials.map(({ name }) => name)));
  const noticeCount = source.notices.length;
  const definitions = await readDefinitions(source, file, used);
  const hadAllLibraries = source.notices.length === noticeCount;

  const textureNotices = new TextureNotices(source);
  const textures = new TextureCache(decodeImage, textureNotices);
  const materials = new Map<string, MeshStandardMaterial>();
  const undefinedNames: string[] = [];
  const conversions = [...used].map(async (name) => {
    const definition = findDefinition(definitions, name);
    if (definition) {
      const { material, colorSpace, library } = definition;
      const loadTexture: LoadTexture = (map) => textures.load(library, map);
      materials.set(name, await convertMaterial(material, colorSpace, loadTexture));
    } else if (name && !/^\(?(default|null|none)\)?$/i.test(name)) {
      undefinedNames.push(name);
    }
  });
  await Promise.all(conversions);
  textureNotices.report();
  if (undefinedNames.length > 0 && hadAllLibraries) {
    source.notices.push(`No material file defines ${listNames(undefinedNames)}.`);
  }
  return materials;
}

async function readDefinitions(
  source: ModelSource,
  { materialLibraries, textures }: MeshFile,
  used: Set<string>,
): Promise<Definition[]> {
  const definitions = textures.map((path): Definition => {
    const diffuse = { path, scale: [1, 1], offset: [0, 0], clamp: false, bumpScale: 1 } as const;
    const material: MtlMaterial = { name: path, maps: { diffuse } };
    return { material, colorSpace: SRGBColorSpace, library: source.file };
  });
  for (const reference of libraryReferences(source.file.name, materialLibraries)) {
    try {
      const library = await findSideFile(source.file, reference);
      if (!library) throw new Error(`${reference[0]} ${source.notFoundReason}`);
      const { name, content } = library;
      const { materials, colorSpace, warnings } = await readMaterials(content, { name });
      for (const material of materials) definitions.push({ material, colorSpace, library });
      source.notices.push(...warnings.map((warning) => `${name}: ${warning}`));
    } catch (error) {
      const usesMaterials = [...used].some(Boolean);
      if (usesMaterials) source.notices.push(`Materials are missing: ${(error as Error).message}.`);
    }
  }
  return definitions;
}

/** The last definition with exactly this name, or else one that differs only in case or spacing. */
function findDefinition(definitions: Definition[], name: string): Definition | undefined {
  const loosely = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ');
  return (
    definitions.findLast(({ material }) => material.name === name) ??
    definitions.findLast(({ material }) => loosely(material.name) === loosely(name))
  );
}
