import type { WebGLRenderer } from 'three';
import { DRACO_GLTF_CONFIG, DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

const DECODER_WORKERS = 2;

// The bundler finds the decoders' files, and serves them with the page. Their workers start on
// first use, and serve every model after that.
const draco = new DRACOLoader().setWorkerLimit(DECODER_WORKERS).setDecoderPath(DRACO_GLTF_CONFIG);
const ktx2 = new KTX2Loader().setWorkerLimit(DECODER_WORKERS);

export function createGltfLoader(renderer: WebGLRenderer): GLTFLoader {
  return new GLTFLoader().setDRACOLoader(draco).setKTX2Loader(ktx2.detectSupport(renderer));
}
