import { AabbTree, SceneTree, type MeshPrimitives, type TreeData } from '../index.js';

/** A tree as plain data. A scene names its instances' trees by their keys. */
export type SerializedTree =
  | { key: number; primitives: MeshPrimitives; data: TreeData }
  | {
      key: number;
      instances: {
        key: number;
        matrix: Float64Array;
        visible: boolean;
        model: number;
        endId: number;
      }[];
    };

/**
 * In a worker: holds copies of the page's trees. A service that extends it can be given trees by
 * `sendTrees`.
 *
 * @example
 * class Picker extends TreeShelf {
 *   pick(key: number, query: RayQuery) {
 *     return this.treeAt(key).firstIntersection(query);
 *   }
 * }
 * exposeService(new Picker());
 */
export class TreeShelf {
  private readonly treesByKey = new Map<number, AabbTree | SceneTree>();

  /** Stores `trees`, and frees those with `evictedKeys`. `sendTrees` calls this. */
  add(trees: SerializedTree[], evictedKeys: number[]): void {
    for (const key of evictedKeys) {
      const tree = this.treesByKey.get(key);
      if (tree instanceof AabbTree) tree.dispose();
      this.treesByKey.delete(key);
    }
    for (const tree of trees) this.treesByKey.set(tree.key, this.deserialize(tree));
  }

  protected treeAt(key: number): AabbTree | SceneTree {
    const tree = this.treesByKey.get(key);
    if (!tree) throw new RangeError(`This worker has not been sent tree ${key}`);
    return tree;
  }

  private deserialize(serialized: SerializedTree): AabbTree | SceneTree {
    if ('data' in serialized) {
      return AabbTree.fromData(serialized.primitives as MeshPrimitives<3>, serialized.data);
    }
    const scene = new SceneTree();
    for (const { key, endId, ...placement } of serialized.instances) {
      scene.add({ tree: this.treeAt(key) as AabbTree, ...placement });
      // A removed instance has an empty tree, but its ids stay taken.
      scene.source.size = endId;
    }
    return scene;
  }
}
