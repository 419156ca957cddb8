import { FileError } from 'boxwood-bvh/formats';
import { TreeWorker } from 'boxwood-bvh/worker';
import { PointsMaterial, type Group, type WebGLRenderer } from 'three';
import {
  countGeometryBytes,
  drawablesUnder,
  indexScene,
  localSource,
  openModel,
  remoteSource,
  type LoadOptions,
  type ModelSource,
  type OpenedModel,
  type Platform,
  type SplitName,
} from '../../models/index.js';
import { decodeImage } from './decode-image.js';
import type { GltfDecoders } from './gltf-decoders.js';
import { measureScene } from './measure-scene.js';
import type { Model } from './model.js';

/** Opens files or a URL in a page, and measures the result to make a {@link Model}. */
export class ModelLoader {
  private readonly worker = new TreeWorker();
  private decoders: GltfDecoders | undefined;
  private readonly platform: Platform = {
    readMesh: (content, options) => this.worker.read(content, options),
    buildTree: (primitives, options) => this.worker.build(primitives, options),
    createGltfLoader: async () => {
      const { GltfDecoders } = await import('./gltf-decoders.js');
      this.decoders ??= new GltfDecoders(this.renderer);
      return this.decoders.createLoader();
    },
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
      return await createModel(source, await openModel(source, this.platform, options), options);
    } catch (error) {
      signal?.throwIfAborted();
      // An error from the worker keeps its name, but not its class.
      const { name: kind, message } = error as Error;
      throw kind === 'FileError' || !name ? error : new FileError(name, message);
    }
  }

  /** Replaces `model.index` with one whose trees have another split, and frees the old one. */
  async rebuild(model: Model, split: SplitName, options: LoadOptions = {}): Promise<void> {
    const { index, milliseconds } = await indexScene(model.root, this.platform, {
      ...options,
      split,
    });
    model.index.dispose();
    model.index = index;
    model.split = split;
    model.buildMilliseconds = milliseconds;
  }

  dispose(): void {
    this.worker.dispose();
    this.decoders?.dispose();
  }
}

async function createModel(
  { file: { name }, notices }: ModelSource,
  { root, index, bounds, faces, fingerprint, buildMilliseconds, disposeScene }: OpenedModel,
  options: LoadOptions,
): Promise<Model> {
  const measured = await measureScene(index, options).catch((error: unknown) => {
    index.dispose();
    disposeScene();
    throw error;
  });
  limitFogToPlainPoints(root);
  return {
    name,
    root,
    index,
    split: options.split ?? 'sah',
    buildMilliseconds,
    summary: { ...measured.totals, ...bounds },
    geometryBytes: countGeometryBytes(root),
    notices,
    fingerprint: fingerprint ?? measured.fingerprint,
    describe(this: Model, instance, primitive) {
      const { object, instanceId } = this.index.parts[instance];
      return {
        node: object.name || this.name,
        instanceId: instanceId ?? (object.userData.instanceId as number | undefined),
        material: this.index.materialOf(instance, primitive).name,
        face: faces.get(object.geometry)?.[primitive] ?? primitive,
      };
    },
    dispose(this: Model) {
      this.root.removeFromParent();
      this.index.dispose();
      disposeScene();
    },
  };
}

/** The stage uses fog as a depth cue. Only points without colours need it, since they are unlit. */
function limitFogToPlainPoints(root: Group): void {
  for (const material of drawablesUnder(root).flatMap((object) => object.material)) {
    Object.assign(material, { fog: material instanceof PointsMaterial && !material.vertexColors });
  }
}
