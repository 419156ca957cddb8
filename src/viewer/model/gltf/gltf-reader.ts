import type { WebGLRenderer } from 'three';
import { DRACO_GLTF_CONFIG, DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { LoadedScene } from '../loaded-scene.js';
import type { LoadOptions } from '../model.js';
import type { ModelSource } from '../sources/model-source.js';
import { readGltfScene } from './read-gltf-scene.js';

const DECODER_WORKERS = 2;

/** Reads glTF and GLB with three.js. The bundler finds its decoders, and serves them with the page. */
export class GltfReader {
  private readonly draco = new DRACOLoader().setWorkerLimit(DECODER_WORKERS);
  private readonly ktx2 = new KTX2Loader().setWorkerLimit(DECODER_WORKERS);

  constructor(renderer: WebGLRenderer) {
    this.draco.setDecoderPath(DRACO_GLTF_CONFIG);
    this.ktx2.detectSupport(renderer);
  }

  read(source: ModelSource, { signal }: LoadOptions): Promise<LoadedScene> {
    const loader = new GLTFLoader().setDRACOLoader(this.draco).setKTX2Loader(this.ktx2);
    return readGltfScene(source, loader, signal);
  }

  dispose(): void {
    this.draco.dispose();
    this.ktx2.dispose();
  }
}
