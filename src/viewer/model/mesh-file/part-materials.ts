import type { MeshPart } from 'boxwood-bvh/formats';
import {
  LineBasicMaterial,
  PointsMaterial,
  Texture,
  type Material,
  type MeshStandardMaterial,
} from 'three';
import { defaultMaterial, POINT_SIZE } from '../default-material.js';

/** Fits a file's materials to the parts that use them, sharing wherever parts are alike. */
export class PartMaterials {
  private readonly variants = new Map<string, Material>();

  constructor(private readonly defined: Map<string, MeshStandardMaterial>) {}

  get(name: string, part: MeshPart): Material {
    const key = JSON.stringify([name, part.kind, !part.normals, !part.uvs, !part.colors]);
    const material = this.variants.get(key) ?? this.create(name, part);
    material.name = name;
    this.variants.set(key, material);
    return material;
  }

  private create(name: string, { kind, normals, uvs, colors }: MeshPart): Material {
    const surface = this.defined.get(name)?.clone() ?? defaultMaterial();
    if (!uvs || kind !== 'triangles') removeTextures(surface);
    // A texture, vertex colours and a plain colour are three accounts of one colour, and
    // exporters write several: the finest replaces the others rather than tinting them.
    const vertexColors = colors !== undefined && !surface.map;
    if (vertexColors || surface.map) surface.color.setScalar(1);

    const { color } = surface;
    if (kind === 'segments') return new LineBasicMaterial({ color, vertexColors });
    if (kind === 'points') {
      return new PointsMaterial({ color, vertexColors, size: POINT_SIZE, sizeAttenuation: false });
    }
    surface.setValues({ vertexColors, flatShading: !normals });
    return surface;
  }
}

function removeTextures(material: Material): void {
  for (const [slot, value] of Object.entries(material)) {
    if (value instanceof Texture) Object.assign(material, { [slot]: null });
  }
}
