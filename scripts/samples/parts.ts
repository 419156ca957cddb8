import {
  BoxGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  type BufferGeometry,
  type Material,
  type MeshStandardMaterialParameters,
  type Object3D,
  type Vector3Tuple,
} from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

export function finish(
  name: string,
  color: string,
  roughness: number,
  more: MeshStandardMaterialParameters = {},
): Material {
  return new MeshStandardMaterial({ name, color, roughness, ...more });
}

/** A named mesh. No sample has textures, so its texture coordinates are left out. */
export function part(
  name: string,
  geometry: BufferGeometry,
  material: Material,
  position: Vector3Tuple = [0, 0, 0],
): Mesh {
  const mesh = new Mesh(mergeVertices(geometry.deleteAttribute('uv'), 1e-5), material);
  mesh.name = name;
  mesh.position.fromArray(position);
  return mesh;
}

/** A box whose underside is centred on `foot`. */
export function block(
  name: string,
  size: Vector3Tuple,
  foot: Vector3Tuple,
  material: Material,
): Mesh {
  return part(name, new BoxGeometry(...size).translate(0, size[1] / 2, 0), material, foot);
}

export function group(name: string, ...children: Object3D[]): Group {
  const parent = new Group().add(...children);
  parent.name = name;
  return parent;
}
