import { addTo } from '../../geometry/multimap.js';
import { excerpt, FileError } from '../file-error.js';
import { guessColumns, namedColumns, namesIn, type Columns } from './columns.js';
import { chooseDialect, looksNumeric, type Dialect } from './dialect.js';

export interface Layout extends Columns {
  dialect: Dialect;
  /** How many fields a row has. */
  width: number;
  /** The line that names the columns, or 0. */
  headerLine: number;
}

/** A spreadsheet's error, such as #N/A or #DIV/0!, starts no comment. */
export const COMMENT = /^\s*(#(?!N\/A|[A-Z/0]+[!?])|\/\/|%|```)/;

export const COMMA_ADVICE =
  'commas may both separate the columns and mark decimals. Export the file with decimal points ' +
  'or with semicolons. If it has no decimal commas, name every column in a first line, as in "x,y,z,r,g,b"';

/** Finds the separator and the columns from the first lines of a file. */
export function findLayout(file: string, lines: string[]): Layout {
  const uncommented = lines.map((line) => (COMMENT.test(line) ? '' : line));
  const dialect = chooseDialect(uncommented);
  const table = uncommented.map((line) => dialect.split(line));
  const rows = typicalRows(table);
  if (!rows)
    throw new FileError(file, 'no points found: none of its first lines has three numbers');
  const first = table.indexOf(rows[0]);

  for (let at = first - 1; at >= 0; at--) {
    const names = namesIn(lines[at], dialect);
    const columns = namedColumns(names);
    if (!columns || !isHeaderOf(names, rows[0], columns)) continue;
    return { ...columns, dialect, width: names.length, headerLine: at + 1 };
  }

  // A number that cannot be read keeps its column, so that it is reported and not skipped as a label.
  const numeric = rows[0].flatMap((field, column) => (looksNumeric(field) ? column : []));
  const doubt = doubtAbout(rows, numeric, dialect);
  if (doubt) {
    const reason = `${excerpt(lines[first])} is ambiguous: ${doubt}`;
    throw new FileError(file, reason, { line: first + 1 });
  }
  return { ...guessColumns(rows, numeric), dialect, width: rows[0].length, headerLine: 0 };
}

/** A title such as "Points as x y z" has the names too, but not above their columns. */
const isHeaderOf = (names: string[], row: string[], { position }: Columns): boolean =>
  names.length === row.length || Math.min(...position) === 0;

/** The largest set of rows that have three numbers or more in the same columns. */
function typicalRows(table: string[][]): string[][] | undefined {
  const byShape = new Map<string, string[][]>();
  for (const row of table) {
    const shape = row.map(looksNumeric);
    if (shape.filter(Boolean).length >= 3) addTo(byShape, shape.join(), row);
  }
  return [...byShape.values()].sort((a, b) => b.length - a.length)[0];
}

/** Says why the first three numbers of a row might not be its position. */
function doubtAbout(rows: string[][], numeric: number[], dialect: Dialect): string | undefined {
  if (numeric.length === 3) return undefined;
  const isWhole = (row: string[]): boolean => numeric.every((column) => !/[.,]/.test(row[column]));
  if (dialect.separator === ',' && rows.every(isWhole)) return COMMA_ADVICE;
  const firsts = rows.map((row) => row[numeric[0]]);
  const counts = firsts.every(
    (field, at) => /^\d+$/.test(field) && (at === 0 || +field > +firsts[at - 1]),
  );
  if (!counts || rows.length < 3 || numeric.length % 3 === 0) return undefined;
  const example = ['id', 'x', 'y', 'z'].join(dialect.separator);
  return `the first column may be x or may number the points. Name the columns in a first line, as in "${example}"`;
}
