import { FileError } from '../file-error.js';
import { WINDOW_BYTES, type ByteSource } from '../input/byte-source.js';
import { checkLimit } from '../limits.js';
import { PolygonSoup } from '../mesh/polygon-soup.js';
import { VertexWelder } from './vertex-welder.js';

const COUNT_AT = 80;
export const HEADER_BYTES = 84;
/** A normal, three corners and two bytes that may hold a colour. */
const FACET_BYTES = 50;
const VECTOR_BYTES = 12;
const COLOR_AT = 48;
const HAS_NO_COLOR = 0x8000;

/** The size that the file would have if it were binary and its header were right. */
export async function declaredSize(source: ByteSource): Promise<number> {
  return HEADER_BYTES + FACET_BYTES * (await source.view(COUNT_AT, 4)).getUint32(0, true);
}

export async function readBinaryStl(source: ByteSource): Promise<PolygonSoup> {
  const soup = new PolygonSoup(source.name);
  const facets = await countFacets(source, soup);
  const end = HEADER_BYTES + FACET_BYTES * facets;
  const baseColor = findBaseColor(await source.read(0, COUNT_AT));
  // A closed mesh has about half as many vertices as triangles.
  const welder = new VertexWelder(soup, facets / 2);
  const step = WINDOW_BYTES - (WINDOW_BYTES % FACET_BYTES);
  for (let start = HEADER_BYTES; start < end; start += step) {
    const view = await source.view(start, Math.min(step, end - start));
    for (let at = 0; at < view.byteLength; at += FACET_BYTES) {
      addCorners(welder, view, at);
      soup.endElement('triangles');
      if (baseColor) addColor(soup, view.getUint16(at + COLOR_AT, true), baseColor);
    }
  }
  return soup;
}

async function countFacets(source: ByteSource, soup: PolygonSoup): Promise<number> {
  const { name, size } = source;
  if (size < HEADER_BYTES) {
    throw new FileError(name, 'the file ends within the header of a binary STL', { byte: size });
  }
  const declared = ((await declaredSize(source)) - HEADER_BYTES) / FACET_BYTES;
  const room = (size - HEADER_BYTES) / FACET_BYTES;
  const held = Math.floor(room);
  if (declared > held) {
    const reason =
      `the header counts ${declared} triangles, but the file holds ${held}: ` +
      'it is cut short, or is neither binary STL nor ASCII text';
    throw new FileError(name, reason, { byte: COUNT_AT });
  }
  // A program that writes to a pipe cannot go back to fill in the count.
  const count = declared === 0 && room === held ? held : declared;
  if (count === 0) throw new FileError(name, 'no geometry found: the header counts 0 triangles');
  if (count < held) {
    const surplus = `bytes for ${held - count} more follow, and were left out`;
    soup.leaveOut('beyondCounts', `The header counts ${count} triangles; ${surplus}.`);
  }
  checkLimit(name, 'primitives', count);
  return count;
}

function addCorners(welder: VertexWelder, view: DataView, facet: number): void {
  for (let at = facet + VECTOR_BYTES; at < facet + COLOR_AT; at += VECTOR_BYTES) {
    const x = view.getFloat32(at, true);
    const y = view.getFloat32(at + 4, true);
    welder.addCorner(x, y, view.getFloat32(at + 8, true));
  }
}

/** Materialise's convention: "COLOR=" and its bytes in the header say that facets have colours. */
function findBaseColor(header: Uint8Array): number[] | undefined {
  const [, ...bytes] = /COLOR=(.)(.)(.)/s.exec(String.fromCharCode(...header)) ?? [];
  return bytes.length > 0 ? bytes.map((byte) => byte.charCodeAt(0) / 255) : undefined;
}

/** Five bits each of red, green and blue, from the lowest up. */
function addColor({ colors, corners }: PolygonSoup, packed: number, baseColor: number[]): void {
  for (let back = 1; back <= 3; back++) colors.assign(corners.length - back, colors.count);
  for (let channel = 0; channel < 3; channel++) {
    const own = ((packed >> (5 * channel)) & 31) / 31;
    colors.values.push(packed & HAS_NO_COLOR ? baseColor[channel] : own);
  }
}
