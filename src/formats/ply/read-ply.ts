import { FileError } from '../file-error.js';
import type { ByteSource } from '../input/byte-source.js';
import { checkLimit } from '../limits.js';
import type { Attribute } from '../mesh/attribute.js';
import { PolygonSoup } from '../mesh/polygon-soup.js';
import { readPlyHeader, type PlyElement } from './ply-header.js';
import { readBinaryRecords, readTextRecords, type PlyRecord } from './ply-records.js';

/** The names under which programs write each thing; the first set that is complete counts. */
const NAMES = {
  position: ['x y z'],
  normal: ['nx ny nz', 'normal_x normal_y normal_z'],
  uv: ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'],
  color: ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'],
  indices: ['vertex_indices', 'vertex_index'],
  cornerUvs: ['texcoord'],
  texture: ['texnumber'],
  ends: ['vertex1 vertex2'],
};

const STRIP_RESTART = -1;

export async function readPly(source: ByteSource): Promise<PolygonSoup> {
  const header = await readPlyHeader(source);
  const vertexCount = header.elements.find(({ name }) => name === 'vertex')?.count;
  if (!vertexCount) throw new FileError(source.name, 'no geometry found: there are no vertices');
  checkLimit(source.name, 'vertices', vertexCount);
  for (const { name, count } of header.elements) {
    if (name === 'face') checkLimit(source.name, 'primitives', count);
  }

  const soup = new PolygonSoup(source.name);
  soup.textures.push(...header.textures);
  soup.setStyle('material', header.textures[0] ?? '');
  soup.positions.reserve(3 * vertexCount);
  const reader = new PlyReader(soup, vertexCount);
  const readRecords = header.encoding === 'ascii' ? readTextRecords : readBinaryRecords;
  await readRecords(source, header, (record) => reader.createHandler(record), soup);
  soup.finish();
  if (reader.shortFaces > 0) {
    const warning = `Faces with fewer than three corners were left out: ${reader.shortFaces}.`;
    soup.leaveOut('tooFewCorners', warning);
  }
  return soup;
}

/** Moves the records of each element that it knows into the soup. */
class PlyReader {
  shortFaces = 0;

  constructor(
    private readonly soup: PolygonSoup,
    private readonly vertexCount: number,
  ) {}

  createHandler(record: PlyRecord): () => void {
    switch (record.element.name) {
      case 'vertex':
        return this.vertexHandler(record);
      case 'face':
        return this.faceHandler(record);
      case 'tristrips':
        return this.stripHandler(record);
      case 'edge':
        return this.edgeHandler(record);
      default:
        return () => {};
    }
  }

  private vertexHandler({ element, scalars }: PlyRecord): () => void {
    const { soup } = this;
    const [x, y, z] = this.require(element, NAMES.position);
    const wanted = [
      { attribute: soup.normals, columns: find(element, NAMES.normal), scale: 1 },
      { attribute: soup.uvs, columns: find(element, NAMES.uv), scale: 1 },
      { attribute: soup.colors, columns: find(element, NAMES.color), scale: colorScale(element) },
    ].filter(({ columns }) => columns.length > 0);
    for (const { attribute } of wanted) attribute.isPerVertex = true;
    return () => {
      soup.addVertex(scalars[x], scalars[y], scalars[z]);
      for (const { attribute, columns, scale } of wanted) {
        for (const column of columns) attribute.values.push(scalars[column] * scale);
      }
    };
  }

  private faceHandler(record: PlyRecord): () => void {
    const { soup } = this;
    const { element, lists, scalars } = record;
    const indices = lists[this.require(element, NAMES.indices)[0]];
    // Where both vertices and faces have colours, those of the vertices are the finer.
    const color = soup.colors.isPerVertex ? [] : find(element, NAMES.color);
    const scale = colorScale(element);
    const [uvs] = find(element, NAMES.cornerUvs).map((column) => lists[column]);
    const [texture] = find(element, NAMES.texture);
    return () => {
      const first = soup.corners.length;
      for (let at = 0; at < indices.length; at++) this.addCorner(record, indices.items[at]);
      if (color.length > 0) {
        for (let at = 0; at < indices.length; at++) assignNext(soup.colors, first + at);
        for (const column of color) soup.colors.values.push(scalars[column] * scale);
      }
      for (let at = 0; uvs?.length === 2 * indices.length && at < indices.length; at++) {
        assignNext(soup.uvs, first + at);
        soup.uvs.values.push(uvs.items[2 * at]);
        soup.uvs.values.push(uvs.items[2 * at + 1]);
      }
      if (texture !== undefined) soup.setStyle('material', soup.textures[scalars[texture]] ?? '');
      if (indices.length < 3) this.shortFaces++;
      soup.endElement('triangles');
    };
  }

  private stripHandler(record: PlyRecord): () => void {
    const indices = record.lists[this.require(record.element, NAMES.indices)[0]];
    return () => {
      const { items } = indices;
      for (let at = 0, stripStart = 0; at < indices.length; at++) {
        // In a list of unsigned numbers, it is written with the same bits.
        if ((items[at] | 0) === STRIP_RESTART) stripStart = at + 1;
        if (at < stripStart + 2) continue;
        // Every second triangle of a strip is listed the other way round.
        const turn = (at - stripStart) % 2;
        this.addCorner(record, items[at - 2 + turn]);
        this.addCorner(record, items[at - 1 - turn]);
        this.addCorner(record, items[at]);
        this.soup.endElement('triangles');
      }
    };
  }

  private edgeHandler(record: PlyRecord): () => void {
    const ends = find(record.element, NAMES.ends);
    if (ends.length === 0) {
      this.soup.leaveOut('unsupported', 'Edges without "vertex1" were left out.');
    }
    return () => {
      for (const column of ends) this.addCorner(record, record.scalars[column]);
      if (ends.length > 0) this.soup.endElement('segments');
    };
  }

  private addCorner(record: PlyRecord, vertex: number): void {
    if (vertex >>> 0 !== vertex || vertex >= this.vertexCount) {
      const reason = `vertex ${vertex} of ${this.vertexCount} does not exist; they count from 0`;
      throw record.error(reason);
    }
    this.soup.corners.push(vertex);
  }

  private require(element: PlyElement, choices: string[]): number[] {
    const columns = find(element, choices);
    if (columns.length > 0) return columns;
    const reason = `the ${element.name} element lacks the properties "${choices[0]}"`;
    throw new FileError(this.soup.file, reason, { line: element.line });
  }
}

/** The columns of the first set of properties that the element has in full, or none. */
function find({ properties }: PlyElement, choices: string[]): number[] {
  const names = properties.map(({ name }) => name);
  const sets = choices.map((choice) => choice.split(' ').map((name) => names.indexOf(name)));
  return sets.find((columns) => !columns.includes(-1)) ?? [];
}

function colorScale(element: PlyElement): number {
  const code = element.properties[find(element, NAMES.color)[0]]?.type.code;
  if (code === 'f32' || code === 'f64') return 1;
  return code === 'u16' ? 1 / 65535 : 1 / 255;
}

/** Gives a corner the value that is about to be added. */
function assignNext(attribute: Attribute, corner: number): void {
  attribute.assign(corner, attribute.count);
}
