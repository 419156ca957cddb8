import { FileError } from 'boxwood-bvh/formats';
import type { SceneIndex } from 'boxwood-bvh/three';
import { planConversion, scaleSummary } from './convert-unit.js';
import { indexScene } from './index-scene.js';
import type { LoadedScene, LoadOptions } from './loaded-scene.js';
import { measureScene } from './measure-scene.js';
import type { Model } from './model.js';
import type { Platform } from './platform.js';
import { countGeometryBytes, disposerOf } from './scene-resources.js';
import type { ModelSource } from './sources/model-source.js';

/** Reads a model with the reader of its format, builds its trees and measures it. */
export async function openModel(
  source: ModelSource,
  platform: Platform,
  options: LoadOptions = {},
): Promise<Model> {
  const { signal, onProgress, split = 'sah' } = options;
  const { format, notices, leftOut } = source;
  const { name } = source.file;
  signal?.throwIfAborted();
  onProgress?.('Reading', 0);
  const scene = await format.read(source, platform, options);
  scene.root.name = name;
  const disposeScene = disposerOf(scene.root);
  let index: SceneIndex | undefined;
  try {
    const indexed = await indexScene(scene, platform, options);
    index = indexed.index;
    const measured = await measureScene(index, options);
    if (!measured) throw new FileError(name, 'no geometry found');
    signal?.throwIfAborted();
    // The fingerprint is taken first, so that it does not depend on the unit.
    const fingerprint = scene.fingerprint ?? measured.fingerprint;
    const { factor, notices: unitNotices, ...units } = planConversion(name, scene, options);
    notices.push(...unitNotices);
    if (factor !== 1) {
      scene.root.position.multiplyScalar(factor);
      scene.root.scale.multiplyScalar(factor);
      index.update();
    }
    const summary = scaleSummary(measured.summary, factor);
    const fields = { name, format, notices, leftOut, split, summary, fingerprint };
    return createModel({ ...fields, ...indexed, ...units }, scene, platform, disposeScene);
  } catch (error) {
    index?.dispose();
    disposeScene();
    signal?.throwIfAborted();
    throw scene.explainError ? await scene.explainError(error) : error;
  }
}

/**
 * The model keeps nothing else of the scene or the source, so that the file's bytes can be freed.
 */
function createModel(
  fields: Omit<Model, 'root' | 'geometryBytes' | 'describe' | 'rebuild' | 'dispose'>,
  { root, fileData }: LoadedScene,
  platform: Platform,
  disposeScene: () => void,
): Model {
  return {
    ...fields,
    root,
    geometryBytes: countGeometryBytes(root),
    describe(instance, primitive) {
      const { object, instanceId } = this.index.parts[instance];
      return {
        node: object.name || this.name,
        instanceId: instanceId ?? (object.userData.instanceId as number | undefined),
        material: this.index.materialOf(instance, primitive).name,
        face: fileData.get(object.geometry)?.faces[primitive] ?? primitive,
      };
    },
    async rebuild(options) {
      const indexed = await indexScene({ root, fileData }, platform, options);
      this.index.dispose();
      Object.assign(this, indexed, { split: options.split });
    },
    dispose() {
      root.removeFromParent();
      this.index.dispose();
      disposeScene();
    },
  };
}
