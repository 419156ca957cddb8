import { expect, test } from 'vitest';
import { cubeFaces, toObj, toPly, toPlyCloud } from '../cli/files.js';
import { binaryStl, read } from './reading.js';

const cube = cubeFaces();
const [obj, ply] = [toObj(cube), toPly(cube)];
const binaryCloud = toPlyCloud([[]]).replace('ascii', 'binary_little_endian').trimEnd();
const withEdge = ply.replace('end_header', 'element edge 1\nproperty int from\nend_header');

test.each([
  ['a.obj', [], `${obj}unknown statement\nf 1/9 2/9 3/9`],
  ['a.obj', ['tooFewCorners'], `${obj}f 1 2\nl 1`],
  ['a.obj', ['unsupported', 'notFinite'], `${obj}curv 0 1 1 2\nv nan 0 0\nf 1 2 -1`],
  ['a.ply', ['tooFewCorners'], ply.replace('3 0 1 2\n', '2 0 1\n')],
  ['a.ply', ['unsupported'], `${withEdge}0\n`],
  ['a.ply', ['beyondCounts'], `${ply}3 0 1 2\n`],
  ['a.ply', ['beyondCounts'], `${binaryCloud}\n${'\0'.repeat(24)}`],
  ['a.stl', ['beyondCounts'], binaryStl(cube, { count: 11 })],
])('%s leaves out %j (case %#)', async (name, causes, content) => {
  const { leftOut, warnings } = await read(name, content);
  expect(leftOut).toEqual(causes);
  expect(warnings).toHaveLength(causes.length || 2);
});
