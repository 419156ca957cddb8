import { FileError } from '../file-error.js';
import type { ByteSource } from '../input/byte-source.js';
import { loadDecoder, type DecoderUrls } from '../input/load-decoder.js';
import { checkLimit } from '../limits.js';
import { PolygonSoup } from '../mesh/polygon-soup.js';
import { addSolids, type OcctResult } from './add-solids.js';
import { ProductStructure } from './product-names.js';

export interface CadOptions {
  /**
   * For STEP and IGES: how far a triangle may lie from the true surface, in millimetres.
   * @defaultValue 0.01
   */
  chordError?: number;
  /** For STEP and IGES, the files of `occt-import-js`. For LAZ, those of `laz-perf`. */
  decoder?: DecoderUrls;
}

type Occt = Record<
  'ReadStepFile' | 'ReadIgesFile',
  (bytes: Uint8Array, settings: object) => OcctResult
>;

/** A tenth of a common machining tolerance. */
const DEFAULT_CHORD_ERROR = 0.01;
/** Open CASCADE's own precision is near this, and finer meshes only exhaust the memory. */
const MIN_CHORD_ERROR = 1e-5;
const END_BYTES = 2 ** 16;

const SYNTAX = {
  STEP: { method: 'ReadStepFile', start: /ISO-10303-21\s*;/i, end: /END-ISO-10303-21/i },
  // The letter in column 73 of an IGES record gives its section.
  IGES: { method: 'ReadIgesFile', start: /[SG][ 0]{6}1\b/, end: /T[ \d]{6}\d/ },
} as const;

/** Tessellates a STEP or IGES file with Open CASCADE. The result is in millimetres. */
export async function readCad(
  format: keyof typeof SYNTAX,
  source: ByteSource,
  { chordError = DEFAULT_CHORD_ERROR, decoder }: CadOptions,
): Promise<PolygonSoup> {
  const { name } = source;
  if (!(chordError >= MIN_CHORD_ERROR && chordError < Infinity)) {
    throw new RangeError(
      `The chord error is ${chordError}: it must be at least ${MIN_CHORD_ERROR} mm`,
    );
  }
  checkLimit(name, 'cadBytes', source.size);
  const bytes = withoutByteOrderMark(await source.read(0, source.size));
  const { method, start, end } = SYNTAX[format];
  const textOf = (piece: Uint8Array): string => new TextDecoder().decode(piece);
  if (!start.test(textOf(bytes.subarray(0, END_BYTES)))) {
    throw new FileError(name, `it does not begin as ${format} files do`);
  }
  if (!end.test(textOf(bytes.subarray(-END_BYTES)))) {
    throw new FileError(name, 'its last record is missing: the file is cut short');
  }

  let complaint = '';
  const occt = await loadDecoder<Occt>(source, 'occt-import-js', decoder, (line) => {
    complaint ||=
      /\bERR \w+ ?: *(.*?)[\s*]*$/.exec(line.replace(/\p{Cc}\[[\d;]*m/gu, ''))?.[1] ?? '';
  });
  const settings = {
    linearUnit: 'millimeter',
    linearDeflectionType: 'absolute_value',
    linearDeflection: chordError,
  };
  let result: OcctResult;
  try {
    result = occt[method](bytes, settings);
  } catch {
    const causes = 'the file is damaged, or it needs too much memory at this chord error';
    throw new FileError(name, `Open CASCADE stopped: ${complaint || causes}`);
  }
  if (!result.success) {
    throw new FileError(
      name,
      `it is not valid ${format}: ${complaint || 'no shape could be read'}`,
    );
  }

  const soup = new PolygonSoup(name);
  soup.unit = 'mm';
  soup.chordError = chordError;
  if (complaint) soup.leaveOut('unsupported', `Some of it may be missing: ${complaint}.`);
  addSolids(
    soup,
    result,
    format,
    format === 'STEP' ? new ProductStructure(textOf(bytes)) : undefined,
  );
  if (soup.elementCount === 0) {
    throw new FileError(name, `no geometry found: ${complaint || 'it has no surfaces or solids'}`);
  }
  return soup.finish();
}

const withoutByteOrderMark = (bytes: Uint8Array): Uint8Array =>
  bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
