import type { BufferGeometry, Intersection, Material, Object3D, Raycaster } from 'three';
import { addTo } from '../geometry/multimap.js';
import { AabbTree, SceneTree, type BuildOptions, type MeshPrimitives } from '../index.js';
import { checkObject, wrongArgument } from './check-object.js';
import { drawMode, geometryPrimitives, STRIDES } from './geometry-primitives.js';
import { withIndexCopy } from './index-copy.js';
import { SceneCaster } from './scene-caster.js';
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
  const parts: ScenePart[] = [];
  for (const object of listDrawables(root)) for (const part of partsOf(object)) parts.push(part);
  const keys = treeKeys(parts);
  const partOfKey = new Map<string, ScenePart>();
  keys.forEach((key, part) => partOfKey.set(key, parts[part]));
  return { root, parts, keys, partOfKey };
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
  readonly tree = new SceneTree();
  // These two are made on first use.
  private caster: SceneCaster | null = null;
  private partsOfObject: Map<Object3D, number[]> | null = null;

  private constructor(
    readonly root: Object3D,
    /** Parallel to `tree.instances`. */
    readonly parts: readonly ScenePart[],
    /** Parallel to `parts`, and so are `keys` and `models`. */
    private readonly trees: readonly AabbTree[],
    private readonly keys: readonly string[],
    /** Only an index that joins others has several models, and it borrows its trees. */
    private readonly models: readonly number[] | null = null,
  ) {
    parts.forEach((part, instance) =>
      this.tree.add({
        tree: trees[instance],
        matrix: worldMatrixOf(part).elements,
        visible: isPartShown(part),
        model: models?.[instance],
      }),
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
   * `copyIndices: false` saves the copy of each index, if nothing will reorder it.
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
    const trees = indexes.flatMap((index) => index.trees);
    const keys = indexes.flatMap((index) => index.keys);
    const models = indexes.flatMap((index, model) => index.parts.map(() => model));
    return new SceneIndex(root, parts, trees, keys, models);
  }

  /**
   * Follows the objects' matrices and visibility. No mesh tree is rebuilt, and `tree.revision`
   * goes up only if something changed.
   *
   * @param object Only this object and its descendants are looked at. Give it if you know what has
   * changed, since three.js has to compute the matrix of each object that is looked at.
   */
  update(object: Object3D = this.root): void {
    refreshMatrices(object);
    if (object === this.root) {
      for (let instance = 0; instance < this.parts.length; instance++) this.updatePart(instance);
      return;
    }
    object.traverse((each) =>
      this.instancesOf(each).forEach((instance) => this.updatePart(instance)),
    );
  }

  /**
   * What `raycaster.intersectObject(root)` gives, nearest first, for the matrices as of the last
   * `update`. Like three.js, it hits invisible objects too. With `firstHitOnly` it gives only the
   * nearest hit of all.
   *
   * @example
   * raycaster.setFromCamera(pointer, camera);
   * const [hit] = index.raycast(raycaster);
   */
  raycast(raycaster: Raycaster): Intersection[] {
    if (!raycaster?.ray || !raycaster.layers) throw wrongArgument('a Raycaster', raycaster);
    this.caster ??= new SceneCaster(this.root, this.parts, this.tree, this.trees, this.keys);
    return this.caster.cast(raycaster);
  }

  /**
   * Returns this index, unless objects were added, removed, edited or posed. In that case it
   * returns a new index, which takes over the trees that are still valid, frees the others and
   * builds the missing ones.
   * @internal
   */
  rebuiltIfChanged(): SceneIndex {
    const { root, keys: oldKeys } = this;
    if (this.models) return this;
    const found = listKeyedParts(root);
    const { parts, keys, partOfKey } = found;
    const isSame = ({ object, instanceId }: ScenePart, at: number): boolean =>
      object === parts[at].object &&
      instanceId === parts[at].instanceId &&
      oldKeys[at] === keys[at];
    if (parts.length === this.parts.length && this.parts.every(isSame)) return this;

    const trees = new Map(oldKeys.map((key, part) => [key, this.trees[part]]));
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
    if (this.models) return;
    for (const tree of new Set(this.trees)) tree.dispose();
  }

  private updatePart(instance: number): void {
    const part = this.parts[instance];
    const { matrix, visible, removed } = this.tree.instances[instance];
    if (removed) return;
    const { elements } = worldMatrixOf(part);
    let same = 0;
    while (same < 16 && elements[same] === matrix[same]) same++;
    if (same < 16) this.tree.setMatrix(instance, elements);
    if (isPartShown(part) !== visible) this.tree.setVisible(instance, !visible);
    this.caster?.checkPart(instance);
  }

  private instancesOf(object: Object3D): number[] {
    if (!this.partsOfObject) {
      const map = (this.partsOfObject = new Map<Object3D, number[]>());
      this.parts.forEach((part, instance) => addTo(map, part.object, instance));
    }
    return this.partsOfObject.get(object) ?? [];
  }
}
