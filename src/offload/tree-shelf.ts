import { AabbTree, SceneTree, type MeshPrimitives, type TreeData } from '../index.js';

/** A tree as plain data. A scene names its instances' trees by their keys. */
export type Parcel =
  | { key: number; primitives: MeshPrimitives; data: TreeData }
  | {
      key: number;
      instances: { key: number; matrix: Float64Array; visible: boolean; model: number }[];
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
  private readonly trees = new Map<number, AabbTree | SceneTree>();

  /** Called by `sendTrees`. */
  restock(parcels: Parcel[], droppedKeys: number[]): void {
    for (const key of droppedKeys) {
      const tree = this.trees.get(key);
      if (tree instanceof AabbTree) tree.dispose();
      this.trees.delete(key);
    }
    for (const parcel of parcels) this.trees.set(parcel.key, this.unpack(parcel));
  }

  protected treeAt(key: number): AabbTree | SceneTree {
    const tree = this.trees.get(key);
    if (!tree) throw new RangeError(`This worker has not been sent tree ${key}`);
    return tree;
  }

  private unpack(parcel: Parcel): AabbTree | SceneTree {
    if ('data' in parcel) {
      return AabbTree.fromData(parcel.primitives as MeshPrimitives<3>, parcel.data);
    }
    return new SceneTree(
      parcel.instances.map(({ key, ...place }) => ({
        tree: this.treeAt(key) as AabbTree,
        ...place,
      })),
    );
  }
}
