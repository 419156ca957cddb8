import { expect, test } from 'vitest';
import { OCCT, patchIges, sphereStep } from './packages.js';
import { areaOf, cornerValues, primitivesOf, read, vectorArea } from './reading.js';

const sphere = sphereStep(0.5);

/** How far the centre of a triangle lies inside the sphere of 5 mm, at most. */
const sagOf = (file) =>
  Math.max(
    ...primitivesOf(file).map((corners) => {
      const centre = [0, 1, 2].map((axis) => corners.reduce((sum, at) => sum + at[axis] / 3, 0));
      return 5 - Math.hypot(...centre);
    }),
  );

test.each([undefined, 0.04])('a STEP sphere keeps to the chord error %s', async (chordError) => {
  const text = `\ufeff${sphere.replaceAll('\n', '\r\n')}`;
  const file = await read('a.stp', text, { decoder: OCCT, chordError });
  expect(file).toMatchObject({ unit: 'mm', chordError: chordError ?? 0.01, warnings: [] });
  expect(sagOf(file)).toBeLessThan(file.chordError);
  expect(sagOf(file)).toBeGreaterThan(file.chordError / 4);
  expect(primitivesOf(file).every((face) => Math.hypot(...vectorArea(face)) > 0)).toBe(true);
  expect(file.parts.map(({ name }) => name)).toEqual(['Ball']);
  expect(cornerValues(file.parts[0], 'colors')[0]).toEqual(
    [1, 0.5, 0].map((value) => expect.closeTo(value)),
  );
});

test('IGES in inches is read in millimetres', async () => {
  expect(areaOf(await read('a.igs', patchIges(), { decoder: OCCT }))).toBeCloseTo(6 * 25.4 ** 2, 2);
});

test.each([
  ['a.step', sphere.slice(0, -40), /cut short/],
  ['a.iges', patchIges().slice(0, -81), /cut short/],
  ['a.step', 'solid a', /does not begin as STEP files do/],
  ['a.step', sphere.replace('#21=CLOSED_SHELL', '#21=CLOSED_SHELL)'), /a.step: .*Incorrect Syntax/],
])('a broken %s is refused with its cause', async (name, text, cause) => {
  await expect(read(name, text, { decoder: OCCT })).rejects.toThrow(cause);
});

test.each([undefined, { script: 'file:///no/such/occt.js' }])(
  'without the decoder, the message says how to install it',
  async (decoder) => {
    await expect(read('a.step', sphere, { decoder })).rejects.toThrow('npm install occt-import-js');
  },
);

test('a chord error of zero is refused', async () => {
  await expect(read('a.step', sphere, { chordError: 0 })).rejects.toThrow('at least 0.00001 mm');
});
