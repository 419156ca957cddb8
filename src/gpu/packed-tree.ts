import type { Vec3 } from '../geometry/vector.js';
import { AabbTree, SceneTree, type TreeData } from '../index.js';
import { LINK, NODE_ROWS } from '../kernel/node-format.js';
import { PackedMeshes, trianglesOf } from './packed-meshes.js';
import { PLACEMENT_ROWS, packPlacements } from './placements.js';
import type { RecordArray, RecordArrayFactory } from './record-array.js';
import { boxRadius } from './tree-measures.js';

/** Stacks grow in steps of this many entries, so that similar trees share a compiled shader. */
const STACK_STEP = 16;

const stackNeed = (data: TreeData): number => 3 * data.depth + 1;

/**
 * All that a shader reads of a tree of triangles, or of a scene. Nodes are copied unchanged.
 * Instances of segments or points are left out.
 */
export class PackedTree<Records extends RecordArray> {
  readonly isScene: boolean;
  readonly meshes: PackedMeshes<Records>;
  /** Only a scene uses this and `placements`. */
  readonly topNodes: Records;
  readonly placements: Records;
  /** The origin of the shaders' coordinates, in world space. */
  origin: Vec3 = [0, 0, 0];
  /** The largest coordinate, without its sign, in the outermost tree. */
  radius = 0;
  /** Where a walk of the top level starts: at the root, or at the leaf of a lone instance. */
  topLink = 0;
  /** How many entries a walk's stack must hold. It never shrinks. */
  stackSize = 0;
  private revision: number | undefined;

  /** The arrays are empty until the first `update`. */
  constructor(
    private readonly tree: AabbTree | SceneTree,
    createRecords: RecordArrayFactory<Records>,
  ) {
    this.isScene = tree instanceof SceneTree;
    if (!(this.isScene || (tree instanceof AabbTree && trianglesOf(tree)))) {
      throw new TypeError('Only a tree of triangles can be copied to the GPU');
    }
    this.meshes = new PackedMeshes(createRecords);
    this.topNodes = createRecords('nodes above its instances');
    this.placements = createRecords('visible instances');
  }

  /** Follows a refit or a change to the scene, and returns whether there was one. */
  update(): boolean {
    const { tree } = this;
    if (tree.revision === this.revision) return false;
    const outermost = tree instanceof SceneTree ? this.copyScene(tree) : this.copyMesh(tree);
    this.origin = [...outermost.origin];
    this.radius = boxRadius(outermost);
    this.revision = tree.revision;
    return true;
  }

  dispose(): void {
    this.meshes.dispose();
    this.topNodes.dispose();
    this.placements.dispose();
  }

  private copyMesh(tree: AabbTree): TreeData {
    this.meshes.update([tree]);
    this.growStack(stackNeed(tree.data));
    return tree.data;
  }

  private copyScene(scene: SceneTree): TreeData {
    // A removed instance has an empty tree, which must not count as a new mesh.
    const trees = [...new Set(scene.instances.map(({ tree }) => tree))].filter(
      (tree) => tree.size > 0 && trianglesOf(tree),
    );
    const { topLevel } = scene;
    this.meshes.update(trees);
    this.placements.replace(packPlacements(scene, this.meshes), PLACEMENT_ROWS);
    this.topNodes.replace(topLevel.links, NODE_ROWS);
    this.topLink = topLevel.order.length === 1 ? topLevel.links[LINK] : 0;
    const deepest = trees.reduce((need, { data }) => Math.max(need, stackNeed(data)), 0);
    this.growStack(stackNeed(topLevel) + deepest);
    return topLevel;
  }

  private growStack(need: number): void {
    this.stackSize = Math.max(this.stackSize, Math.ceil(need / STACK_STEP) * STACK_STEP);
  }
}
