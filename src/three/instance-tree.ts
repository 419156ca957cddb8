import type { Box3, InstancedMesh, Ray } from 'three';
import { emptyBox, isInRange } from '../geometry/box.js';
import { transformBox } from '../geometry/matrix.js';
import type { Box, TreeData } from '../index.js';
import { TopLevel } from '../tree/top-level/top-level.js';
import { RayWalk } from './ray-walk.js';

/** Up to this many instances, testing each one's sphere is as fast as a tree. */
const FEW_INSTANCES = 256;
/**
 * A build costs as much as a few dozen rays without the tree, so it waits for this many. Instances
 * that move in every frame then seldom cause one.
 */
const RAYS_BEFORE_BUILD = 16;

const walk = /* @__PURE__ */ new RayWalk();

/**
 * A tree over the instances of an `InstancedMesh`, kept until they move. It is the top level of a
 * `SceneTree` without the rest, which keeps a matrix and a box for each instance.
 */
export class InstanceTree {
  private tree: TreeData | null = null;
  private seen: unknown[] = [];
  private rays = 0;

  /**
   * The instances that a ray in the mesh's own space may meet, or null for all of them.
   * @param box The bounds of the instanced geometry.
   */
  near(mesh: InstancedMesh, box: Box3, ray: Ray): number[] | null {
    if (mesh.count <= FEW_INSTANCES) return null;
    const { instanceMatrix, count } = mesh;
    const state = [instanceMatrix, instanceMatrix.version, count, ...box.min, ...box.max];
    if (state.some((value, at) => value !== this.seen[at])) {
      this.dispose();
      this.seen = state;
    }
    if (++this.rays <= RAYS_BEFORE_BUILD) return null;
    this.tree ??= this.build(mesh, box);
    const ids: number[] = [];
    walk.run(this.tree, ray, 0, (id) => ids.push(id));
    return ids.sort((a, b) => a - b);
  }

  /** Frees the tree. Later rays build it again. */
  dispose(): void {
    this.tree = null;
    this.rays = 0;
  }

  /** Leaves out instances whose matrices are not finite, since no ray can hit them. */
  private build({ instanceMatrix, count }: InstancedMesh, { min, max }: Box3): TreeData {
    const local = { min: min.toArray(), max: max.toArray() };
    const placed = emptyBox();
    const matrix = new Float64Array(16);
    const { array } = instanceMatrix;
    const boxOf = (id: number): Box | null => {
      for (let at = 0; at < 16; at++) matrix[at] = array[16 * id + at];
      return isInRange(transformBox(matrix, local, placed)) ? placed : null;
    };
    // The packed copy takes a third of the memory.
    return new TopLevel(boxOf, count).packed;
  }
}
