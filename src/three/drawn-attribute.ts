import { Mesh, Vector3, type Line, type Points, type SkinnedMesh } from 'three';

/** An object that draws a geometry. */
export type Drawable = Mesh | Line | Points;

/** Older releases of three.js can pose only positions, and their hits have unposed normals. */
export const POSES_ALL_ATTRIBUTES = 'getVertexAttribute' in Mesh.prototype;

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

  const read = vertexReader(object, name);
  const values = new Float32Array(attribute.count * 3);
  const value = new Vector3();
  for (let vertex = 0; vertex < attribute.count; vertex++) {
    read(vertex, value);
    if (attribute.itemSize < 3) value.z = 0;
    value.toArray(values, vertex * 3);
  }
  return values;
}

/** Reads an attribute of one vertex, in the object's pose. */
export function vertexReader(
  object: Drawable,
  name: string,
): (vertex: number, target: Vector3) => Vector3 {
  // Lines and points morph as meshes do, but lack the methods.
  const methods = 'isMesh' in object ? object : Mesh.prototype;
  if (POSES_ALL_ATTRIBUTES) {
    return (vertex, target) =>
      methods.getVertexAttribute.call(object, name, vertex, target) as Vector3;
  }
  if (name === 'position') return methods.getVertexPosition.bind(object);

  // A direction is morphed as a position is, and skinned as the difference of two positions.
  const { attributes, morphAttributes, morphTargetsRelative } = object.geometry;
  const morph = Mesh.prototype.getVertexPosition.bind({
    morphTargetInfluences: object.morphTargetInfluences,
    geometry: {
      attributes: { position: attributes[name] },
      morphAttributes: { position: morphAttributes[name as 'normal'] },
      morphTargetsRelative,
    },
  });
  if (!('isSkinnedMesh' in object)) return morph;
  const skin = object as SkinnedMesh;
  const base = new Vector3();
  return (vertex, target) =>
    skin
      .applyBoneTransform(vertex, morph(vertex, target))
      .sub(skin.applyBoneTransform(vertex, base.setScalar(0)));
}
