import { FileError } from 'boxwood-bvh/formats';
import { TreeWorker } from 'boxwood-bvh/worker';
import { PointsMaterial, type Group, type WebGLRenderer } from 'three';
import {
  drawablesUnder,
  localSource,
  openModel,
  remoteSource,
  type LoadOptions,
  type Model,
  type Platform,
} from '../../models/index.js';
import { decodeImage } from './decode-image.js';

/** Opens files or a URL as a {@link Model}, with a page's workers and decoders. */
export class ModelLoader {
  private readonly worker = new TreeWorker();
  private readonly platform: Platform = {
    readMesh: (content, options) => this.worker.read(content, options),
    buildTree: (primitives, options) => this.worker.build(primitives, options),
    locateDecoder: (name) => ({
      script: new URL(`decoders/${name}/${name}.js`, document.baseURI).href,
    }),
    createGltfLoader: async () =>
      (await import('./gltf-decoders.js')).createGltfLoader(this.renderer),
    decodeImage,
  };

  /** @param renderer Tells which compressed texture formats there are. */
  constructor(private readonly renderer: WebGLRenderer) {}

  /** Rejects with a message that is fit to show or, if it is cancelled, with `signal.reason`. */
  async load(from: File[] | string, options: LoadOptions = {}): Promise<Model> {
    const { signal } = options;
    let name = typeof from === 'string' ? from : from[0]?.name;
    try {
      const source = await (typeof from === 'string'
        ? remoteSource(from, document.baseURI, options)
        : localSource(from, signal));
      name = source.file.name;
      const model = await openModel(source, this.platform, options);
      limitFogToPlainPoints(model.root);
      return model;
    } catch (error) {
      signal?.throwIfAborted();
      // An error from the worker keeps its name, but not its class.
      const { name: kind, message } = error as Error;
      throw kind === 'FileError' || !name ? error : new FileError(name, message);
    }
  }
}

/** The stage uses fog as a depth cue. Only points without colours need it, since they are unlit. */
function limitFogToPlainPoints(root: Group): void {
  for (const material of drawablesUnder(root).flatMap((object) => object.material)) {
    Object.assign(material, { fog: material instanceof PointsMaterial && !material.vertexColors });
  }
}
