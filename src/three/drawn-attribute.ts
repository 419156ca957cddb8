import { Mesh, Vector3, type Line, type Points, type SkinnedMesh } from 'three';

/** An object that draws a geometry. */
export type Drawable = Mesh | Line | Points;

export function isDrawable(object: object): object is Drawable {
  const flags = object as Partial<Mesh & Line & Points>;
  return Boolean(flags.isMesh ?? flags.isLine ?? flags.isPoints);
}

/** Whether a skin or a morph target moves the vertices away from where the geometry has them. */
export function isPosed(object: Drawable): boolean {
  const isSkinned = (object as Partial<SkinnedMesh>).isSkinnedMesh === true;
  return isSkinned || (object.morphTargetInfluences?.some((weight) => weight !== 0) ?? false);
}

/**
 * The positions, normals or tangents that the vertex shader ends up with, three floats a vertex, in the
 * object's own coordinates. A plain float attribute is returned in place; all others are copied.
 */
export function drawnAttribute(
  object: Drawable,
  name: 'position' | 'normal' | 'tangent',
): Float32Array {
  if (!object.geometry.hasAttribute(name)) return new Float32Array(0);
  const attribute = object.geometry.getAttribute(name);
  const isPlain = attribute.itemSize === 3 && !('isInterleavedBufferAttribute' in attribute);
  if (isPlain && attribute.array instanceof Float32Array && !isPosed(object)) {
    return attribute.array;
  }

  // Lines and points morph as meshes do, but lack the method.
  const reader = 'getVertexAttribute' in object ? object : Mesh.prototype;
  const values = new Float32Array(attribute.count * 3);
  const value = new Vector3();
  for (let vertex = 0; vertex < attribute.count; vertex++) {
    reader.getVertexAttribute.call(object, name, vertex, value);
    if (attribute.itemSize < 3) value.z = 0;
    value.toArray(values, vertex * 3);
  }
  return values;
}
