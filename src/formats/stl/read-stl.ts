import type { ByteSource } from '../input/byte-source.js';
import type { PolygonSoup } from '../mesh/polygon-soup.js';
import { readAsciiStl } from './read-ascii-stl.js';
import { declaredSize, HEADER_BYTES, readBinaryStl } from './read-binary-stl.js';

export async function readStl(source: ByteSource): Promise<PolygonSoup> {
  return (await isText(source)) ? readAsciiStl(source) : readBinaryStl(source);
}

/** The word "solid" decides nothing: many binary files begin with it too. */
async function isText(source: ByteSource): Promise<boolean> {
  const head = await source.read(0, 1024);
  if (head.length >= HEADER_BYTES && (await declaredSize(source)) === source.size) return false;
  const hasZero = head.subarray(0, HEADER_BYTES).includes(0);
  // Dropping zeros lets UTF-16 text match too, so that it is refused rather than read as binary.
  const text = new TextDecoder().decode(head.filter((byte) => byte !== 0));
  return !hasZero || /facet\s+normal/i.test(text);
}
