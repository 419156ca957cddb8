import type { MtlMaterial, TextureMap } from 'boxwood-bvh/formats';
import {
  DoubleSide,
  LinearSRGBColorSpace,
  MathUtils,
  MeshPhysicalMaterial,
  SRGBColorSpace,
  type ColorSpace,
  type MeshStandardMaterial,
  type Texture,
} from 'three';
import { defaultMaterial } from '../default-material.js';

export type LoadTexture = (map: TextureMap) => Promise<Texture | null>;

/** MTL's illumination models with refraction, and those with mirror reflection alone. */
const GLASS_MODELS = [4, 6, 7, 9];
const MIRROR_MODELS = [3, 5, 8];

const SLOTS = {
  diffuse: 'map',
  emissive: 'emissiveMap',
  alpha: 'alphaMap',
  roughness: 'roughnessMap',
  metalness: 'metalnessMap',
  bump: 'bumpMap',
  normal: 'normalMap',
} as const;

/** The nearest physically based material to an MTL one. */
export async function convertMaterial(
  mtl: MtlMaterial,
  colorSpace: ColorSpace,
  loadTexture: LoadTexture,
): Promise<MeshStandardMaterial> {
  const opacity = opacityOf(mtl);
  const isGlass = GLASS_MODELS.includes(mtl.illumination ?? 0) && opacity < 1;
  const isPhysical = isGlass || mtl.clearcoat || mtl.sheen;
  const material = isPhysical
    ? physicalMaterial(mtl, colorSpace, isGlass ? 1 - opacity : 0)
    : defaultMaterial();
  // A wholly invisible surface is taken to be an exporter's mistake.
  if (!isGlass && opacity > 0 && opacity < 1) material.setValues({ opacity, transparent: true });
  if (mtl.diffuse && !isGlass) material.color.setRGB(...mtl.diffuse, colorSpace);
  material.roughness = roughnessOf(mtl) ?? material.roughness;
  material.metalness = mtl.metalness ?? 0;
  if (isMirror(mtl)) {
    material.metalness = 1;
    material.color.setRGB(...mtl.specular!, colorSpace);
  }
  if (mtl.emissive) {
    const intensity = Math.max(1, ...mtl.emissive);
    // sRGB ends at 1. A brighter value is a renderer's radiance, which is linear in any file.
    const space = intensity > 1 ? LinearSRGBColorSpace : colorSpace;
    material.emissive.setRGB(...mtl.emissive, space).multiplyScalar(1 / intensity);
    material.emissiveIntensity = intensity;
  }
  await addTextures(material, mtl, loadTexture);
  return material;
}

/** `Tr` is the opposite of `d`, but old exporters wrote "Tr 1" for opaque. */
function opacityOf({ dissolve, transparency = 0 }: MtlMaterial): number {
  return dissolve ?? (transparency < 1 ? 1 - transparency : 1);
}

/** A Phong exponent n has the highlight of a microfacet alpha of √(2 / (n + 2)) (Walter, 2007). */
function roughnessOf({ roughness, shininess, specular }: MtlMaterial): number | undefined {
  if (roughness !== undefined) return roughness;
  if (specular?.every((channel) => channel === 0)) return 1;
  return shininess === undefined ? undefined : (2 / (Math.max(0, shininess) + 2)) ** 0.25;
}

function isMirror({ illumination = 0, diffuse = [0, 0, 0], specular, maps }: MtlMaterial): boolean {
  if (!MIRROR_MODELS.includes(illumination) || !specular || maps.diffuse) return false;
  return Math.max(...diffuse) < Math.max(...specular) / 4;
}

function physicalMaterial(
  mtl: MtlMaterial,
  colorSpace: ColorSpace,
  transmission: number,
): MeshPhysicalMaterial {
  const { refractiveIndex = 1.5, clearcoat = 0, clearcoatRoughness = 0, sheen = 0 } = mtl;
  const material = new MeshPhysicalMaterial({ transmission, clearcoat, clearcoatRoughness, sheen });
  material.setValues({ side: DoubleSide, ior: MathUtils.clamp(refractiveIndex, 1, 2.333) });
  material.sheenColor.setScalar(1);
  // Glass has the colour of its filter; its diffuse colour is often black.
  const tint = [mtl.filter, mtl.diffuse].find((color) => color && Math.max(...color) > 0.1);
  if (transmission > 0 && tint) material.color.setRGB(...tint, colorSpace);
  return material;
}

async function addTextures(
  material: MeshStandardMaterial,
  { maps }: MtlMaterial,
  loadTexture: LoadTexture,
): Promise<void> {
  // Blender writes a normal map as map_Bump, and only its name tells it from a height map.
  const isNormalMap = maps.bump && /norm|nrm|[_-](n|nor|ddn)[._]/i.test(maps.bump.path);
  // Where the colour image is named for alpha too, its own alpha channel is meant.
  const hasOwnAlpha = maps.alpha !== undefined && maps.alpha.path === maps.diffuse?.path;
  const chosen = {
    ...maps,
    ...(isNormalMap && { bump: undefined, normal: maps.normal ?? maps.bump }),
    ...(hasOwnAlpha && { alpha: undefined }),
  };
  const loads = (Object.keys(SLOTS) as (keyof typeof SLOTS)[]).map(async (role) => {
    if (chosen[role]) material[SLOTS[role]] = await loadTexture(chosen[role]);
  });
  await Promise.all(loads);

  for (const texture of [material.map, material.emissiveMap]) {
    if (texture) texture.colorSpace = SRGBColorSpace;
  }
  if (material.emissiveMap && material.emissive.getHex() === 0) material.emissive.setScalar(1);
  if (material.roughnessMap) material.roughness = 1;
  if (material.metalnessMap) material.metalness = 1;
  if (material.alphaMap || hasOwnAlpha) material.setValues({ transparent: true, alphaTest: 0.05 });
  material.bumpScale = chosen.bump?.bumpScale ?? 1;
  material.normalScale.setScalar(chosen.normal?.bumpScale ?? 1);
}
