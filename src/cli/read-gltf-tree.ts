import type { SceneTree } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { explainIndexingError } from '../viewer/model/gltf/explain-gltf-error.js';
import type { GltfJson } from '../viewer/model/gltf/gltf-json.js';
import { readGltfScene } from '../viewer/model/gltf/read-gltf-scene.js';
import type { ModelSource } from '../viewer/model/sources/model-source.js';
import { dracoLoader } from './draco-loader.js';

/** The viewer's own reading of a glTF, so the two agree on skins, morphs, instances and faults. */
export async function readGltfTree(source: ModelSource): Promise<SceneTree> {
  const loader = new GLTFLoader()
    .setDRACOLoader(dracoLoader as unknown as DRACOLoader)
    .register((parser) => ({ name: 'BOXWOOD_geometry', beforeRoot: () => dropLooks(parser) }));
  const { root } = await readGltfScene(source, loader);
  try {
    return SceneIndex.build(root).tree;
  } catch (error) {
    throw await explainIndexingError(source.file, error);
  }
}

/** Images need a browser, and say nothing of the shape. */
function dropLooks(parser: GLTFParser): null {
  const json = parser.json as GltfJson;
  json.images = json.textures = [];
  json.materials = json.materials?.map(() => ({}));
  return null;
}
