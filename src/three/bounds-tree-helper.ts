import {
  BufferGeometry,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Vector3,
  type ColorRepresentation,
  type InstancedMesh,
} from 'three';
import type { AabbTree, Box } from '../index.js';
import { boundsTreeOf } from './bounds-tree-of.js';
import { checkDrawable } from './check-object.js';
import type { Drawable } from './drawn-attribute.js';
import { EDGE_ENDS } from './mesh-bvh/oriented-box.js';
import { isInstanceDrawn, partsOf } from './scene-part.js';

/**
 * Draws the boxes at one level of an object's tree. It follows the object's place wherever in the
 * scene it is added; after any other change, call `update`.
 *
 * @example
 * scene.add(new BoundsTreeHelper(mesh, 4));
 */
export class BoundsTreeHelper extends LineSegments<BufferGeometry, LineBasicMaterial> {
  /** Whether to draw the levels above `depth` too. */
  displayParents = false;

  /** @param depth From 1. Each level has up to four times the boxes of the one before. */
  constructor(
    readonly object: Drawable,
    public depth = 4,
    color: ColorRepresentation = 0x7bd88f,
  ) {
    checkDrawable(object);
    super(new BufferGeometry(), new LineBasicMaterial({ color, toneMapped: false }));
    this.matrixWorldAutoUpdate = false;
    this.matrixWorld = object.matrixWorld;
    this.update();
  }

  /** Reads the tree, `depth` and `displayParents` again. */
  update(): void {
    const ends: number[] = [];
    const matrix = new Matrix4();
    const end = new Vector3();
    for (const { object, instanceId, geometryId } of partsOf(this.object).filter(isInstanceDrawn)) {
      if (instanceId !== undefined) (object as InstancedMesh).getMatrixAt(instanceId, matrix);
      for (const { min, max } of this.boxesOf(boundsTreeOf(object, geometryId).tree)) {
        for (const corner of EDGE_ENDS) {
          end.fromArray([0, 1, 2].map((axis) => ((corner >> axis) & 1 ? max : min)[axis]));
          ends.push(...end.applyMatrix4(matrix));
        }
      }
    }
    this.geometry.dispose();
    this.geometry = new BufferGeometry();
    this.geometry.setAttribute('position', new Float32BufferAttribute(ends, 3));
  }

  /** The copy shows the same object. */
  override clone(recursive?: boolean): this {
    const helper = new BoundsTreeHelper(this.object, this.depth);
    helper.displayParents = this.displayParents;
    return helper.copy(this, recursive) as this;
  }

  /** The matrix is the object's own, which an older three.js would overwrite here. */
  override updateMatrixWorld(force?: boolean): void {
    for (const child of this.children) child.updateMatrixWorld(force);
  }

  /** Updates the object's matrix, which is also the helper's. */
  override updateWorldMatrix(updateParents?: boolean, updateChildren?: boolean): boolean {
    const hasChanged = this.object.updateWorldMatrix(updateParents, false);
    if (updateChildren) this.updateMatrixWorld(true);
    return hasChanged;
  }

  /** The helper is never picked. */
  override raycast(): void {}

  override dispose(): void {
    // Older releases of three.js lack this method.
    super.dispose?.();
    this.geometry.dispose();
    this.material.dispose();
  }

  /** A leaf above the level stands in for what would be below it. */
  private boxesOf(tree: AabbTree): Box[] {
    const boxes = new Set<Box>();
    let entered: Box;
    tree.traverse({
      // With a priority, a leaf's primitives come straight after its box.
      priority: () => 0,
      enter: (box, depth) => {
        entered = box;
        if (depth >= this.depth || this.displayParents) boxes.add(box);
        return depth < this.depth;
      },
      visit() {
        boxes.add(entered);
      },
    });
    return [...boxes];
  }
}
