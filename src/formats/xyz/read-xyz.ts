import { excerpt, FileError } from '../file-error.js';
import { WINDOW_BYTES, type ByteSource } from '../input/byte-source.js';
import { checkLimit } from '../limits.js';
import type { Attribute } from '../mesh/attribute.js';
import { SURVEY_RATIO } from '../mesh/far-origin.js';
import { PolygonSoup } from '../mesh/polygon-soup.js';
import { namedColumns, namesIn } from './columns.js';
import { isNumber, looksNumeric, numberIn } from './dialect.js';
import { COMMA_ADVICE, COMMENT, findLayout, type Layout } from './layout.js';

/** The layout is judged by this many lines. */
const SAMPLE_LINES = 500;
/** A number such as 1,234, whose comma could also group thousands. */
const LIKE_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** Reads a point cloud that is a table of text, with one point in each row. */
export async function readXyz(source: ByteSource): Promise<PolygonSoup> {
  let reader: RowReader | undefined;
  for await (const lines of linesOf(source)) {
    reader ??= new RowReader(source.name, findLayout(source.name, lines.slice(0, SAMPLE_LINES)));
    for (const line of lines) reader.read(line);
    checkLimit(source.name, 'primitives', reader.soup.vertexCount);
  }
  return reader!.finish();
}

/** Yields whole lines, a window at a time. The first batch is large enough to judge the layout by. */
async function* linesOf(source: ByteSource): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = '';
  let sample: string[] | undefined = [];
  for (let start = 0; start < source.size; start += WINDOW_BYTES) {
    const stream = start + WINDOW_BYTES < source.size;
    const text = rest + decoder.decode(await source.read(start, WINDOW_BYTES), { stream });
    // A carriage return at the end of a window may be the first half of a pair.
    const lines = text.split(stream ? /\r\n|\n|\r(?!$)/ : /\r\n|\n|\r/);
    rest = stream ? lines.pop()! : '';
    checkLimit(source.name, 'lineBytes', rest.length);
    sample &&= sample.concat(lines);
    if (sample && sample.length < SAMPLE_LINES && stream) continue;
    yield sample ?? lines;
    sample = undefined;
  }
}

class RowReader {
  readonly soup: PolygonSoup;
  private line = 0;
  private readonly lastColumn: number;
  /** The sum of the lines that hold only a count. A PTS file has one before each scan. */
  private declared: { count: number; line: number } | undefined;
  /** The first coordinate that was seen with each decimal sign. */
  private withPoint = '';
  private withComma = '';
  private isCommaDecimal = false;

  constructor(
    file: string,
    private readonly layout: Layout,
  ) {
    const { position, normal, color, units = [], headerLine } = layout;
    this.soup = new PolygonSoup(file, SURVEY_RATIO);
    this.soup.normals.isPerVertex = this.soup.colors.isPerVertex = true;
    this.lastColumn = Math.max(...position, ...normal, ...color);
    const [unit, other] = new Set(units.filter(Boolean));
    if (other) {
      const reason = `its coordinates are in different units, ${unit} and ${other}`;
      throw new FileError(file, reason, { line: headerLine });
    }
    this.soup.unit = unit;
  }

  read(text: string): void {
    const { soup, layout } = this;
    if (++this.line <= layout.headerLine || COMMENT.test(text)) return this.readCount(text);
    const fields = layout.dialect.split(text);
    const x = numberIn(fields[layout.position[0]]);
    const y = numberIn(fields[layout.position[1]]);
    const z = numberIn(fields[layout.position[2]]);
    if (x === undefined || y === undefined || z === undefined) return this.readOther(text, fields);
    if (fields.length <= this.lastColumn) {
      throw this.error(`it has ${fields.length} values, but other rows have ${layout.width}`);
    }
    if (layout.dialect.separator === ',' && fields.slice(layout.width).some(isNumber)) {
      throw this.error(`${excerpt(text)} has more than ${layout.width} values: ${COMMA_ADVICE}`);
    }
    for (const column of layout.position) this.checkDecimalSign(fields[column]);
    soup.addVertex(x, y, z);
    addValues(soup.normals, fields, layout.normal);
    addValues(soup.colors, fields, layout.color);
  }

  finish(): PolygonSoup {
    const { soup, declared } = this;
    if (declared && declared.count !== soup.vertexCount) {
      const mismatch = `counts ${declared.count} points, but the file holds ${soup.vertexCount}`;
      if (declared.count > soup.vertexCount) {
        const reason = `it ${mismatch}. If the file is not cut short, remove this line`;
        throw new FileError(soup.file, reason, { line: declared.line });
      }
      soup.warnAt(declared.line, `it ${mismatch}. All were read`);
    }
    if (this.withComma && !this.isCommaDecimal) {
      const value = excerpt(this.withComma);
      soup.warnings.push(
        `The comma in ${value} is ambiguous. It was read as a decimal sign, not as a thousands separator.`,
      );
    }
    const { values } = soup.colors;
    if (values.items.some((value) => value > 255)) {
      for (let at = 0; at < values.length; at++) values.items[at] /= 65535;
    }
    return soup.finish();
  }

  private readCount(text: string): void {
    const count = COUNT.exec(text)?.[1];
    if (count === undefined) return;
    this.declared ??= { count: 0, line: this.line };
    this.declared.count += Number(count);
  }

  /** A line that is not a whole point: an empty row, a count, a title, or else a fault. */
  private readOther(text: string, fields: string[]): void {
    const { soup, layout } = this;
    if (fields.every((field) => field === '' || field === END_OF_FILE)) return;
    if (COUNT.test(text) && (soup.vertexCount === 0 || this.declared)) return this.readCount(text);
    const coordinates = layout.position.map((column) => fields[column]);
    const numbers = coordinates.filter(isNumber).length;
    const looksLikePoint =
      numbers >= 2 || coordinates.every((field) => /^[+-]?\d/.test(field ?? ''));
    if (soup.vertexCount === 0 && !looksLikePoint) return;
    if (namedColumns(namesIn(text, layout.dialect))) return;
    if (numbers === 0 && !looksLikePoint) {
      return soup.warnAt(this.line, 'text that is not a point was left out', 'unsupported');
    }
    const bad = coordinates.find((field) => !isNumber(field));
    if (!bad) throw this.error('a coordinate is missing');
    const hint = looksNumeric(bad) ? ' (export the file without thousands separators)' : '';
    throw this.error(`${excerpt(bad)} is not a number${hint}`);
  }

  private checkDecimalSign(field: string): void {
    if (field.includes(',')) {
      this.withComma ||= field;
      this.isCommaDecimal ||= !LIKE_THOUSANDS.test(field);
    } else if (!this.withPoint && field.includes('.')) {
      this.withPoint = field;
    }
    if (!this.withPoint || !this.withComma) return;
    const both = `${excerpt(this.withComma)} and ${excerpt(this.withPoint)}`;
    throw this.error(
      `${both} are ambiguous together. Export the file with one decimal sign and no thousands separators`,
    );
  }

  private error(reason: string): FileError {
    return new FileError(this.soup.file, reason, { line: this.line });
  }
}

/** A whole number alone in its row. A spreadsheet pads it with separators. */
const COUNT = /^\s*"?(\d+)"?[\s,;"]*$/;
/** DOS programs end a text file with this character. */
const END_OF_FILE = '\x1a';

function addValues(attribute: Attribute, fields: string[], columns: number[]): void {
  for (const column of columns) attribute.values.push(numberIn(fields[column]) ?? NaN);
}
