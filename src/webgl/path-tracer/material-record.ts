import { MirroredRepeatWrapping, RepeatWrapping, type Texture } from 'three';
import { isSrgb } from './map-layers.js';
import { FLAGS, MAP_SLOTS, type TracedMaterial } from './traced-material.js';

const MAP_TEXELS = Math.ceil(MAP_SLOTS.length / 4);

/** The texels of a material, in the order in which `materialRecord` lists them. */
const OFFSETS = {
  MATERIAL_COLOR: 0,
  MATERIAL_EMISSION: 1,
  MATERIAL_FINISH: 2,
  MATERIAL_VOLUME: 3,
  MATERIAL_COAT: 4,
  MATERIAL_TRAITS: 5,
  MATERIAL_MAPS: 6,
};

export const MATERIAL_DEFINES = {
  ...OFFSETS,
  ...FLAGS,
  MATERIAL_TEXELS: OFFSETS.MATERIAL_MAPS + MAP_TEXELS,
  WRAP_REPEAT: RepeatWrapping,
  WRAP_MIRROR: MirroredRepeatWrapping,
};

/** What a material's record refers to elsewhere on the GPU. */
export interface MaterialLinks {
  albedoLayer: number;
  emitterDensity: number;
  /** The address of the map in each slot, or 0. */
  maps: number[];
}

export function materialRecord(material: TracedMaterial, links: MaterialLinks): number[] {
  return [
    [...material.color, material.opacity],
    [...material.emission, material.alphaCutoff],
    [material.roughness, material.metalness, material.ior, material.specular],
    [...material.absorption, material.transmission],
    [material.clearcoat, material.clearcoatRoughness, ...material.normalScale],
    [material.flags, links.albedoLayer, links.emitterDensity, 0],
    Array.from({ length: MAP_TEXELS * 4 }, (_, slot) => links.maps[slot] ?? 0),
  ].flat();
}

/** @param uvRow The vertex row that holds the u of the texture's channel. */
export function mapRecord(texture: Texture, layer: number, uvRow: number): number[] {
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  const matrix = texture.matrix.elements;
  return [
    [matrix[0], matrix[3], matrix[6], texture.wrapS],
    [matrix[1], matrix[4], matrix[7], texture.wrapT],
    [layer, uvRow, Number(isSrgb(texture)), 0],
  ].flat();
}
