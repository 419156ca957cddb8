import { FileError } from '../file-error.js';
import { ByteSource } from '../input/byte-source.js';
import { zipEntries } from '../input/zip-entries.js';
import { PolygonSoup } from '../mesh/polygon-soup.js';
import { ModelPart } from './model-part.js';
import { parseXml, type XmlElement } from './parse-xml.js';
import { placeBuild } from './place-build.js';
import { SETTINGS_PATHS, SlicerSettings } from './slicer-settings.js';

const RELATIONSHIPS_PATH = '_rels/.rels';
const USUAL_ROOT_PATH = '3D/3dmodel.model';

/** Paths in a package ignore letter case. Writers differ in whether they escape them. */
function keyOf(path: string): string {
  const unescaped = path.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(
      Uint8Array.from(escapes.slice(1).split('%'), (hex) => parseInt(hex, 16)),
    ),
  );
  return unescaped
    .replaceAll('\\', '/')
    .replace(/^\.?\/+/, '')
    .toLowerCase();
}

/** Reads a 3MF package. Each placed mesh becomes a part, in the coordinates of the build. */
export async function read3mf(source: ByteSource): Promise<PolygonSoup> {
  const { name, options } = source;
  const entries = await zipEntries(name, source.blob(), options.signal);
  const byPath = new Map(entries.map((entry) => [keyOf(entry.path.slice(name.length + 1)), entry]));
  const totalBytes = entries.reduce((sum, { size }) => sum + size, 0);
  let doneBytes = 0;
  const has = (path: string): boolean => byPath.has(keyOf(path));
  const parse = async (path: string, onElement: (element: XmlElement) => void): Promise<void> => {
    const entry = byPath.get(keyOf(path));
    if (!entry) throw new FileError(name, `the package has no ${path}`);
    const onProgress = (fraction: number): void =>
      options.onProgress?.((doneBytes + fraction * entry.size) / totalBytes);
    const inner = { name: entry.path, signal: options.signal, onProgress };
    await parseXml(new ByteSource(await entry.open(), inner), onElement);
    doneBytes += entry.size;
  };

  let rootPath = USUAL_ROOT_PATH;
  if (has(RELATIONSHIPS_PATH)) {
    await parse(RELATIONSHIPS_PATH, (element) => {
      if (element.text('Type')?.endsWith('/3dmodel')) rootPath = element.text('Target') ?? rootPath;
    });
  }

  const soup = new PolygonSoup(name);
  const parts = new Map<string, ModelPart>();
  const paths = [rootPath];
  for (const path of paths) {
    if (parts.has(keyOf(path))) continue;
    const part = new ModelPart(soup);
    parts.set(keyOf(path), part);
    await parse(path, (element) => part.read(element));
    const components = [...part.objects.values()].flatMap((object) => object.components);
    for (const used of [...part.build, ...components]) if (used.path) paths.push(used.path);
  }

  const settings = new SlicerSettings();
  for (const path of SETTINGS_PATHS.filter(has)) {
    await parse(path, (element) => settings.read(element)).catch((error: unknown) => {
      if (!(error instanceof FileError)) throw error;
      soup.warnings.push(`The slicer's settings were not all read: ${error.message}.`);
    });
  }
  placeBuild(soup, parts.get(keyOf(rootPath))!, (path) => parts.get(keyOf(path))!, settings);
  return soup.finish();
}
