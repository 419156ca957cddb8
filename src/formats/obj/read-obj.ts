import { excerpt, FileError } from '../file-error.js';
import { SLASH } from '../input/ascii.js';
import type { ByteSource } from '../input/byte-source.js';
import { scanLines } from '../input/scan-lines.js';
import type { TextScanner } from '../input/text-scanner.js';
import { CORNERS_OF, type PartKind } from '../mesh-file.js';
import type { Attribute } from '../mesh/attribute.js';
import { PolygonSoup } from '../mesh/polygon-soup.js';

const TEXT_HINT = 'OBJ must be ASCII or UTF-8 text';
const FREE_FORM_WARNING = 'free-form curves and surfaces are left out; export polygons';
const FREE_FORM = new Set(['curv', 'curv2', 'surf']);
/** Statements that add nothing to what is drawn. */
const IGNORED_STATEMENTS = new Set(
  `vp cstype deg bmat step parm trim hole scrv sp end con mg bevel c_interp d_interp lod
   maplib usemap shadow_obj trace_obj ctech stech vc vw`.split(/\s+/),
);

export async function readObj(source: ByteSource): Promise<PolygonSoup> {
  const reader = new ObjReader(source.name);
  await scanLines(source, (scanner) => reader.readLine(scanner));
  return reader.finish();
}

/** The highest index that was used before its vertex or value had been listed, and where. */
interface ForwardReference {
  index: number;
  line: number;
}

class ObjReader {
  private readonly soup: PolygonSoup;
  private readonly forwardVertex: ForwardReference = { index: 0, line: 0 };
  private readonly forwardUv: ForwardReference = { index: 0, line: 0 };
  private readonly forwardNormal: ForwardReference = { index: 0, line: 0 };
  private object = '';

  constructor(file: string) {
    this.soup = new PolygonSoup(file);
  }

  readLine(scanner: TextScanner): void {
    // The statements that make up nearly all of a file are told apart without making a string.
    if (scanner.accept('v')) this.readVertex(scanner);
    else if (scanner.accept('f')) this.readElement(scanner, 'triangles');
    else if (scanner.accept('vn')) this.readNormal(scanner);
    else if (scanner.accept('vt')) this.readUv(scanner);
    else this.readStatement(scanner, scanner.word().trim().toLowerCase());
  }

  finish(): PolygonSoup {
    const { soup, forwardVertex } = this;
    if (forwardVertex.index > soup.vertexCount) {
      const reason = `vertex ${forwardVertex.index} of ${soup.vertexCount} does not exist`;
      throw new FileError(soup.file, reason, { line: forwardVertex.line });
    }
    if (soup.vertexCount === 0) throw new FileError(soup.file, `no geometry found; ${TEXT_HINT}`);
    if (this.forwardUv.index > soup.uvs.count) {
      soup.warnAt(this.forwardUv.line, 'texture coordinates that do not exist were ignored');
    }
    if (this.forwardNormal.index > soup.normals.count) {
      soup.warnAt(this.forwardNormal.line, 'normals that do not exist were ignored');
    }
    if (soup.runs.length === 0) soup.normals.isPerVertex = soup.normals.count === soup.vertexCount;
    return soup.finish();
  }

  private readStatement(scanner: TextScanner, keyword: string): void {
    const { soup } = this;
    switch (keyword) {
      case 'v':
        return this.readVertex(scanner);
      case 'f':
      case 'fo':
        return this.readElement(scanner, 'triangles');
      case 'l':
        return this.readElement(scanner, 'segments');
      case 'p':
        return this.readElement(scanner, 'points');
      case 'o':
        this.object = scanner.name();
        return soup.setStyle('part', this.object);
      case 'g': {
        const names = new Set([this.object, scanner.name()]);
        return soup.setStyle('part', [...names].filter(Boolean).join(' / '));
      }
      case 's': {
        const group = scanner.word().toLowerCase();
        return soup.setStyle('smoothingGroup', group === 'on' ? 1 : Number(group) || 0);
      }
      case 'usemtl':
        return soup.setStyle('material', scanner.name());
      case 'mtllib':
        return libraryPaths(scanner.name()).forEach((path) => soup.materialLibraries.add(path));
      default:
        return this.skipStatement(scanner, keyword);
    }
  }

