import type { GltfJson, GltfMaterial } from './gltf-json.js';

/**
 * Leaves one scene and no animations, so that only what is shown gets decoded.
 * @param isGeometryOnly Also removes images and empties materials, for a platform without images.
 */
export function simplifyGltf(json: GltfJson, isGeometryOnly: boolean): void {
  if (isGeometryOnly) {
    json.images = json.textures = [];
    json.materials = json.materials?.map(() => ({}));
  }
  json.nodes ??= json.meshes?.map((_, mesh) => ({ mesh }));
  json.scenes = [json.scenes?.[json.scene ?? 0] ?? { nodes: rootNodes(json) }];
  json.scene = 0;
  delete json.animations;
  json.materials?.forEach(convertSpecularGlossiness);
}

export function rootNodes({ nodes = [] }: GltfJson): number[] {
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  return [...nodes.keys()].filter((node) => !children.has(node));
}

/**
 * three.js no longer reads this extension, and would show such a model as bare white metal. The
 * colours carry over; a specular-glossiness texture does not, and counts as half gloss.
 */
function convertSpecularGlossiness(material: GltfMaterial): void {
  const old = material.extensions?.KHR_materials_pbrSpecularGlossiness;
  if (!old) return;
  const { diffuseFactor = [1, 1, 1, 1], specularFactor = [1, 1, 1], glossinessFactor = 1 } = old;
  const isPlain = !old.diffuseTexture && !old.specularGlossinessTexture;
  const isMetal =
    isPlain && Math.max(...diffuseFactor.slice(0, 3)) < Math.max(...specularFactor) / 4;
  material.pbrMetallicRoughness = {
    baseColorFactor: isMetal ? [...specularFactor, diffuseFactor[3]] : diffuseFactor,
    baseColorTexture: old.diffuseTexture,
    metallicFactor: isMetal ? 1 : 0,
    roughnessFactor: 1 - glossinessFactor * (old.specularGlossinessTexture ? 0.5 : 1),
  };
}
