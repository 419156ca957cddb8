import { Box3, Matrix4, type InstancedMesh, type Ray } from 'three';
import { AabbTree, MAX_COORDINATE, segments } from '../index.js';
import { idsNearRay, roundingMargin } from './local-ray.js';

/** Up to this many instances, testing each one's sphere is as fast as a tree. */
const FEW_INSTANCES = 256;
/** A build costs about as much as this many rays without it. Moving instances never get that far. */
const RAYS_BEFORE_BUILD = 16;

/** A tree over the instances of an `InstancedMesh`, for as long as they stand still. */
export class InstanceTree {
  private tree: AabbTree | null = null;
  private seen: unknown[] = [];
  private rays = 0;
  private readonly extent = new Box3();

  /**
   * The instances that a ray in the mesh's own space may meet, or null for all of them.
   * @param box Holds the geometry.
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

  /** Each instance stands in the tree as the diagonal of its box. */
  private build(mesh: InstancedMesh, box: Box3): AabbTree {
    const positions = new Float32Array(6 * mesh.count);
    const placed = new Box3();
    const matrix = new Matrix4();
    for (let id = 0; id < mesh.count; id++) {
      const { min, max } = placed.copy(box).applyMatrix4(mesh.getMatrixAt(id, matrix));
      if (!(min.manhattanLength() + max.manhattanLength() <= MAX_COORDINATE)) continue;
      min.toArray(positions, 6 * id);
      max.toArray(positions, 6 * id + 3);
    }
    this.extent.setFromArray(positions);
    return AabbTree.build(segments({ positions }));
  }
}
