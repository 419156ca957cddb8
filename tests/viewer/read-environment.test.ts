import { readFileSync } from 'node:fs';
import { DataTexture, FloatType, RGBAFormat } from 'three';
import {
  EXRExporter,
  NO_COMPRESSION,
  ZIP_COMPRESSION,
} from 'three/addons/exporters/EXRExporter.js';
import { expect, test } from 'vitest';
import { readEnvironment } from '../../src/viewer/tools/path-trace/read-environment.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';

const [WIDTH, HEIGHT] = [8, 20];

function radiance(row) {
  const header = `#?RADIANCE\n# é\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`;
  return Buffer.concat([Buffer.from(header), ...Array(HEIGHT).fill(Buffer.from(row))]);
}

function exr(compression) {
  const texels = new Float32Array(WIDTH * HEIGHT * 4).map((_, at) => at % 7);
  const texture = new DataTexture(texels, WIDTH, HEIGHT, RGBAFormat, FloatType);
  return new EXRExporter().parse(texture, { compression });
}

const run = (value) => [128 + WIDTH, value];
const literal = (value) => [WIDTH, ...Array(WIDTH).fill(value)];
const marker = [2, 2, 0, WIDTH];

test.each([
  ['flat.hdr', () => radiance(Array(4 * WIDTH).fill(128))],
  [
    'ends-in-a-run.hdr',
    () => radiance([...marker, ...[literal, run, literal, run].flatMap((write) => write(128))]),
  ],
  [
    'ends-in-a-literal.hdr',
    () => radiance([...marker, ...[run, run, run, literal].flatMap((write) => write(128))]),
  ],
  ['plain.exr', () => exr(NO_COMPRESSION)],
  ['zipped.exr', () => exr(ZIP_COMPRESSION)],
])('%s opens whole, and is refused wherever it is cut', async (name, write) => {
  const bytes = await write();
  const { width, height } = await readEnvironment(new File([bytes], name));
  expect([width, height]).toEqual([WIDTH, HEIGHT]);
  for (let length = 2; length < bytes.length; length++) {
    const cut = new File([bytes.subarray(0, length)], name);
    await expect(readEnvironment(cut), `at ${length}`).rejects.toThrow(
      `${name} cannot be read as an environment: the file is cut short`,
    );
  }
});

test.each(['page.hdr', 'page.exr'])(
  '%s, which is no image, is not called cut short',
  async (name) => {
    const read = readEnvironment(new File(['<!doctype html>\n<title>Not found</title>\n'], name));
    await expect(read).rejects.toThrow(/cannot be read as an environment: (?!.*cut short)/);
  },
);

describeWithCorpus('a photographed sky', () => {
  test('opens whole, and its first third is refused', async () => {
    const bytes = readFileSync(corpusPath('meshes/env/aristea_wreck_puresky_1k.hdr'));
    expect((await readEnvironment(new File([bytes], 'sky.hdr'))).width).toBe(1024);
    const third = new File([bytes.subarray(0, bytes.length / 3)], 'sky.hdr');
    await expect(readEnvironment(third)).rejects.toThrow(/cut short/);
  });
});
