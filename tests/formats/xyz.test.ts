import { expect, test } from 'vitest';
import { cornerValues, primitivesOf, read } from './reading.js';

const POINTS = [
  [1.5, -2.25, 3],
  [0, 0.125, -4.5],
  [-1, 2, 0.5],
];
const table = (separator, { comma = false, before = '', after = '' } = {}) =>
  POINTS.map((point) => {
    const fields = point.map((value) => String(value).replace('.', comma ? ',' : '.'));
    return `${before}${fields.join(separator)}${after}\n`;
  }).join('');
const pointsOf = (file) => primitivesOf(file, 'points').flat();

test.each([
  ['spaces', table('   ', { before: ' ' })],
  ['tabs and Windows line ends', table('\t').replaceAll('\n', '\r\n')],
  ['carriage returns', table(' ').replaceAll('\n', '\r')],
  ['commas and spaces', table(', ')],
  ['semicolons and decimal commas', table(';', { comma: true })],
  ['spaces and decimal commas', table(' ', { comma: true })],
  ['quoted decimal commas', table('","', { comma: true, before: '"', after: '"' })],
  ['a byte order mark and a header', `\ufeffX,Y,Z\n${table(',')}`],
  ['a title and empty rows', `Scan 1 of 3, 2024,,\n,,\nx,y,z\nmm,mm,mm\n${table(',')},,\n\n`],
  ['a title with the axes in it', `Points as x y z\n${table(' ')}`],
  ['a count before each scan', `1\n${table(' ').replace('\n', '\n2\n')}`],
  ['a header in a comment', `# id x y z\n${table(' ', { before: '7 ' })}`],
  ["a surveyor's header", `Point;Easting;Northing;Elevation\n${table(';', { before: '7;' })}`],
  ['labels and trailing separators', table(',', { before: 'P1,', after: ',' })],
])('a cloud with %s', async (_, text) => {
  const file = await read('scan.csv', text);
  expect(pointsOf(file)).toEqual(POINTS);
  expect(file.warnings).toEqual([]);
});

test.each([
  ['', ' 255 0 51', [1, 0, 0.2], undefined],
  ['', ' -1200 255 0 51', [1, 0, 0.2], undefined],
  ['', ' 17 255 0 51', [1, 0, 0.2], undefined],
  ['', ' 255 0 51 255', [1, 0, 0.2], undefined],
  ['', ' 0 0.6 -0.8', undefined, [0, 0.6, -0.8]],
  ['', ' 0 0.6 -0.8 255 0 51', [1, 0, 0.2], [0, 0.6, -0.8]],
  ['', ' 255 0 51 0 0.6 -0.8', [1, 0, 0.2], [0, 0.6, -0.8]],
  ['//X Y Z B G R\n', ' 13107 0 65535', [1, 0, 0.2], undefined],
])('the columns %j%j are told apart', async (header, after, color, normal) => {
  const [part] = (await read('scan.pts', header + table(' ', { after }))).parts;
  const last = (name) => part[name] && cornerValues(part, name).at(-1);
  expect(last('colors')).toEqual(color?.map((value) => expect.closeTo(value)));
  expect(last('normals')).toEqual(normal?.map((value) => expect.closeTo(value)));
});

test.each([
  ['1,5,2,25,3,75\n', /line 1: .* is ambiguous: commas may both separate/],
  ['x,y,z\n1,5,2,25,3,75\n', /line 2: .* more than 3 values: commas may both/],
  ['1.5;2;3\n1,234;5;6\n', /line 2: "1,234" and "1.5" are ambiguous/],
  ['1 0.5 2 3\n2 0.5 2 3\n3 0.5 2 3\n', /may be x or may number the points/],
  ['1 2 3\n4 5x 6\n', /line 2: "5x" is not a number/],
  ['x,y,z,i,j\n"1,234.5","2,345.5",3.5,4,5\n', /line 2: "1,234.5" is not a number \(export/],
  ['1 234,5;2 345,5;3,5;4;5;6\n', /line 1: "1 234,5" is not a number \(export/],
  ['1,2,3\n#DIV/0!,5,6\n', /line 2: "#DIV\/0!" is not a number/],
  ['1 2 x\n4 5 6\n', /line 1: "x" is not a number/],
  ['1 2 3\n4 5', /line 2: a coordinate is missing/],
  ['1 2 3 9 9 9\n4 5 6 9', /line 2: it has 4 values/],
  ['3\n1 2 3\n', /line 1: it counts 3 points, but the file holds 1/],
  ['x (m),y (m),z (ft)\n1,2,3\n', /different units, m and ft/],
  ['name,price\nbolt,3\n', /no points found/],
  [Buffer.from('\ufeff1.25 2 3\n', 'utf16le'), /UTF-16/],
])('%j is refused with its cause', async (text, cause) => {
  await expect(read('scan.xyz', text)).rejects.toThrow(cause);
});

test('what is doubtful or skipped is told', async () => {
  expect((await read('a.csv', '1,234;2,500;7\n')).warnings.join()).toMatch(/"1,234" is ambiguous/);
  expect((await read('a.xyz', '1 2 3\nEnd of scan\n')).leftOut).toEqual(['unsupported']);
  expect((await read('a.xyz', '1 2 3\nnan nan nan\n')).leftOut).toEqual(['notFinite']);
});

test('a header gives the order and the unit, and map coordinates keep their digits', async () => {
  const file = await read(
    'a.asc',
    'Y [m] X [m] Z [m]\n5648349.895 665187.522 1\n5648351.001 665180.007 2\n',
  );
  expect(file.unit).toBe('m');
  expect(pointsOf(file)[0]).toEqual(
    [665187.522, 5648349.895, 1].map((at) => expect.closeTo(at, 5)),
  );
});

test('a line end that straddles two windows counts once', async () => {
  const text = `${'#'.padEnd(2 ** 21 - 8)}\r\n1 2 3\r\n4 5 x\r\n`;
  await expect(read('a.xyz', text)).rejects.toThrow('line 3:');
});
