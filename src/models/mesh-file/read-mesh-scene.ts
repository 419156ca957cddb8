import type { MeshFormat, MeshPart, PartKind } from 'boxwood-bvh/formats';
import type { Drawable } from 'boxwood-bvh/three';
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  LineSegments,
  Mesh,
  Points,
  type Material,
} from 'three';
import type { DecoderName } from '../decoder-packages.js';
import type { ModelReader } from '../model-formats.js';
import { noteWarnings } from '../sources/model-source.js';
import { loadMaterials } from './load-materials.js';
import { PartMaterials } from './part-materials.js';

type DrawableType = new (geometry: BufferGeometry, material: Material | Material[]) => Drawable;

const OBJECT_TYPES: Record<PartKind, DrawableType> = {
  triangles: Mesh,
  segments: LineSegments,
  points: Points,
};
const KIND_NAMES = { triangles: 'Mesh', segments: 'Lines', points: 'Points' };

/** A multiple of 255, so that colours that were bytes fall on entries. */
const COLOR_STEPS = 16 * 255;
const LINEAR_COLORS = Float32Array.from(
  { length: COLOR_STEPS + 1 },
  (_, step) => new Color().setScalar(step / COLOR_STEPS).convertSRGBToLinear().r,
);

/** The reader for a format of `boxwood-bvh/formats`. It makes a three.js object of each part. */
export function meshReader(format: MeshFormat, decoder?: DecoderName): ModelReader {
  return async (source, platform, { split, chordError, signal, onProgress }) => {
    const { file, trees, buildMilliseconds } = await platform.readMesh(source.file.content, {
      name: source.file.name,
      format,
      split,
      chordError,
      decoder: decoder && platform.locateDecoder(decoder),
      signal,
      onProgress: (stage, done) => onProgress?.(stage === 'reading' ? 'Reading' : 'Building', done),
    });
    noteWarnings(source, file);
    const { decodeImage } = platform;
    const materials = new PartMaterials(
      decodeImage && (await loadMaterials(source, file, decodeImage)),
    );

    const objects = file.parts.map((part) => createObject(part, materials));
    return {
      root: objects.reduce((group: Group, object) => group.add(object), new Group()),
      fileData: new Map(objects.map(({ geometry }, at) => [geometry, file.parts[at]])),
      built: trees && {
        trees: new Map(objects.map(({ geometry }, at) => [geometry, trees[at]])),
        milliseconds: buildMilliseconds!,
      },
      fingerprint: file.fingerprint,
      unit: file.unit,
      chordError: file.chordError,
    };
  };
}

function createObject(part: MeshPart, materials: PartMaterials): Drawable {
  const used = part.materials.map(({ name }) => materials.get(name, part));
  const object = new OBJECT_TYPES[part.kind](
    createGeometry(part),
    used.length > 1 ? used : used[0],
  );
  object.name = part.name || KIND_NAMES[part.kind];
  object.position.fromArray(part.origin);
  return object;
}

function createGeometry(part: MeshPart): BufferGeometry {
  const { positions, indices, normals, uvs, colors, materials } = part;
  const geometry = new BufferGeometry();
  geometry.setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  if (normals) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
  if (colors) geometry.setAttribute('color', new BufferAttribute(makeLinear(colors), 3));
  if (materials.length > 1) {
    const corners = indices.length / part.faces.length;
    materials.forEach(({ start, count }, at) => {
      geometry.addGroup(start * corners, count * corners, at);
    });
  }
  return geometry;
}

/** Converts sRGB in place. It uses a table, since a power per channel would stall a large scan. */
function makeLinear(colors: Float32Array): Float32Array {
  for (let at = 0; at < colors.length; at++) {
    colors[at] = LINEAR_COLORS[Math.round(Math.min(1, Math.max(0, colors[at])) * COLOR_STEPS)];
  }
  return colors;
}
