import type { SourceFile } from '../sources/model-source.js';
import { uriReference, type SideReference } from '../sources/side-files.js';

/** The parts of a glTF document that this folder reads. Nothing in them has been validated. */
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

export const COMPONENTS: Record<string, number> = {
  SCALAR: 1,
  VEC2: 2,
  VEC3: 3,
  VEC4: 4,
  MAT2: 4,
  MAT3: 9,
  MAT4: 16,
};
export const COMPONENT_BYTES: Record<number, number> = {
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

/** Where a GLB gives the length of its JSON, and where that starts. */
const GLB_LENGTH_AT = 12;
const GLB_JSON_AT = 20;

/** The JSON of a glTF or GLB file. The rest of a GLB is not read. */
export async function readJsonText(content: Blob): Promise<string> {
  const head = await content.slice(0, GLB_JSON_AT).arrayBuffer();
  const isGlb =
    head.byteLength === GLB_JSON_AT && new TextDecoder().decode(head).startsWith('glTF');
  if (!isGlb) return content.text();
  const length = new DataView(head).getUint32(GLB_LENGTH_AT, true);
  return content.slice(GLB_JSON_AT, GLB_JSON_AT + length).text();
}

export const isEmbedded = (uri: string): boolean => /^data:/i.test(uri);

/** The buffers and images that a glTF or GLB file names. */
export async function gltfReferences({ content }: SourceFile): Promise<SideReference[]> {
  const { buffers = [], images = [] } = JSON.parse(await readJsonText(content)) as GltfJson;
  const uris = [...buffers, ...images].flatMap(({ uri }) => uri ?? []);
  return uris.filter((uri) => !isEmbedded(uri)).map(uriReference);
}
