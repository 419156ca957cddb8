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
