import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { block, polygon, prism } from '../analysis/solids.js';
import { cubeFaces, toObj, toPlyCloud, toStl, useFolder } from './files.js';
import { boxwood } from './run-boxwood.js';

const write = useFolder();
const assembly = (name, parts) =>
  write(
    name,
    Object.entries(parts)
      .map(([part, faces]) => `o ${part}\n${toObj(faces)}`)
      .join(''),
  );

const Plate = block([-5, -5, -2], [5, 5, 0]);
const Bracket = block([-2, -2, -0.3], [2, 2, 3]);
const Seated = block([3, 3, 0], [4, 4, 1]);
const sunk = assembly('sunk.obj', { Plate, Bracket, Seated });
const seated = assembly('seated.obj', { Plate, Seated });

describe('clash', () => {
  test('names a sunk bracket, with its depth and place', async () => {
    const { status, ok, clashes } = await boxwood('clash', sunk, '--json');
    expect([status, ok]).toEqual([1, false]);
    expect(clashes).toMatchObject([{ parts: ['Plate', 'Bracket'], depth: expect.closeTo(0.3, 5) }]);
    expect(Math.abs(clashes[0].point[2] + 0.15)).toBeLessThanOrEqual(0.15);
    expect((await boxwood('clash', sunk)).out).toMatch(
      /0\.3 +Plate and Bracket, at \(.*Failed: 1 clash\.$/s,
    );
  });

  test('passes seated parts, and a depth at the tolerance', async () => {
    expect((await boxwood('clash', seated)).out).toMatch(/Passed: no parts clash\.$/);
    expect((await boxwood('clash', sunk, '--tolerance', '0.3')).status).toBe(0);
  });

  test('lists chord error only with --strict', async () => {
    const Flange = prism(polygon(4, 7), 2, [polygon(8, 2)]);
    const bolted = assembly('bolted.obj', { Flange, Bolt: prism(polygon(12, 2), 4) });
    expect((await boxwood('clash', bolted)).status).toBe(0);
    expect((await boxwood('clash', bolted, '--strict')).status).toBe(1);
  });

  test('numbers the bodies of an STL', async () => {
    const { clashes } = await boxwood(
      'clash',
      write('two.stl', toStl([...Plate, ...Bracket])),
      '--json',
    );
    expect(clashes[0].parts).toEqual([
      expect.stringMatching(/\(body 1\)$/),
      expect.stringMatching(/\(body 2\)$/),
    ]);
  });

  test('says what it could not judge', async () => {
    const Floor = [
      [
        [-1, -1, 0],
        [1, -1, 0],
        [0, 1, 0],
      ],
    ];
    const Fin = [
      [
        [0, 0, -1],
        [0, 0, 1],
        [0, 3, 0],
      ],
    ];
    const sheets = assembly('sheets.obj', { Floor, Fin });
    expect(await boxwood('clash', sheets, '--json')).toMatchObject({
      status: 1,
      clashes: [],
      unjudged: [{ parts: ['Floor', 'Fin'] }],
      openParts: ['Floor', 'Fin'],
    });
    expect((await boxwood('clash', sheets, '--allow', 'openSheets')).out).toMatch(
      /Not closed.*Floor, Fin.*Passed, as far as/s,
    );
    expect((await boxwood('clash', assembly('one.obj', { Plate }))).out).toMatch(/only one part/);
    expect(await boxwood('clash', write('cloud.ply', toPlyCloud([[0, 0, 0]])))).toMatchObject({
      status: 2,
      error: expect.stringContaining('no triangles'),
    });
  });
});

describe('check', () => {
  test("trusts the volume if only a hole's facets overlap a bolt", async () => {
    const Flange = prism(polygon(4, 7), 2, [polygon(8, 2)]);
    const doubtsOf = async (radius) => {
      const file = assembly('flange.obj', { Flange, Bolt: prism(polygon(12, radius), 4) });
      return (await boxwood('check', file, '--json')).volumeDoubts;
    };
    expect(await doubtsOf(2)).toEqual([]);
    expect(await doubtsOf(2.5)).toEqual([expect.stringContaining('overlap')]);
  });

  test('points to a clash, and to none among seated parts', async () => {
    const { status, out } = await boxwood('check', sunk);
    expect(status).toBe(0);
    expect(out).toMatch(/Passed, but Plate and Bracket clash by 0\.3\..*boxwood clash\.$/);
    expect((await boxwood('check', seated)).out).toMatch(/Passed\.$/);
    const buried = assembly('buried.obj', { Plate, Insert: block([0, 0, -1.5], [1, 1, -0.5]) });
    expect((await boxwood('check', buried, '--json')).clashes).toMatchObject([
      { parts: ['Plate', 'Insert'] },
    ]);
  });

  const good = write('parts/good.stl', toStl(cubeFaces()));
  const open = write('parts/more/open.stl', toStl(cubeFaces().slice(1)));
  write('parts/notes.md', 'Not a model');
  write('parts/.hidden.stl', 'Not a model');

  test('gives a line for each model of a folder, and one status', async () => {
    const { status, out } = await boxwood('check', dirname(good));
    expect(status).toBe(1);
    expect(out).toMatch(
      /good\.stl +Passed\..*open\.stl +Failed: open edges \(3\)\.1 passed, 1 failed\.$/,
    );
    expect(await boxwood('check', good, open, '--allow', 'openEdges', '--json')).toMatchObject({
      status: 0,
      ok: true,
      files: [
        { file: good, triangles: 12 },
        { file: open, triangles: 11 },
      ],
    });
  });

  test('goes on after a file that cannot be read, or a folder without models', async () => {
    const empty = dirname(write('empty/notes.md', ''));
    const { status, files, error } = await boxwood(
      'check',
      `${good}.missing`,
      empty,
      good,
      '--json',
    );
    expect([status, files.map(({ ok }) => ok)]).toEqual([2, [false, false, true]]);
    expect(error).toMatch(/no such file.*holds no models/);
  });
});
