/** The parts of a glTF document that are looked at here. Nothing in them has been checked yet. */
export interface GltfJson {
  extensionsRequired?: string[];
  extensions?: { CESIUM_RTC?: { center: number[] } };
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: GltfNode[];
  meshes?: { name?: string; primitives: GltfPrimitive[] }[];
  accessors?: GltfAccessor[];
  bufferViews?: GltfBufferView[];
  buffers?: { uri?: string; byteLength: number; extensions?: object }[];
  images?: { uri?: string }[];
  textures?: { source?: number }[];
  materials?: GltfMaterial[];
  animations?: unknown[];
}

export interface GltfNode {
  name?: string;
  mesh?: number;
  children?: number[];
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  extensions?: { EXT_mesh_gpu_instancing?: { attributes: Record<string, number> } };
}

export interface GltfPrimitive {
  attributes: Record<string, number>;
  indices?: number;
  mode?: number;
  material?: number;
}

export interface GltfAccessor {
  bufferView?: number;
  byteOffset?: number;
  componentType: number;
  type: string;
  count: number;
  sparse?: object;
}

export interface GltfBufferView {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride?: number;
  extensions?: object;
}

export interface GltfMaterial {
  pbrMetallicRoughness?: object;
  extensions?: {
    KHR_materials_pbrSpecularGlossiness?: {
      diffuseFactor?: number[];
      diffuseTexture?: object;
      specularFactor?: number[];
      glossinessFactor?: number;
      specularGlossinessTexture?: object;
    };
  };
}

/** The modes below this one are points and lines. */
export const TRIANGLES_MODE = 4;

const COMPONENTS: Record<string, number> = {
  SCALAR: 1,
  VEC2: 2,
  VEC3: 3,
  VEC4: 4,
  MAT2: 4,
  MAT3: 9,
  MAT4: 16,
};
const COMPONENT_BYTES: Record<number, number> = {
  5120: 1,
  5121: 1,
  5122: 2,
  5123: 2,
  5125: 4,
  5126: 4,
};

/** NaN if the accessor has no valid type. */
export function itemBytesOf({ type, componentType }: GltfAccessor): number {
  return COMPONENTS[type] * COMPONENT_BYTES[componentType];
}
