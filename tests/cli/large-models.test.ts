import { availableParallelism } from 'node:os';
import { expect, test, vi } from 'vitest';
import { runCommand } from '../../src/cli/run-command.js';
import { knot, randomVectors } from '../support/shapes.js';
import { cubeFaces, toStl, useFolder } from './files.js';

vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: vi.fn() }));

const write = useFolder();
const cube = write('cube.stl', toStl(cubeFaces()));

function writePly(name, { positions, indices = [] }) {
  const header = `ply\nformat binary_little_endian 1.0\nelement vertex ${positions.length / 3}
property float x\nproperty float y\nproperty float z\nelement face ${indices.length / 3}
property list uint uint vertex_indices\nend_header\n`;
  const faces = new Uint32Array((4 * indices.length) / 3).fill(3);
  indices.forEach((vertex, at) => (faces[at + Math.floor(at / 3) + 1] = vertex));
  const parts = [header, positions.buffer, faces.buffer].map((part) => Buffer.from(part));
  return write(name, Buffer.concat(parts));
}

/** Runs the command on a terminal. `screen` is all that was written to it, in order. */
async function runOn(cores, args, columns = 80) {
  vi.mocked(availableParallelism).mockReturnValue(cores);
  const result = { screen: '', out: '', workers: 0, handlesCtrlC: false };
  const handlers = process.listenerCount('SIGINT');
  const countWorker = () => result.workers++;
  process.on('worker', countWorker);
  const show = (text) => {
    result.screen += text;
    result.handlesCtrlC ||= process.listenerCount('SIGINT') > handlers;
  };
  const status = await runCommand(args, {
    viewerFolder: '',
    print: (text) => show((result.out += text)),
    printError: show,
    terminal: { columns, write: show },
  });
  process.off('worker', countWorker);
  return { ...result, status };
}

const ERASED = '\r\x1b[K';
const linesOf = (screen) => screen.split(ERASED)[0].replaceAll('\x1b[K', '').split('\r').slice(1);

async function expectSameOnWorkers(stage, ...args) {
  const [alone, spread] = [await runOn(1, args), await runOn(2, args)];
  expect([alone.workers, spread.workers]).toEqual([0, 2]);
  expect([spread.status, spread.out]).toEqual([alone.status, alone.out]);
  for (const { screen, handlesCtrlC } of [alone, spread]) {
    const shares = linesOf(screen).flatMap((line) =>
      line.startsWith(stage) ? parseInt(line.slice(stage.length)) : [],
    );
    expect(shares.length).toBeGreaterThan(4);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(handlesCtrlC).toBe(false);
  }
  return JSON.parse(spread.out);
}

test(
  'the walls of a large mesh are checked in workers, with the same result',
  { tags: 'slow' },
  async () => {
    const file = writePly('knot.ply', knot(1250, 40));
    const result = await expectSameOnWorkers(
      'Checking',
      'check',
      file,
      '--min-wall',
      '1',
      '--json',
    );
    expect(result).toMatchObject({ triangles: 100_000, isTooThin: true });
  },
);

test('a large cloud is compared in workers, with the same result', { tags: 'slow' }, async () => {
  const random = randomVectors(5);
  const positions = new Float32Array(3 * 500_000);
  for (let at = 0; at < positions.length; at += 3) positions.set(random(1.1), at);
  const cloud = writePly('cloud.ply', { positions });
  const result = await expectSameOnWorkers('Comparing', 'compare', cube, cloud, '--json');
  expect(result.samples).toBe(500_000);
});

test.each([
  ['check', cube, '--min-wall', '1', '--json'],
  ['compare', cube, cube, '--json'],
])('%s starts no worker for a small model, and erases its progress', async (...args) => {
  const { workers, screen, out } = await runOn(8, args);
  expect(workers).toBe(0);
  expect(linesOf(screen)[0]).toBe('cube.stl: Reading 0%');
  expect(screen.split(ERASED)[1]).toBe(out);
  expect(JSON.parse(out).ok).toBe(true);
});

test("progress fits the terminal, escapes a file's name, and is erased before an error", async () => {
  const { screen, status } = await runOn(8, ['check', write('\x07 a long name.stl', 'no')], 12);
  expect(linesOf(screen)).toEqual(['\\u0007 a lo']);
  expect([status, screen.split(ERASED)[1]]).toEqual([2, expect.stringMatching(/^error: /)]);
});
