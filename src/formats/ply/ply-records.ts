import { excerpt, FileError, type FilePlace } from '../file-error.js';
import { WINDOW_BYTES, type ByteSource } from '../input/byte-source.js';
import { scanLines } from '../input/scan-lines.js';
import type { TextScanner } from '../input/text-scanner.js';
import { NumberList } from '../mesh/number-list.js';
import type { PolygonSoup } from '../mesh/polygon-soup.js';
import type { PlyElement, PlyHeader } from './ply-header.js';
import { readScalar } from './scalar-types.js';

/** The values of one vertex, face or other item, in the order of its properties. It is reused. */
export class PlyRecord {
  readonly scalars: Float64Array;
  readonly lists: NumberList<Float64Array>[];
  /** The line or byte at which it starts. */
  start = 0;

  constructor(
    private readonly file: string,
    readonly element: PlyElement,
    private readonly unit: keyof FilePlace,
  ) {
    this.scalars = new Float64Array(element.properties.length);
    this.lists = element.properties.map(() => new NumberList(Float64Array));
  }

  error(reason: string, at = this.start): FileError {
    return new FileError(this.file, reason, { [this.unit]: at });
  }

  /** The error for a file that ends at the line or byte `at`, after `held` of these records. */
  truncationError(held: number, at: number): FileError {
    const counted = `the header counts ${this.element.count} of ${excerpt(this.element.name)}`;
    return this.error(`${counted}, but the file ends after ${held}`, at);
  }
}

/** Given the record of an element, returns what to call each time that it has been filled. */
export type RecordHandlerFactory = (record: PlyRecord) => () => void;

const INCOMPLETE = -1;
/** Some programs finish even a binary file with the end of a line. */
const LINE_END_BYTES = 2;

export async function readTextRecords(
  source: ByteSource,
  { elements, body }: PlyHeader,
  createHandler: RecordHandlerFactory,
  soup: PolygonSoup,
): Promise<void> {
  const records = elements.map((element) => new PlyRecord(source.name, element, 'line'));
  const handlers = records.map(createHandler);
  let current = 0;
  let done = 0;
  let line = body.line;
  const readLine = (scanner: TextScanner): void => {
    if (scanner.accept('comment')) return;
    if (current === records.length) {
      const fault = "what lies beyond the header's counts was left out";
      return soup.warnAt(scanner.line, fault, 'beyondCounts');
    }
    line = records[current].start = scanner.line;
    fillFromText(records[current], scanner);
    handlers[current]();
    if (scanner.hasWord())
      soup.warnAt(line, 'values that the header does not declare were ignored');
    if (++done < elements[current].count) return;
    current++;
    done = 0;
  };
  await scanLines(source, readLine, body);
  if (current < records.length) throw records[current].truncationError(done, line);
}

function fillFromText(record: PlyRecord, scanner: TextScanner): void {
  const { properties } = record.element;
  for (let column = 0; column < properties.length; column++) {
    const value = (record.scalars[column] = scanner.number());
    if (!properties[column].lengthType) continue;
    checkLength(record, value);
    const list = record.lists[column];
    list.length = 0;
    while (list.length < value) list.push(scanner.number());
  }
}

export async function readBinaryRecords(
  source: ByteSource,
  { elements, body, encoding }: PlyHeader,
  createHandler: RecordHandlerFactory,
  soup: PolygonSoup,
): Promise<void> {
  const little = encoding === 'binary_little_endian';
  let start = body.byte;
  for (const element of elements) {
    const record = new PlyRecord(source.name, element, 'byte');
    const handle = createHandler(record);
    let length = WINDOW_BYTES;
    for (let done = 0; done < element.count;) {
      const view = await source.view(start, length);
      const isLast = start + view.byteLength >= source.size;
      let used = 0;
      for (; done < element.count; done++) {
        record.start = start + used;
        const end = fillFromBytes(record, view, used, little);
        if (end === INCOMPLETE) break;
        handle();
        used = end;
      }
      start += used;
      if (done < element.count && isLast) throw record.truncationError(done, start);
      // One record can be huge: a list may hold all the triangle strips of a mesh.
      if (used === 0) length *= 4;
    }
  }
  const surplus = source.size - start;
  if (surplus > LINE_END_BYTES) {
    soup.leaveOut('beyondCounts', `${surplus} bytes beyond the header's counts were left out.`);
  }
}

/** Returns where the record ends, or `INCOMPLETE` if that is past the end of the view. */
function fillFromBytes(record: PlyRecord, view: DataView, start: number, little: boolean): number {
  const { properties } = record.element;
  const end = view.byteLength;
  let at = start;
  for (let column = 0; column < properties.length; column++) {
    const { type, lengthType } = properties[column];
    const firstType = lengthType ?? type;
    if (at + firstType.bytes > end) return INCOMPLETE;
    const value = (record.scalars[column] = readScalar(view, at, firstType, little));
    at += firstType.bytes;
    if (!lengthType) continue;

    checkLength(record, value);
    if (at + value * type.bytes > end) return INCOMPLETE;
    const list = record.lists[column];
    list.length = 0;
    for (; list.length < value; at += type.bytes) list.push(readScalar(view, at, type, little));
  }
  return at;
}

function checkLength(record: PlyRecord, length: number): void {
  if (length >>> 0 !== length) throw record.error(`${length} is not the length of a list`);
}
