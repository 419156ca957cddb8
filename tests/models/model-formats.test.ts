import { expect, test } from 'vitest';
import {
  cubeFaces,
  toBuffer,
  toGlb,
  toGltf,
  toObj,
  toPly,
  toStl,
  useFolder,
} from '../cli/files.js';
import { boxwood } from '../cli/run-boxwood.js';

const write = useFolder();
const cube = cubeFaces();
const gltf = toGltf(cube, `data:;base64,${toBuffer(cube).toString('base64')}`);

test.each([
  ['GLB', toGlb(gltf)],
  ['glTF', gltf],
  ['OBJ', `# A comment\n${toObj(cube)}`],
  ['PLY', toPly(cube)],
  ['PLY with a line that looks like OBJ', toPly(cube, 'v 1')],
  ['STL', toStl(cube)],
])('%s is recognised without an extension', async (_, content) => {
  expect(await boxwood('check', '--json', write('download', content))).toMatchObject({
    triangles: 12,
  });
});

test('a file of no known format is told what the formats are', async () => {
  const { error } = await boxwood('check', write('a.fbx', 'Kaydara'));
  expect(error).toContain(
    'GLB, glTF, OBJ, PLY, STL, 3MF, STEP, IGES, LAS, LAZ, XYZ, PTS, ASC and CSV',
  );
});

test.each([
  ['[]', 'it is not valid glTF 2: the document must be an object'],
  ['null', 'it is not valid glTF 2: the document must be an object'],
  ['{}', 'it is not valid glTF 2: asset is missing'],
  ['{"a', 'as if it were cut short'],
  ['hi', 'it is neither GLB nor the JSON of a glTF'],
  ['gl', 'the file is cut short'],
  ['glTF\x02', 'the file is cut short'],
])('a glTF of only %j is refused with its cause', async (content, cause) => {
  expect((await boxwood('check', write('a.gltf', content))).error).toContain(cause);
});
