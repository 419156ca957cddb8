import type { Vec3 } from '../../index.js';
import { FileError } from '../file-error.js';
import { ByteSource, type FileContent, type SourceOptions } from '../input/byte-source.js';
import { diagnoseContent } from '../input/diagnose-content.js';
import { LineWarnings } from '../input/line-warnings.js';
import { scanLines } from '../input/scan-lines.js';
import type { TextScanner } from '../input/text-scanner.js';
import { parseTextureMap, type TextureMap } from './texture-map.js';

const COLORS = { kd: 'diffuse', ks: 'specular', ke: 'emissive', tf: 'filter' } as const;

const SCALARS = {
  ns: 'shininess',
  ni: 'refractiveIndex',
  d: 'dissolve',
  tr: 'transparency',
  illum: 'illumination',
  pr: 'roughness',
  pm: 'metalness',
  ps: 'sheen',
  pc: 'clearcoat',
  pcr: 'clearcoatRoughness',
} as const;

const MAPS = {
  map_kd: 'diffuse',
  map_ke: 'emissive',
  map_d: 'alpha',
  map_pr: 'roughness',
  map_pm: 'metalness',
  map_bump: 'bump',
  bump: 'bump',
  norm: 'normal',
  map_kn: 'normal',
} as const;

type ValueOf<Table> = Table[keyof Table];

/** A material as an MTL file states it. What the file does not state is absent. */
export interface MtlMaterial
  extends
    Partial<Record<ValueOf<typeof COLORS>, Vec3>>,
    Partial<Record<ValueOf<typeof SCALARS>, number>> {
  name: string;
  maps: Partial<Record<ValueOf<typeof MAPS>, TextureMap>>;
}

export interface MaterialLibrary {
  materials: MtlMaterial[];
  /** What the colours are in. MTL does not say: Blender writes linear ones, and others sRGB. */
  colorSpace: 'srgb' | 'srgb-linear';
  /** Lines that could not be read. One such line does not cost the other materials. */
  warnings: string[];
}

/** Blender names itself in the comment that opens each of its files. */
const BLENDER_COMMENT = /^\s*#\s*Blender\b/im;
const COMMENT_BYTES = 256;

/** Reads an MTL file. */
export async function readMaterials(
  content: FileContent,
  options: SourceOptions,
): Promise<MaterialLibrary> {
  const materials: MtlMaterial[] = [];
  const faults = new LineWarnings();
  const source = new ByteSource(content, options);
  const head = new TextDecoder().decode(await source.read(0, COMMENT_BYTES));
  await scanLines(source, (scanner) => {
    const keyword = scanner.word().toLowerCase();
    if (keyword === 'newmtl') materials.push({ name: scanner.name(), maps: {} });
    else if (materials.length > 0) {
      try {
        readProperty(scanner, keyword, materials[materials.length - 1]);
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        faults.add(`${keyword} was ignored, as it needs numbers with decimal points`, scanner.line);
      }
    }
  });
  const reason = materials.length === 0 && (await diagnoseContent(content));
  if (reason) throw new FileError(source.name, reason);
  const colorSpace = BLENDER_COMMENT.test(head) ? 'srgb-linear' : 'srgb';
  return { materials, colorSpace, warnings: faults.messages() };
}

function readProperty(scanner: TextScanner, keyword: string, material: MtlMaterial): void {
  if (isKeyOf(COLORS, keyword)) {
    const red = finiteNumber(scanner);
    material[COLORS[keyword]] = scanner.hasWord()
      ? [red, finiteNumber(scanner), finiteNumber(scanner)]
      : [red, red, red];
  } else if (isKeyOf(SCALARS, keyword)) {
    material[SCALARS[keyword]] = finiteNumber(scanner);
  } else if (isKeyOf(MAPS, keyword)) {
    const map = parseTextureMap(scanner.name());
    if (map.path) material.maps[MAPS[keyword]] = map;
  }
}

function finiteNumber(scanner: TextScanner): number {
  const value = scanner.number();
  if (!Number.isFinite(value)) throw scanner.error('a number is not finite');
  return value;
}

function isKeyOf<Table extends object>(table: Table, key: PropertyKey): key is keyof Table {
  return Object.hasOwn(table, key);
}
