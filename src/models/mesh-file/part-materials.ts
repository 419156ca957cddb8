import type { MeshPart } from 'boxwood-bvh/formats';
import {
  LineBasicMaterial,
  PointsMaterial,
  Texture,
  type Material,
  type MeshStandardMaterial,
} from 'three';
import { defaultMaterial, POINT_SIZE } from '../default-material.js';

/** Adapts a file's materials to each part's kind and attributes. Similar parts share a material. */
export class PartMaterials {
  private readonly variants = new Map<string, Material>();

  constructor(private readonly defined = new Map<string, MeshStandardMaterial>()) {}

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
    // Exporters often write one colour several times: as a texture, as vertex colours and as a
    // plain colour. So the most detailed of these replaces the others instead of tinting them.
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
