import { expect, test } from 'vitest';
import { cubeFaces } from '../cli/files.js';
import { cube3mf, meshXml, modelXml, SCHEMAS, to3mf } from './packages.js';
import { cornerValues, primitivesOf, read, vectorArea } from './reading.js';

const cube = `<object id="1" name="Nut &amp; bolt">${meshXml()}</object>`;
const assembly = (id, ...components) =>
  `<object id="${id}"><components>${components.map((each) => `<component ${each}/>`).join('')}</components></object>`;
const read3mf = (...parts) => read('a.3MF', to3mf(...parts));

function figuresOf(part) {
  const faces = primitivesOf({ parts: [part] });
  const volume = faces.reduce(
    (sum, face) => sum + (vectorArea(face)[0] * (face[0][0] + face[1][0] + face[2][0])) / 3,
    0,
  );
  const min = [0, 1, 2].map((axis) => Math.min(...faces.flat().map((corner) => corner[axis])));
  return [part.name, min, Math.round(volume)];
}

test('transforms nest, a mirrored copy faces outwards, and copies stay apart', async () => {
  const inner = assembly(2, 'objectid="1" transform="2 0 0 0 1 0 0 0 1 10 0 0"');
  const build =
    '<item objectid="2" transform="0 1 0 -1 0 0 0 0 1 0 0 5"/><item objectid="1" transform="-1 0 0 0 1 0 0 0 1 0 0 0"/>';
  const file = await read3mf(modelXml(cube + inner, build));
  expect(file.unit).toBe('mm');
  expect(file.parts.map(figuresOf)).toEqual([
    ['Nut & bolt', [-1, 8, 4], 16],
    ['Nut & bolt (2)', [-1, -1, -1], 8],
  ]);
});

test("the production extension, with Bambu Studio's names and modifiers", async () => {
  const at = 'q:path="/3d/Objects/a%20b.model"';
  const root = modelXml(
    assembly(1, `objectid="1" ${at}`, `objectid="2" ${at}`),
    undefined,
    `xmlns:q="${SCHEMAS}production/2015/06" requiredextensions="q"`,
  );
  const file = await read3mf(
    root,
    {
      '3D/Objects/a b.model': modelXml(
        `<object id="1">${meshXml()}</object><object id="2">${meshXml()}</object>`,
        '',
      ),
      'Metadata/model_settings.config': `<config><object id="1"><metadata key="name" value="Box"/>
        <part id="1" subtype="normal_part"><metadata key="name" value="Lid"/></part>
        <part id="2" subtype="modifier_part"/></object></config>`,
    },
    '3D/my root.model',
  );
  expect(file.parts.map(figuresOf)).toEqual([['Lid', [-1, -1, -1], 8]]);
  expect(file).toMatchObject({ warnings: [expect.stringContaining('modifiers')], leftOut: [] });
});

test('an object that a slicer will not print is read, with a warning', async () => {
  const file = await read3mf(modelXml(cube, '<item objectid="1" printable="0"/>'));
  expect(file).toMatchObject({ warnings: [expect.stringContaining('not to print')], leftOut: [] });
});

test("PrusaSlicer's negative volume is not taken for material", async () => {
  const file = await read3mf(
    modelXml(`<object id="1">${meshXml([...cubeFaces(), ...cubeFaces(6)])}</object>`),
    {
      'Metadata/Slic3r_PE_model.config': `<config><object id="1"><metadata key="name" value="Box"/>
      <volume firstid="12" lastid="23"><metadata key="volume_type" value="NegativeVolume"/></volume></object></config>`,
    },
  );
  expect(file.parts.map(figuresOf)).toEqual([['Box', [-1, -1, -1], 8]]);
  expect(file.leftOut).toEqual(['unsupported']);
});

test("a triangle's colours replace those of its object", async () => {
  const resources = `<basematerials id="5"><base displaycolor="#0000FF00"/></basematerials>
    <m:colorgroup id="6"><m:color color="#FF0000"/><m:color color="#00ff00"/></m:colorgroup>
    <object id="1" pid="5" pindex="0">${meshXml(undefined, 'pid="6" p1="1" p2="0"')}</object>`;
  const file = await read3mf(
    modelXml(resources, undefined, `xmlns:m="${SCHEMAS}material/2015/02"`),
  );
  expect(cornerValues(file.parts[0], 'colors').slice(0, 4).join(' ')).toBe(
    '0,1,0 1,0,0 0,1,0 0,0,1',
  );
});

test("a placed part keeps its file's rounding", async () => {
  const faces = cubeFaces(2.46802, [0.11111, 0.22222, 0.33333]).map((face) =>
    face.map((corner) => corner.map((value) => value.toFixed(5))),
  );
  const build = '<item objectid="1" transform="2 0 0 0 2 0 0 0 2 0.123456789 0 0"/>';
  const file = await read3mf(modelXml(`<object id="1">${meshXml(faces)}</object>`, build));
  expect(file.parts[0].rounding.step).toBeCloseTo(2e-5, 9);
});

const BEAMS = `xmlns:b="${SCHEMAS}beamlattice/2017/02"`;

test('a lattice that is not required is reported as left out', async () => {
  const file = await read3mf(
    modelXml(cube.replace('</mesh>', '<b:beamlattice/></mesh>'), undefined, BEAMS),
  );
  expect(file).toMatchObject({
    warnings: [expect.stringContaining('beam lattice')],
    leftOut: ['unsupported'],
  });
});

const doubling = Array.from({ length: 40 }, (_, at) =>
  assembly(at + 2, `objectid="${at + 1}"`, `objectid="${at + 1}"`),
);

test.each([
  [
    'needs the beam lattice extension',
    to3mf(modelXml(cube, undefined, `${BEAMS} requiredextensions="b"`)),
  ],
  [
    '3dmodel.model, line 4: vertex 99 of 36 does not exist',
    to3mf(modelXml(cube.replace('v1="0"', 'v1="99"'))),
  ],
  [
    '"1,5" is not a number (it has a decimal comma)',
    to3mf(modelXml(cube.replace('x="1"', 'x="1,5"'))),
  ],
  ['object 7 does not exist', to3mf(modelXml(cube, '<item objectid="7"/>'))],
  ['object 1 contains itself', to3mf(modelXml(assembly(1, 'objectid="1"')))],
  [
    'instances are more than the limit',
    to3mf(modelXml(`<object id="1"/>${doubling.join('')}`, '<item objectid="41"/>')),
  ],
  ['is not twelve numbers', to3mf(modelXml(cube, '<item objectid="1" transform="1 0"/>'))],
  ['its build is empty', to3mf(modelXml(cube, ''))],
  ['"yard" is not a unit', cube3mf(2, 'yard')],
  ['it is not valid XML', to3mf(modelXml(cube).slice(0, -30))],
  ['it is not a zip, or is cut short', cube3mf(2, 'inch').slice(0, 300)],
])('refused: %s', async (cause, bytes) => {
  await expect(read('a.3mf', bytes)).rejects.toThrow(cause);
});
