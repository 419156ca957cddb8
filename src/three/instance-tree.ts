import { Box3, type InstancedMesh, type Ray } from 'three';
import { emptyBox } from '../geometry/box.js';
import { transformBox } from '../geometry/matrix.js';
import { maxNorm } from '../geometry/vector.js';
import { AabbTree, MAX_COORDINATE, custom, type Box } from '../index.js';
import { rootBox } from '../tree/data/tree-data.js';
import { idsNearRay, roundingMargin } from './local-ray.js';

/** Up to this many instances, testing each one's sphere is as fast as a tree. */
const FEW_INSTANCES = 256;
/**
 * A build costs as much as a few dozen rays without the tree, so it waits for this many. Instances
 * that move in every frame then seldom cause one.
 */
const RAYS_BEFORE_BUILD = 16;

/**
 * A tree over the instances of an `InstancedMesh`, kept until they move. Like the top level of a
 * `SceneTree`, it is a tree of `custom` primitives, one transformed box for each instance. It does
 * without the rest of a `SceneTree`, which takes about 650 bytes for each instance.
 */
export class InstanceTree {
  private tree: AabbTree | null = null;
  private seen: unknown[] = [];
  private rays = 0;
  private readonly extent = new Box3();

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
    return idsNearRay(this.tree, ray, roundingMargin(this.extent, ray));
  }

  /** Frees the tree. Later rays build it again. */
  dispose(): void {
    this.tree?.dispose();
    this.tree = null;
    this.rays = 0;
  }

  /** Leaves out instances whose matrices are not finite, since no ray can hit them. */
  private build({ instanceMatrix, count }: InstancedMesh, { min, max }: Box3): AabbTree {
    const local = { min: min.toArray(), max: max.toArray() };
    const placed = emptyBox();
    const matrix = new Float64Array(16);
    const box = (id: number): Box => {
      for (let at = 0; at < 16; at++) matrix[at] = instanceMatrix.array[16 * id + at];
      return transformBox(matrix, local, placed);
    };
    const isFinite = ({ min, max }: Box): boolean => maxNorm(min) + maxNorm(max) <= MAX_COORDINATE;
    const ids = [...Array(count).keys()].filter((id) => isFinite(box(id)));
    const tree = AabbTree.build(custom({ ids, box }));
    const root = rootBox(tree.data);
    this.extent.setFromArray([...root.min, ...root.max]);
    return tree;
  }
}
