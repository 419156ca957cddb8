import { FileError } from '../file-error.js';
import { WINDOW_BYTES, type ByteSource } from '../input/byte-source.js';
import { loadDecoder, type DecoderUrls } from '../input/load-decoder.js';
import { checkLimit } from '../limits.js';
import { SURVEY_RATIO } from '../mesh/far-origin.js';
import { PolygonSoup } from '../mesh/polygon-soup.js';
import { readLasHeader, type LasHeader } from './las-header.js';
import { readLasUnit } from './las-unit.js';

/** The members of `laz-perf` that are used here. */
interface LazPerf {
  HEAPU8: Uint8Array;
  _malloc(bytes: number): number;
  LASZip: new () => { open(address: number, bytes: number): void; getPoint(address: number): void };
}

type AddPoint = (view: DataView, at: number) => void;

/** Reads LAS, or LAZ if the header says that the points are compressed. */
export async function readLas(
  source: ByteSource,
  options: { decoder?: DecoderUrls },
): Promise<PolygonSoup> {
  const header = await readLasHeader(source);
  const { scale, offset, colorAt } = header;
  const soup = new PolygonSoup(source.name, SURVEY_RATIO);
  await readLasUnit(source, header, soup);
  soup.colors.isPerVertex = true;
  const addPoint: AddPoint = (view, at) => {
    soup.addVertex(
      view.getInt32(at, true) * scale[0] + offset[0],
      view.getInt32(at + 4, true) * scale[1] + offset[1],
      view.getInt32(at + 8, true) * scale[2] + offset[2],
    );
    for (let channel = 0; colorAt !== undefined && channel < 3; channel++) {
      soup.colors.values.push(view.getUint16(at + colorAt + 2 * channel, true));
    }
  };
  if (header.isCompressed) await decompressPoints(source, header, options.decoder, addPoint);
  else await readPoints(source, header, addPoint);
  scaleColors(soup);
  checkBounds(soup, header);
  return soup.finish();
}

async function readPoints(
  source: ByteSource,
  header: LasHeader,
  addPoint: AddPoint,
): Promise<void> {
  const { count, pointsStart, pointBytes } = header;
  const perWindow = Math.floor(WINDOW_BYTES / pointBytes);
  for (let first = 0; first < count; first += perWindow) {
    const bytes = Math.min(perWindow, count - first) * pointBytes;
    const view = await source.view(pointsStart + first * pointBytes, bytes);
    for (let at = 0; at < bytes; at += pointBytes) addPoint(view, at);
  }
}

const POINTS_PER_REPORT = 2 ** 16;

async function decompressPoints(
  source: ByteSource,
  { count, pointsStart, pointBytes }: LasHeader,
  urls: DecoderUrls | undefined,
  addPoint: AddPoint,
): Promise<void> {
  const { name, size, options } = source;
  checkLimit(name, 'lazBytes', size);
  // The points begin with the position of the table of chunks, which follows them.
  const start = await source.view(Math.min(pointsStart, size), 8);
  if (start.byteLength < 8 || start.getBigInt64(0, true) + 8n > size) {
    throw new FileError(name, 'its table of chunks is missing: the file is cut short', {
      byte: size,
    });
  }
  const laz = await loadDecoder<LazPerf>(source, 'laz-perf', urls);
  const bytes = await source.read(0, size);
  let point = 0;
  try {
    const [file, record] = [laz._malloc(size), laz._malloc(pointBytes)];
    laz.HEAPU8.set(bytes, file);
    const reader = new laz.LASZip();
    reader.open(file, size);
    let view = new DataView(laz.HEAPU8.buffer);
    for (; point < count; point++) {
      reader.getPoint(record);
      // The buffer is replaced whenever the decoder's memory grows.
      if (view.buffer !== laz.HEAPU8.buffer) view = new DataView(laz.HEAPU8.buffer);
      addPoint(view, record);
      if (point % POINTS_PER_REPORT > 0) continue;
      options.signal?.throwIfAborted();
      options.onProgress?.(point / count);
    }
  } catch {
    options.signal?.throwIfAborted();
    const causes = 'the file is damaged, or is from LASzip 1';
    throw new FileError(
      name,
      `point ${point + 1} of ${count} could not be decompressed: ${causes}`,
    );
  }
}

/** Colours should have 16 bits, but many programs write 8. All zeros mean that there are none. */
function scaleColors({ colors: { values } }: PolygonSoup): void {
  const brightest = values.items.reduce((most, value) => Math.max(most, value), 0);
  if (brightest === 0) values.length = 0;
  for (let at = 0; at < values.length; at++) values.items[at] /= brightest > 255 ? 65535 : 255;
}

/** Neither format has a checksum, so points outside the header's box are the only sign of damage. */
function checkBounds(soup: PolygonSoup, { min, max, scale }: LasHeader): void {
  if (min.every((low, axis) => low >= max[axis])) return;
  const { items, length } = soup.positions;
  const isOutside = (at: number, axis: number): boolean =>
    Math.max(min[axis] - items[at + axis], items[at + axis] - max[axis]) > Math.abs(scale[axis]);
  let outside = 0;
  for (let at = 0; at < length; at += 3) {
    if (isOutside(at, 0) || isOutside(at, 1) || isOutside(at, 2)) outside++;
  }
  if (outside === 0) return;
  soup.warnings.push(
    `${outside} points lie outside the box in its header. The file may be damaged.`,
  );
}