  private skipStatement(scanner: TextScanner, keyword: string): void {
    // Skipping a garbled vertex would shift every later index, and so spoil the whole mesh.
    if (/^[vf][^a-z]|^[^a-z#]+[vf]$/.test(keyword)) {
      const reason = `${excerpt(keyword)} is not a statement; ${TEXT_HINT}, with spaces between values`;
      throw scanner.error(reason);
    }
    if (FREE_FORM.has(keyword)) {
      this.soup.warnAt(scanner.line, FREE_FORM_WARNING, 'unsupported');
    } else if (!IGNORED_STATEMENTS.has(keyword) && /[^\0#]/.test(keyword[0] ?? '#')) {
      this.soup.warnAt(scanner.line, 'an unknown statement was skipped');
    }
    while (!keyword.startsWith('#') && scanner.hasWord()) scanner.skipWord();
  }

  /** After x, y and z comes nothing, a weight that only curves use, or a colour. */
  private readVertex(scanner: TextScanner): void {
    const { soup } = this;
    soup.addVertex(scanner.number(), scanner.number(), scanner.number());
    if (!scanner.hasWord()) return;
    const red = scanner.number();
    if (!scanner.hasWord()) return;
    const green = scanner.number();
    if (!scanner.hasWord()) return;

    const { values } = soup.colors;
    while (values.length < soup.positions.length - 3) values.push(NaN);
    values.push(red);
    values.push(green);
    values.push(scanner.number());
    soup.colors.isPerVertex = true;
  }

  private readNormal(scanner: TextScanner): void {
    for (let axis = 0; axis < 3; axis++) this.soup.normals.values.push(scanner.number());
  }

  private readUv(scanner: TextScanner): void {
    const { values } = this.soup.uvs;
    values.push(scanner.number());
    values.push(scanner.hasWord() ? scanner.number() : 0);
  }

  private readElement(scanner: TextScanner, kind: PartKind): void {
    const { soup } = this;
    const start = soup.corners.length;
    if (!soup.uvs.isUsed && !soup.normals.isUsed)
      scanner.readSimpleIndices(soup.vertexCount, soup.corners);
    while (scanner.hasWord()) this.readCorner(scanner);
    soup.endElement(kind);
    const count = soup.corners.length - start;
    if (count < 3 && count < CORNERS_OF[kind]) {
      const fault = 'a face or line with too few corners was left out';
      soup.warnAt(scanner.line, fault, 'tooFewCorners');
    }
  }

  /** One of v, v/vt, v//vn and v/vt/vn. */
  private readCorner(scanner: TextScanner): void {
    const { soup } = this;
    const index = scanner.integer();
    if (scanner.acceptByte(SLASH)) {
      this.readValueIndex(scanner, soup.uvs, this.forwardUv);
      if (scanner.acceptByte(SLASH)) this.readValueIndex(scanner, soup.normals, this.forwardNormal);
    }
    if (index === 0 || !scanner.isAtWordEnd()) {
      throw scanner.error(`${scanner.quoteWord()} is not a vertex index; they count from 1`);
    }
    const vertex = resolve(index, soup.vertexCount, this.forwardVertex, scanner.line);
    if (vertex < 0) throw scanner.error(`vertex ${index} of ${soup.vertexCount} does not exist`);
    soup.corners.push(vertex);
  }

  private readValueIndex(scanner: TextScanner, to: Attribute, forward: ForwardReference): void {
    const index = scanner.integer();
    if (index === 0) return;
    to.assign(this.soup.corners.length, resolve(index, to.count, forward, scanner.line));
  }
}

/** The paths in an `mtllib` statement. A path may hold spaces, so the list is cut after ".mtl". */
export function libraryPaths(list: string): string[] {
  const paths = list.replaceAll('"', '').split(/(?<=\.mtl)\s+/i);
  return paths.filter(Boolean);
}

/** An index counts from 1, or back from the end of the `count` listed so far. */
function resolve(index: number, count: number, forward: ForwardReference, line: number): number {
  if (index < 0) return count + index;
  if (index > count && index > forward.index) {
    forward.index = index;
    forward.line = line;
  }
  return index - 1;
}
