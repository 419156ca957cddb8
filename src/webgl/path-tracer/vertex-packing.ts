import { MathUtils } from 'three';
import { drawnAttribute, type Drawable } from '../../three/drawn-attribute.js';

/** Stands for a missing normal or tangent. No direction packs to it. */
export const NO_DIRECTION = 0x80008000;

/** One word for each vertex. */
export type VertexRow = Uint32Array;

function rowOf(object: Drawable, wordAt: (vertex: number) => number): VertexRow {
  const row = new Uint32Array(object.geometry.attributes.position?.count ?? 0);
  for (let vertex = 0; vertex < row.length; vertex++) row[vertex] = wordAt(vertex);
  return row;
}

/** Folds a direction onto an octahedron, as two signed 16-bit fractions. */
function packDirection(vectors: Float32Array, vertex: number): number {
  const [x, y, z] = [vectors[vertex * 3], vectors[vertex * 3 + 1], vectors[vertex * 3 + 2]];
  const size = Math.abs(x) + Math.abs(y) + Math.abs(z);
  if (!(size > 0 && size < Infinity)) return NO_DIRECTION;
  const fold = (own: number, other: number): number => {
    const folded = z >= 0 ? own / size : (1 - Math.abs(other) / size) * (own < 0 ? -1 : 1);
    return Math.round(folded * 0x7fff) & 0xffff;
  };
  return fold(x, y) | (fold(y, x) << 16);
}

export function packNormals(object: Drawable): VertexRow {
  const normals = drawnAttribute(object, 'normal');
  return rowOf(object, (vertex) => packDirection(normals, vertex));
}

/** The lowest bit is set where the frame is left-handed. */
export function packTangents(object: Drawable): VertexRow {
  const tangents = drawnAttribute(object, 'tangent');
  return rowOf(object, (vertex) => {
    const word = packDirection(tangents, vertex);
    if (word === NO_DIRECTION) return word;
    return (word & ~1) | Number(object.geometry.attributes.tangent.getW(vertex) < 0);
  });
}

/** A row of u and a row of v, as the bits of floats. */
export function packUvs(object: Drawable, channel: number): VertexRow[] {
  const name = channel === 0 ? 'uv' : `uv${channel}`;
  const uvs = object.geometry.hasAttribute(name) ? object.geometry.getAttribute(name) : undefined;
  const float = new Float32Array(1);
  const bits = new Uint32Array(float.buffer);
  return [0, 1].map((axis) =>
    rowOf(object, (vertex) => {
      float[0] = uvs?.getComponent(vertex, axis) ?? 0;
      return bits[0];
    }),
  );
}

/** A row of red and green and a row of blue and alpha, as 16-bit fractions. */
export function packColors(object: Drawable): VertexRow[] {
  const { geometry } = object;
  const colors = geometry.hasAttribute('color') ? geometry.getAttribute('color') : undefined;
  const fraction = (vertex: number, channel: number): number => {
    const value = colors && channel < colors.itemSize ? colors.getComponent(vertex, channel) : 1;
    return Math.round(MathUtils.clamp(value, 0, 1) * 0xffff);
  };
  return [0, 2].map((channel) =>
    rowOf(object, (vertex) => fraction(vertex, channel) | (fraction(vertex, channel + 1) << 16)),
  );
}
