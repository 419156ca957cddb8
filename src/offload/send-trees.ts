import { transfer } from 'comlink';
import { SceneTree, type AabbTree, type Dimensions } from '../index.js';
import { copyPrimitives } from './copy-primitives.js';
import { transferList } from './transfer-list.js';
import type { SerializedTree } from './tree-shelf.js';

export type SendableTree = AabbTree<Dimensions> | SceneTree;

interface RemoteCache {
  add(trees: SerializedTree[], evictedKeys: number[]): Promise<void>;
}

/** A worker keeps the trees of its latest calls. Calls that need the same trees count as one. */
const CALLS_KEPT = 3;

/** For each worker, the keys that its latest calls needed. */
const histories = new WeakMap<RemoteCache, number[][]>();
const currentKeys = new WeakMap<SendableTree, { revision: number; key: number }>();
let lastKey = 0;

const meshesOf = (tree: SendableTree): SendableTree[] =>
  tree instanceof SceneTree ? tree.instances.map((instance) => instance.tree) : [];

/** A tree gets a new key with each change. A scene's revision follows those of its meshes. */
function keyOf(tree: SendableTree): number {
  const { revision } = tree;
  if (currentKeys.get(tree)?.revision !== revision)
    currentKeys.set(tree, { revision, key: ++lastKey });
  return currentKeys.get(tree)!.key;
}

/**
 * Makes sure that a worker's `TreeShelf` has these trees as they are now, and returns their keys.
 * Call it at the start of every task: it sends only what is new to that worker, so a scene whose
 * parts have moved costs just their matrices.
 *
 * @example
 * await pool.call(async (remote) => {
 *   const [key] = await sendTrees(remote, [tree]);
 *   return remote.pick(key, query);
 * });
 */
export async function sendTrees(remote: RemoteCache, trees: SendableTree[]): Promise<number[]> {
  // Meshes go before the scenes that name them.
  const needed = [...new Set([...trees.flatMap(meshesOf), ...trees])];
  const neededKeys = needed.map(keyOf);
  const keys = trees.map(keyOf);
  const earlier = histories.get(remote) ?? [];
  const held = new Set(earlier.flat());
  const others = earlier.filter((call) => call.join() !== neededKeys.join());
  const history = [neededKeys, ...others].slice(0, CALLS_KEPT);
  const kept = new Set(history.flat());

  const missing = needed.filter((_, at) => !held.has(neededKeys[at])).map(serialize);
  const evicted = [...held].filter((key) => !kept.has(key));
  if (missing.length + evicted.length > 0) {
    const copies = missing.flatMap((tree) =>
      'data' in tree ? [tree.primitives.positions, tree.primitives.indices] : [],
    );
    // If this fails, the worker's cache is in an unknown state, so the next call sends everything.
    histories.delete(remote);
    await remote.add(transfer(missing, transferList(copies)), evicted);
  }
  histories.set(remote, history);
  return keys;
}

function serialize(tree: SendableTree): SerializedTree {
  const key = keyOf(tree);
  if (tree instanceof SceneTree) {
    const instances = tree.instances.map(({ tree: own, matrix, visible, model }, index) => {
      const endId = tree.instances[index + 1]?.firstId ?? tree.size;
      return { key: keyOf(own), matrix, visible, model, endId };
    });
    return { key, instances };
  }
  if (tree.primitives.kind === 'custom') {
    throw new TypeError('A tree of custom primitives cannot be sent to a worker');
  }
  return { key, primitives: copyPrimitives(tree.primitives), data: tree.source.data };
}
