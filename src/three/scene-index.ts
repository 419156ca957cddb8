import type { BufferGeometry, Material, Object3D } from 'three';
import { AabbTree, SceneTree, type BuildOptions, type MeshPrimitives } from '../index.js';
import { checkObject } from './check-object.js';
import { drawMode, geometryPrimitives, STRIDES } from './geometry-primitives.js';
import { withIndexCopy } from './index-copy.js';
import {
  isPartShown,
  listDrawables,
  materialAt,
  partsOf,
  rangeOf,
  worldMatrixOf,
  type ScenePart,
} from './scene-part.js';
import { treeKeys } from './tree-keys.js';

/** Builds the tree of one geometry, perhaps in a worker, or returns one that it already has. */
export type TreeBuilder = (
  primitives: MeshPrimitives<3>,
  geometry: BufferGeometry,
) => Promise<AabbTree>;

function primitivesOf(part: ScenePart, copyIndices = true): MeshPrimitives<3> {
  const primitives = geometryPrimitives(part.object, rangeOf(part));
  return copyIndices ? withIndexCopy(primitives, part.object.geometry) : primitives;
}

/** The parts under a root, the key of each, and one part for each distinct key. */
interface KeyedParts {
  root: Object3D;
  parts: ScenePart[];
  keys: string[];
  partOfKey: Map<string, ScenePart>;
}

function listKeyedParts(root: Object3D): KeyedParts {
  refreshMatrices(root);
  const parts = listDrawables(root).flatMap(partsOf);
  const keys = treeKeys(parts);
  return { root, parts, keys, partOfKey: new Map(keys.map((key, part) => [key, parts[part]])) };
}

function refreshMatrices(root: Object3D): void {
  checkObject(root);
  root.updateWorldMatrix(true, false);
  // Unlike updateWorldMatrix, this also brings the bind matrices of skins up to date.
  root.updateMatrixWorld(true);
}

/**
 * A three.js subtree as a {@link SceneTree} in world coordinates, with one tree for each distinct
 * geometry. It covers the objects that were there when it was built.
 *
 * @example
 * const index = SceneIndex.build(scene);
 * const hit = index.tree.firstIntersection(ray(origin, direction));
 * if (hit) console.log(index.parts[hit.instance].object.name);
 */
export class SceneIndex {
  readonly tree: SceneTree;

  private constructor(
    readonly root: Object3D,
    /** Parallel to `tree.instances`. */
    readonly parts: readonly ScenePart[],
    trees: AabbTree[],
    /** Parallel to `parts`. Null if the trees are borrowed. */
    private readonly keys: readonly string[] | null,
    /** Parallel to `parts`. Without it, they are all one model. */
    models?: number[],
  ) {
    this.tree = new SceneTree(
      parts.map((part, instance) => ({
        tree: trees[instance],
        matrix: worldMatrixOf(part).toArray(),
        visible: isPartShown(part),
        model: models?.[instance],
      })),
    );
  }

  private static over({ root, parts, keys }: KeyedParts, trees: Map<string, AabbTree>): SceneIndex {
    const placed = keys.map((key) => trees.get(key)!);
    return new SceneIndex(root, parts, placed, keys);
  }

  /** Builds every tree on this thread. */
  static build(root: Object3D, options?: BuildOptions): SceneIndex {
    const found = listKeyedParts(root);
    const trees = new Map<string, AabbTree>();
    for (const [key, part] of found.partOfKey) {
      trees.set(key, AabbTree.build(primitivesOf(part), options));
    }
    return SceneIndex.over(found, trees);
  }

  /**
   * Asks `buildTree` for the tree of every distinct geometry, all at once.
   *
   * @param options.copyIndices False saves the copy of each index, if nothing will reorder it.
   */
  static async buildAsync(
    root: Object3D,
    buildTree: TreeBuilder,
    { copyIndices = true }: { copyIndices?: boolean } = {},
  ): Promise<SceneIndex> {
    const found = listKeyedParts(root);
    const builds = [...found.partOfKey].map(async ([key, part]) => {
      const primitives = primitivesOf(part, copyIndices);
      return [key, await buildTree(primitives, part.object.geometry)] as const;
    });
    const trees = new Map(await Promise.all(builds));
    return SceneIndex.over(found, trees);
  }

  /**
   * One index over several that lie under `root`, each of which stays a model of its own. It
   * borrows their trees, and never frees them.
   */
  static join(root: Object3D, indexes: readonly SceneIndex[]): SceneIndex {
    refreshMatrices(root);
    const parts = indexes.flatMap((index) => index.parts);
    const trees = indexes.flatMap((index) => index.tree.instances.map(({ tree }) => tree));
    const models = indexes.flatMap((index, model) => index.parts.map(() => model));
    return new SceneIndex(root, parts, trees, null, models);
  }

  /**
   * Follows the objects' matrices and visibility. No mesh tree is rebuilt, and `tree.revision`
   * goes up only if something changed.
   */
  update(): void {
    refreshMatrices(this.root);
    this.parts.forEach((part, instance) => {
      const { matrix, visible } = this.tree.instances[instance];
      const { elements } = worldMatrixOf(part);
      if (elements.some((value, place) => value !== matrix[place])) {
        this.tree.setMatrix(instance, elements);
      }
      if (isPartShown(part) !== visible) this.tree.setVisible(instance, !visible);
    });
  }

  /**
   * Returns this index, unless objects were added, removed, edited or posed. In that case it
   * returns a new index, which takes over the trees that are still valid, frees the others and
   * builds the missing ones.
   * @internal
   */
  rebuiltIfChanged(): SceneIndex {
    const { root, keys: oldKeys } = this;
    if (!oldKeys) return this;
    const found = listKeyedParts(root);
    const { parts, keys, partOfKey } = found;
    const isSame = ({ object, instanceId }: ScenePart, at: number): boolean =>
      object === parts[at].object &&
      instanceId === parts[at].instanceId &&
      oldKeys[at] === keys[at];
    if (parts.length === this.parts.length && this.parts.every(isSame)) return this;

    const trees = new Map(oldKeys.map((key, part) => [key, this.tree.instances[part].tree]));
    for (const [key, part] of partOfKey) {
      if (!trees.has(key)) trees.set(key, AabbTree.build(primitivesOf(part)));
    }
    for (const [key, tree] of trees) if (!partOfKey.has(key)) tree.dispose();
    return SceneIndex.over(found, trees);
  }

  /** The material that a primitive of an instance is drawn with. */
  materialOf(instance: number, primitive: number): Material {
    const { object } = this.parts[instance];
    const element = rangeOf(this.parts[instance]).start + primitive * STRIDES[drawMode(object)];
    return materialAt(object, element);
  }

  /** Frees the mesh trees. The three.js objects are left as they are. */
  dispose(): void {
    if (!this.keys) return;
    for (const tree of new Set(this.tree.instances.map(({ tree }) => tree))) tree.dispose();
  }
}
