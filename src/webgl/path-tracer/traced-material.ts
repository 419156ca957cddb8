import {
  BackSide,
  FrontSide,
  MathUtils,
  type Color,
  type Material,
  type MeshPhongMaterial,
  type MeshPhysicalMaterial,
  type Texture,
} from 'three';

/** The textures that the tracer reads, by their names in three.js. */
export const MAP_SLOTS = [
  'map',
  'alphaMap',
  'roughnessMap',
  'metalnessMap',
  'normalMap',
  'emissiveMap',
  'transmissionMap',
  'clearcoatMap',
  'clearcoatRoughnessMap',
] as const;

export const FLAGS = {
  FLAG_HIDES_FRONT: 1,
  FLAG_HIDES_BACK: 2,
  FLAG_MASK: 4,
  FLAG_BLEND: 8,
  FLAG_UNLIT: 16,
  FLAG_FLAT: 32,
  FLAG_VERTEX_COLORS: 64,
  FLAG_SOLID: 128,
};

/** Any three.js material, in the terms of glTF's metallic-roughness model. */
export interface TracedMaterial {
  flags: number;
  color: number[];
  opacity: number;
  alphaCutoff: number;
  emission: number[];
  roughness: number;
  metalness: number;
  ior: number;
  specular: number;
  transmission: number;
  /** The absorption coefficient, per unit of length. */
  absorption: number[];
  clearcoat: number;
  clearcoatRoughness: number;
  normalScale: number[];
  /** Parallel to `MAP_SLOTS`. */
  maps: (Texture | undefined)[];
}

type AnyMaterial = Material &
  Partial<
    Omit<MeshPhysicalMaterial, keyof Material> & Pick<MeshPhongMaterial, 'shininess' | 'specular'>
  >;

export const DEFAULT_IOR = 1.5;
/** At an index of 1 a refracted ray has no halfway vector. */
const MIN_IOR = 1.001;
/** What a dielectric of the default index reflects head-on. */
const DEFAULT_REFLECTANCE = 0.04;
/** Keeps the absorption of a black attenuation colour finite. */
const MIN_TRANSMITTANCE = 1e-6;

const saturate = (value = 0): number => MathUtils.clamp(value, 0, 1);
const brightest = ({ r, g, b }: Color): number => Math.max(r, g, b);

function flagsOf(material: AnyMaterial): number {
  const isSolid = Boolean(material.transmission && material.thickness);
  const conditions: Record<keyof typeof FLAGS, boolean | undefined> = {
    FLAG_HIDES_FRONT: material.side === BackSide,
    FLAG_HIDES_BACK: material.side === FrontSide && !isSolid,
    FLAG_MASK: material.alphaTest > 0,
    FLAG_BLEND: material.transparent || material.alphaHash || !material.visible,
    FLAG_UNLIT: 'isMeshBasicMaterial' in material,
    FLAG_FLAT: material.flatShading,
    FLAG_VERTEX_COLORS: material.vertexColors,
    FLAG_SOLID: isSolid,
  };
  const names = Object.keys(FLAGS) as (keyof typeof FLAGS)[];
  return names.reduce((flags, name) => (conditions[name] ? flags | FLAGS[name] : flags), 0);
}

/** Lambert materials have no gloss. A Phong exponent n is a lobe of width √(2 / (n + 2)). */
function glossOf(material: AnyMaterial): { roughness: number; specular: number } {
  const { roughness, shininess = 0, specular, specularIntensity = 1 } = material;
  if (roughness !== undefined) {
    const tint = material.specularColor ? brightest(material.specularColor) : 1;
    return { roughness: saturate(roughness), specular: saturate(specularIntensity * tint) };
  }
  return {
    roughness: (2 / (Math.max(shininess, 0) + 2)) ** 0.25,
    specular: specular ? saturate(brightest(specular) / DEFAULT_REFLECTANCE) : 0,
  };
}

function absorptionOf({ attenuationColor, attenuationDistance }: AnyMaterial): number[] {
  if (!attenuationColor || !attenuationDistance) return [0, 0, 0];
  return [...attenuationColor].map(
    (passed) => -Math.log(MathUtils.clamp(passed, MIN_TRANSMITTANCE, 1)) / attenuationDistance,
  );
}

export function tracedMaterial(material: AnyMaterial): TracedMaterial {
  const { color = [0.8, 0.8, 0.8], emissive = [0, 0, 0], emissiveIntensity = 1 } = material;
  return {
    flags: flagsOf(material),
    color: [...color],
    opacity: material.visible ? material.opacity : 0,
    alphaCutoff: material.alphaTest,
    emission: [...emissive].map((channel) => Math.max(channel * emissiveIntensity, 0)),
    ...glossOf(material),
    metalness: saturate(material.metalness),
    ior: Math.max(material.ior ?? DEFAULT_IOR, MIN_IOR),
    transmission: saturate(material.transmission),
    absorption: absorptionOf(material),
    clearcoat: saturate(material.clearcoat),
    clearcoatRoughness: saturate(material.clearcoatRoughness),
    normalScale: [...(material.normalScale ?? [1, 1])],
    // A texture that is still loading has no image.
    maps: MAP_SLOTS.map((slot) => (material[slot]?.image ? material[slot] : undefined)),
  };
}
