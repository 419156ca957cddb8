import type { WebGLRenderer } from 'three';
import { DRACO_GLTF_CONFIG, DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

const DECODER_WORKERS = 2;

/** The Draco and KTX2 decoders. The bundler finds their files, and serves them with the page. */
export class GltfDecoders {
  private readonly draco = new DRACOLoader().setWorkerLimit(DECODER_WORKERS);
  private readonly ktx2 = new KTX2Loader().setWorkerLimit(DECODER_WORKERS);

  constructor(renderer: WebGLRenderer) {
    this.draco.setDecoderPath(DRACO_GLTF_CONFIG);
    this.ktx2.detectSupport(renderer);
  }

  createLoader(): GLTFLoader {
    return new GLTFLoader().setDRACOLoader(this.draco).setKTX2Loader(this.ktx2);
  }

  dispose(): void {
    this.draco.dispose();
    this.ktx2.dispose();
  }
}
