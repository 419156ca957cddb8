import type { AabbTree, MeshPrimitives } from 'boxwood-bvh';
import { FileError } from 'boxwood-bvh/formats';
import { SceneIndex, type TreeSource } from 'boxwood-bvh/three';
import { TreeWorker } from 'boxwood-bvh/worker';
import {
  Box3,
  PointsMaterial,
  Sphere,
  type BufferGeometry,
  type Group,
  type WebGLRenderer,
} from 'three';
import { explainIndexingError } from './gltf/explain-gltf-error.js';
import type { GltfReader } from './gltf/gltf-reader.js';
import type { LoadedScene } from './loaded-scene.js';
import { measureScene } from './measure-scene.js';
import { readMeshScene } from './mesh-file/read-mesh-scene.js';
import type { LoadOptions, Model, SplitName } from './model.js';
import { countGeometryBytes, disposerOf, drawablesUnder } from './scene-resources.js';
import { localSource } from './sources/local-source.js';
import type { ModelSource } from './sources/model-source.js';
import { remoteSource } from './sources/remote-source.js';

/** Turns files or a URL into a {@link Model}. */
export class ModelLoader {
  private readonly worker = new TreeWorker();
  private gltfReader: GltfReader | undefined;
  /** What only the file's reader knew of each geometry, for when its tree is built again. */
  private readonly rounding = new WeakMap<BufferGeometry, MeshPrimitives['rounding']>();

  /** @param renderer Tells which compressed texture formats there are. */
  constructor(private readonly renderer: WebGLRenderer) {}

  /** Rejects with a message that is fit to show or, if it is cancelled, with `signal.reason`. */
  async load(from: File[] | string, options: LoadOptions = {}): Promise<Model> {
    const { signal } = options;
    let name = typeof from === 'string' ? from : from[0]?.name;
    try {
      const source = await (typeof from === 'string'
        ? remoteSource(from, options)
        : localSource(from, signal));
      name = source.file.name;
      const scene = await this.readScene(source, options);
      return await this.complete(source, scene, options).catch(async (error: unknown) => {
        const isFault = source.format === 'gltf' && !signal?.aborted;
        throw isFault ? await explainIndexingError(source.file, error) : error;
      });
    } catch (error) {
      signal?.throwIfAborted();
      // By name, since an error from the worker has lost its class.
      const { name: kind, message } = error as Error;
      throw kind === 'FileError' || !name ? error : new FileError(name, message);
    }
  }

  /** Replaces `model.index` with one whose trees have another split, and frees the old one. */
  async rebuild(model: Model, split: SplitName, options: LoadOptions = {}): Promise<void> {
    const { index, milliseconds } = await this.buildIndex(model.root, { ...options, split });
    model.index.dispose();
    model.index = index;
    model.split = split;
    model.buildMilliseconds = milliseconds;
  }

  dispose(): void {
    this.worker.dispose();
    this.gltfReader?.dispose();
  }

  private async readScene(source: ModelSource, options: LoadOptions): Promise<LoadedScene> {
    options.signal?.throwIfAborted();
    options.onProgress?.('Reading', 0);
    if (source.format !== 'gltf') return readMeshScene(this.worker, source, source.format, options);
    const { GltfReader } = await import('./gltf/gltf-reader.js');
    this.gltfReader ??= new GltfReader(this.renderer);
    return this.gltfReader.read(source, options);
  }

  private async complete(
    { file: { name }, notices }: ModelSource,
    { root, faces, built, fingerprint }: LoadedScene,
    options: LoadOptions,
  ): Promise<Model> {
    const disposeScene = disposerOf(root);
    let index: SceneIndex | undefined;
    try {
      root.name = name;
      limitFogToPlainPoints(root);
      const indexed = await this.buildIndex(root, options, built?.trees);
      index = indexed.index;
      const measured = await measureScene(index, options);
      if (!measured) throw new FileError(name, 'no geometry found');
      options.signal?.throwIfAborted();
      measured.fingerprint = fingerprint ?? measured.fingerprint;
      const buildMilliseconds = built?.milliseconds ?? indexed.milliseconds;
      const split = options.split ?? 'sah';
      const geometryBytes = countGeometryBytes(root);
      const fields = { name, root, index, split, buildMilliseconds, geometryBytes, notices };
      return createModel({ ...fields, ...measured }, faces, disposeScene);
    } catch (error) {
      index?.dispose();
      disposeScene();
      throw error;
    }
  }

  private async buildIndex(
    root: Group,
    { split, signal, onProgress }: LoadOptions,
    ready?: Map<BufferGeometry, AabbTree>,
  ): Promise<{ index: SceneIndex; milliseconds: number }> {
    const builds: Promise<AabbTree>[] = [];
    let total = 0;
    let done = 0;
    let milliseconds = 0;
    const onTimed = (taken: number): void => void (milliseconds += taken);
    const build = async (drawn: MeshPrimitives<3>, of: BufferGeometry): Promise<AabbTree> => {
      const primitives = { ...drawn, rounding: this.rounding.get(of) };
      total += primitives.count;
      const report = (fraction: number): void =>
        onProgress?.('Building', (done + fraction * primitives.count) / (total || 1));
      const tree =
        ready?.get(of) ??
        (await this.worker.build(primitives, { split, signal, onProgress: report, onTimed }));
      done += primitives.count;
      this.rounding.set(of, (tree.primitives as MeshPrimitives).rounding);
      adoptBounds(of, tree);
      return tree;
    };
    const startBuild: TreeSource = (primitives, geometry) => {
      builds.push(build(primitives, geometry));
      return builds[builds.length - 1];
    };
    try {
      const index = await SceneIndex.buildAsync(root, startBuild, { copyIndices: false });
      return { index, milliseconds };
    } catch (error) {
      await Promise.allSettled(builds.map(async (tree) => (await tree).dispose()));
      throw error;
    }
  }
}

/** The stage shades by depth, with fog, what has neither colours nor light. */
function limitFogToPlainPoints(root: Group): void {
  for (const material of drawablesUnder(root).flatMap((object) => object.material)) {
    Object.assign(material, { fog: material instanceof PointsMaterial && !material.vertexColors });
  }
}

/** Saves three.js a pass over the vertices, and replaces bounds that a glTF states wrongly. */
function adoptBounds(geometry: BufferGeometry, tree: AabbTree): void {
  const bounds = tree.bounds();
  const canBePosed = geometry.morphAttributes.position || geometry.hasAttribute('skinIndex');
  if (!bounds || canBePosed) return;
  geometry.boundingBox = new Box3().setFromArray([...bounds.min, ...bounds.max]);
  geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
}

function createModel(
  fields: Omit<Model, 'describe' | 'dispose'>,
  faces: LoadedScene['faces'],
  disposeScene: () => void,
): Model {
  return {
    ...fields,
    describe(instance, primitive) {
      const { object, instanceId } = this.index.parts[instance];
      return {
        node: object.name || this.name,
        instanceId: instanceId ?? (object.userData.instanceId as number | undefined),
        material: this.index.materialOf(instance, primitive).name,
        face: faces.get(object.geometry)?.[primitive] ?? primitive,
      };
    },
    dispose() {
      this.root.removeFromParent();
      this.index.dispose();
      disposeScene();
    },
  };
}
