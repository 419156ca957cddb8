import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BoxGeometry } from 'three';
import { afterAll } from 'vitest';

/** Gives a test file a folder. Returns a function that writes a file there and returns its path. */
export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'boxwood-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return function write(name, content) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  };
}

/** The triangles of a cube, each three corners. */
export function cubeFaces(side = 2, centre = [0, 0, 0]) {
  const { array } = new BoxGeometry(side, side, side).toNonIndexed().attributes.position;
  const corner = (at) => centre.map((middle, axis) => middle + array[3 * at + axis]);
  return Array.from({ length: 12 }, (_, face) => [0, 1, 2].map((k) => corner(3 * face + k)));
}

const lines = (...parts) => parts.flat(Infinity).join('\n') + '\n';

export const toObj = (faces) =>
  lines(faces.map((face) => [face.map((corner) => `v ${corner.join(' ')}`), 'f -3 -2 -1']));

export const toStl = (faces) =>
  lines(
    'solid cube',
    faces.map((face) => [
      'facet normal 0 0 0\nouter loop',
      face.map((corner) => `vertex ${corner.join(' ')}`),
      'endloop\nendfacet',
    ]),
    'endsolid cube',
  );

export const toPly = (faces, ...comments) =>
  lines(
    'ply\nformat ascii 1.0',
    comments,
    `element vertex ${3 * faces.length}`,
    ['x', 'y', 'z'].map((axis) => `property float ${axis}`),
    `element face ${faces.length}\nproperty list uchar int vertex_indices\nend_header`,
    faces.flat().map((corner) => corner.join(' ')),
    faces.map((_, face) => `3 ${3 * face} ${3 * face + 1} ${3 * face + 2}`),
  );

export const toPlyCloud = (points) =>
  lines(
    `ply\nformat ascii 1.0\nelement vertex ${points.length}`,
    ['x', 'y', 'z'].map((axis) => `property float ${axis}`),
    'end_header',
    points.map((point) => point.join(' ')),
  );

export const toBuffer = (faces) => Buffer.from(Float32Array.from(faces.flat(2)).buffer);

/** A document for the buffer at `uri`. `more` replaces parts of it. */
export function toGltf(faces, uri, more = {}) {
  const byteLength = 36 * faces.length;
  const box = { min: [-1, -1, -1], max: [1, 1, 1] };
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 * faces.length, ...box },
    ],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ uri, byteLength }],
    ...more,
  });
}

export function toGlb(json) {
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const header = Uint32Array.of(0x46546c67, 2, 20 + text.length, text.length, 0x4e4f534a);
  return Buffer.concat([Buffer.from(header.buffer), text]);
}
