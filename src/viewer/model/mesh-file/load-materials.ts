import { readMaterials, type MeshFile, type MtlMaterial } from 'boxwood-bvh/formats';
import type { MeshStandardMaterial } from 'three';
import { listNames } from '../list-names.js';
import type { ModelSource, SourceFile } from '../sources/model-source.js';
import { convertMaterial } from './convert-material.js';
import { TextureStore } from './texture-store.js';

/** A material, and the file that its texture paths start from. */
interface Definition {
  material: MtlMaterial;
  library: SourceFile;
}

/** The materials that a file's parts use, by name. What cannot be had becomes a notice. */
export async function loadMaterials(
  source: ModelSource,
  file: MeshFile,
): Promise<Map<string, MeshStandardMaterial>> {
  const used = new Set(file.parts.flatMap((part) => part.materials.map(({ name }) => name)));
  const noticeCount = source.notices.length;
  const definitions = await readDefinitions(source, file, used);
  const hadAllLibraries = source.notices.length === noticeCount;

  const textures = new TextureStore(source);
  const materials = new Map<string, MeshStandardMaterial>();
  const undefinedNames: string[] = [];
  const conversions = [...used].map(async (name) => {
    const definition = findDefinition(definitions, name);
    if (definition) {
      const { material, library } = definition;
      materials.set(name, await convertMaterial(material, (map) => textures.load(library, map)));
    } else if (name && !/^\(?(default|null|none)\)?$/i.test(name)) {
      undefinedNames.push(name);
    }
  });
  await Promise.all(conversions);
  textures.reportFailures();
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
    return { material: { name: path, maps: { diffuse } }, library: source.file };
  });
  for (const reference of materialLibraries) {
    try {
      const library = await findLibrary(source.file, reference, materialLibraries.length === 1);
      if (!library) throw new Error(`${reference} ${source.absence}`);
      const { materials, warnings } = await readMaterials(library.content, { name: library.name });
      for (const material of materials) definitions.push({ material, library });
      source.notices.push(...warnings.map((warning) => `${library.name}: ${warning}`));
    } catch (error) {
      const matters = [...used].some(Boolean);
      if (matters) source.notices.push(`Materials are missing: ${(error as Error).message}.`);
    }
  }
  return definitions;
}

/** People rename model.obj and model.mtl together, and leave the old name inside the OBJ. */
async function findLibrary(
  model: SourceFile,
  reference: string,
  isOnlyOne: boolean,
): Promise<SourceFile | undefined> {
  const sibling = model.name.replace(/(\.obj)?$/i, '.mtl');
  const named = await model.sideFile(reference);
  return named ?? (isOnlyOne && sibling !== reference ? model.sideFile(sibling) : undefined);
}

/** The last with that very name; or one that differs only in letter case or spacing. */
function findDefinition(definitions: Definition[], name: string): Definition | undefined {
  const loosely = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ');
  return (
    definitions.findLast(({ material }) => material.name === name) ??
    definitions.findLast(({ material }) => loosely(material.name) === loosely(name))
  );
}
