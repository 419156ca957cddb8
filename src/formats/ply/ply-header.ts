import { excerpt, FileError } from '../file-error.js';
import type { ByteSource } from '../input/byte-source.js';
import { SCALAR_TYPES, type ScalarType } from './scalar-types.js';

export interface PlyProperty {
  /** In lower case, like the names of elements. */
  name: string;
  type: ScalarType;
  /** The type of the length that comes first, if this is a list. */
  lengthType: ScalarType | undefined;
}

export interface PlyElement {
  name: string;
  count: number;
  properties: PlyProperty[];
  /** Where the header declares it. */
  line: number;
}

const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

export interface PlyHeader {
  encoding: (typeof ENCODINGS)[number];
  elements: PlyElement[];
  textures: string[];
  body: { byte: number; line: number };
}

type Fail = (reason: string) => never;

const MAX_HEADER_BYTES = 2 ** 18;

export async function readPlyHeader(source: ByteSource): Promise<PlyHeader> {
  const head = await source.read(0, MAX_HEADER_BYTES);
  if (!/^\s*ply\s/i.test(new TextDecoder().decode(head.subarray(0, 64)))) {
    const reason = 'a PLY file must begin with "ply", in ASCII or UTF-8 text';
    throw new FileError(source.name, reason, { line: 1 });
  }
  // One character for each byte, so that an offset in the text is an offset in the file.
  const end = /^[ \t]*end_header[ \t]*(\r\n|\n|\r|$)/im.exec(
    new TextDecoder('latin1').decode(head),
  );
  if (!end) throw new FileError(source.name, 'the header has no "end_header" line');

  const lines = new TextDecoder().decode(head.subarray(0, end.index)).split(/\r\n|\n|\r/);
  const body = { byte: end.index + end[0].length, line: lines.length + 1 };
  const header = { ...parseLines(source.name, lines), body };
  checkCounts(source, header);
  return header;
}

function parseLines(file: string, lines: string[]): Omit<PlyHeader, 'body'> {
  let encoding: PlyHeader['encoding'] | undefined;
  const elements: PlyElement[] = [];
  const textures: string[] = [];
  for (const [place, text] of lines.entries()) {
    const line = place + 1;
    const fail: Fail = (reason) => {
      throw new FileError(file, reason, { line });
    };
    const [keyword, ...words] = text.replaceAll('\0', ' ').trim().toLowerCase().split(/\s+/);
    if (keyword === 'format') {
      encoding = ENCODINGS.find((name) => name === words[0]);
      if (!encoding) fail(`${excerpt(words[0] ?? '')} is not a PLY format`);
    } else if (keyword === 'element') {
      if (!/^\d+$/.test(words[1])) fail('an element needs a name and a count');
      elements.push({ name: words[0], count: Number(words[1]), properties: [], line });
    } else if (keyword === 'property') {
      const element = elements.at(-1) ?? fail('a property comes before any element');
      element.properties.push(parseProperty(words, fail));
    } else if (keyword === 'comment' && words[0] === 'texturefile' && words.length > 1) {
      textures.push(text.replace(/^\s*comment\s+texturefile/i, '').trim());
    } else if (/.(property|element)$/.test(keyword)) {
      // Free text is common in headers, but a lost declaration would shift every value after it.
      fail(`${excerpt(keyword)} is not a PLY keyword`);
    }
  }
  if (!encoding) throw new FileError(file, 'the header has no "format" line');
  const filled = elements.filter(({ count, properties }) => count > 0 && properties.length > 0);
  return { encoding, elements: filled, textures };
}

function parseProperty(words: string[], fail: Fail): PlyProperty {
  const typeOf = (name = ''): ScalarType =>
    SCALAR_TYPES.get(name) ?? fail(`${excerpt(name)} is not a PLY type`);
  return words[0] === 'list'
    ? { lengthType: typeOf(words[1]), type: typeOf(words[2]), name: words[3] ?? '' }
    : { lengthType: undefined, type: typeOf(words[0]), name: words[1] ?? '' };
}

/** Refuses counts that the file is too small to hold, before anything is allocated for them. */
function checkCounts(source: ByteSource, { encoding, elements, body }: PlyHeader): void {
  const isText = encoding === 'ascii';
  // The last number of a text needs no space after it.
  let room = source.size - body.byte + (isText ? 1 : 0);
  for (const { name, count, properties, line } of elements) {
    const sizes = properties.map(({ type, lengthType }) =>
      isText ? 2 : (lengthType ?? type).bytes,
    );
    const least = sizes.reduce((sum, size) => sum + size);
    if (count * least > room) {
      const reason =
        `the header counts ${count} of ${excerpt(name)}, but the file has room for ` +
        `${Math.floor(room / least)} at most; is it cut short?`;
      throw new FileError(source.name, reason, { line });
    }
    room -= count * least;
  }
}
