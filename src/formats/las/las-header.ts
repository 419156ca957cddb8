// The offsets are those of the ASPRS LAS specification, versions 1.0 to 1.4.

import type { Vec3 } from '../../index.js';
import { FileError } from '../file-error.js';
import type { ByteSource } from '../input/byte-source.js';
import { checkLimit } from '../limits.js';

const AT = {
  version: 24,
  headerBytes: 94,
  pointsStart: 96,
  records: 100,
  format: 104,
  pointBytes: 105,
  count: 107,
  scale: 131,
  offset: 155,
  bounds: 179,
  wideCount: 247,
};
const SHORTEST_HEADER = 227;
const HEADER_1_4 = 375;
const COMPRESSED_BITS = 0xc0;

/** For each point format: the least size of a point, and where its colour is if it has one. */
const POINT_FORMATS = [
  [20],
  [28],
  [26, 20],
  [34, 28],
  [57],
  [63, 28],
  [30],
  [36, 30],
  [38, 30],
  [59],
  [67, 30],
];
const WAVEFORM_FORMATS = [4, 5, 9, 10];

export interface LasHeader {
  isCompressed: boolean;
  count: number;
  pointsStart: number;
  pointBytes: number;
  colorAt: number | undefined;
  scale: Vec3;
  offset: Vec3;
  min: Vec3;
  max: Vec3;
  /** Where the variable-length records start, and how many there are. */
  recordsStart: number;
  records: number;
}

/** Reads the header, and checks its counts against the size of the file. */
export async function readLasHeader(source: ByteSource): Promise<LasHeader> {
  const fault = (reason: string, byte: number): FileError =>
    new FileError(source.name, reason, { byte });
  const view = await source.view(0, HEADER_1_4);
  if (!new TextDecoder().decode(view).startsWith('LASF'))
    throw fault('it does not begin with "LASF"', 0);
  if (source.size < SHORTEST_HEADER) throw fault('the file is cut short', source.size);
  const [major, minor] = [view.getUint8(AT.version), view.getUint8(AT.version + 1)];
  if (major !== 1 || minor > 4)
    throw fault(`it is LAS ${major}.${minor}, not 1.0 to 1.4`, AT.version);
  if (minor === 4 && source.size < HEADER_1_4) throw fault('the file is cut short', source.size);

  const isCompressed = (view.getUint8(AT.format) & COMPRESSED_BITS) !== 0;
  const format = view.getUint8(AT.format) & ~COMPRESSED_BITS;
  if (format >= POINT_FORMATS.length)
    throw fault(`point format ${format} does not exist`, AT.format);
  if (isCompressed && WAVEFORM_FORMATS.includes(format)) {
    throw fault(`point format ${format} can be read from LAS, but not from LAZ`, AT.format);
  }
  const [leastBytes, colorAt] = POINT_FORMATS[format];
  const pointBytes = view.getUint16(AT.pointBytes, true);
  if (pointBytes < leastBytes) {
    throw fault(
      `a point of format ${format} has ${leastBytes} bytes, not ${pointBytes}`,
      AT.pointBytes,
    );
  }

  const wideCount = minor === 4 ? Number(view.getBigUint64(AT.wideCount, true)) : 0;
  const count = wideCount || view.getUint32(AT.count, true);
  if (count === 0) throw fault('no geometry found: the header counts no points', AT.count);
  const pointsStart = view.getUint32(AT.pointsStart, true);
  if (pointsStart < SHORTEST_HEADER)
    throw fault('the points start within the header', AT.pointsStart);
  const held = Math.max(0, Math.floor((source.size - pointsStart) / pointBytes));
  if (!isCompressed && held < count) {
    throw fault(
      `the header counts ${count} points, but the file holds ${held}: it is cut short`,
      source.size,
    );
  }
  checkLimit(source.name, 'primitives', count);

  const vectorAt = (start: number, stride = 8): Vec3 =>
    [0, 1, 2].map((axis) => view.getFloat64(start + stride * axis, true)) as Vec3;
  const [scale, offset] = [vectorAt(AT.scale), vectorAt(AT.offset)];
  if (scale.includes(0) || ![...scale, ...offset].every(Number.isFinite)) {
    throw fault('a scale is zero, or a scale or an offset is not a number', AT.scale);
  }
  return {
    isCompressed,
    count,
    pointsStart,
    pointBytes,
    colorAt,
    scale,
    offset,
    max: vectorAt(AT.bounds, 16),
    min: vectorAt(AT.bounds + 8, 16),
    recordsStart: view.getUint16(AT.headerBytes, true),
    records: view.getUint32(AT.records, true),
  };
}
