import { BufferAttribute, Mesh, Vector3, type SkinnedMesh } from 'three';
import { replaceObject, addOriginToMatrix } from './place-objects.js';

/** Replaces a skinned mesh with a plain one in its pose, whose vertices are relative to `origin`. */
export function bakePose(mesh: SkinnedMesh, origin: Vector3): Mesh {
  const geometry = (mesh.geometry = mesh.geometry.clone());
  // Float32 weights miss a sum of 1 by 2⁻²⁴, which is half a metre in map coordinates.
  const weights = geometry.attributes.skinWeight;
  const precise = new Float64Array(4 * weights.count).map((_, at) =>
    weights.getComponent(at >> 2, at % 4),
  );
  geometry.setAttribute('skinWeight', new BufferAttribute(precise, 4));
  mesh.normalizeSkinWeights();

  for (const name of ['position', 'normal', 'tangent']) {
    if (geometry.hasAttribute(name)) geometry.setAttribute(name, posed(mesh, name, origin));
  }
  geometry.deleteAttribute('skinIndex').deleteAttribute('skinWeight');
  geometry.morphAttributes = {};
  const baked = new Mesh(geometry, mesh.material);
  replaceObject(mesh, baked);
  addOriginToMatrix(baked, origin);
  return baked;
}

function posed(mesh: SkinnedMesh, name: string, origin: Vector3): BufferAttribute {
  const atRest = mesh.geometry.attributes[name];
  const { count, itemSize } = atRest;
  const values = new BufferAttribute(new Float32Array(count * itemSize), itemSize);
  const value = new Vector3();
  for (let vertex = 0; vertex < count; vertex++) {
    mesh.getVertexAttribute(name, vertex, value);
    const { x, y, z } = name === 'position' ? value.sub(origin) : value.normalize();
    values.setXYZ(vertex, x, y, z);
    if (name === 'tangent') values.setW(vertex, atRest.getW(vertex));
  }
  return values;
}
