import {
  Ray,
  Vector3,
  type Intersection,
  type Line,
  type Matrix4,
  type Points,
  type Raycaster,
} from 'three';
import { MAX_COORDINATE, type AabbTree, type MeshPrimitives } from '../index.js';
import { vertexAt } from '../tree/primitives/mesh-primitives.js';
import { STRIDES, drawMode } from './geometry-primitives.js';
import { lineConventions } from './line-conventions.js';
import { RANGE_SLACK, toLocalRay } from './local-ray.js';
import { RayWalk } from './ray-walk.js';
import type { RaycastTree } from './raycast-tree.js';
import { wantsFirstOnly } from './triangle-caster.js';

const NO_FACE = { face: null, faceIndex: null, barycoord: null };

/**
 * Finds the segments or points that lie within the raycaster's threshold for them. The tree only rules
 * primitives out, and three.js's own arithmetic decides the rest. One object is reused for all rays.
 */
export class LineOrPointCaster {
  private readonly walk = new RayWalk();
  private readonly localRay = new Ray();
  /** Two unit vectors that are square to the local ray and to each other. */
  private readonly right = new Vector3();
  private readonly up = new Vector3();
  private readonly from = new Vector3();
  private readonly to = new Vector3();

  // What `measure` last found. The first is in world space, and the others are local.
  private readonly onRay = new Vector3();
  private readonly onSegment = new Vector3();
  private squaredGap = NaN;

  /** Adds the hits on an object, which `matrix` places in the world. */
  cast(
    object: Line | Points,
    bounds: RaycastTree,
    matrix: Matrix4,
    raycaster: Raycaster,
    hits: Intersection[],
  ): void {
    const { walk, localRay } = this;
    const { ray, near, far, params } = raycaster;
    const tree = bounds.current;
    const scale = toLocalRay(ray, matrix, localRay);
    if (!tree || !scale) return;
    const primitives = tree.primitives as MeshPrimitives;
    const isPoints = primitives.kind === 'points';
    const { threshold } = isPoints ? params.Points : params.Line;
    const radius = localThreshold(threshold, object, matrix);
    const isLeftOpen = lineConventions().leavesLoopOpen && drawMode(object) === 'loop';
    const unpicked = isLeftOpen ? primitives.count - 1 : -1;
    const isFirstOnly = wantsFirstOnly(raycaster);

    const ids: number[] = [];
    let nearest = Infinity;
    this.setAxes();
    walk.near = near > 0 ? near * scale * (1 - RANGE_SLACK) : 0;
    walk.far = far < Infinity ? far * scale * (1 + RANGE_SLACK) : Infinity;
    walk.run(tree.source.data, localRay, radius, (id) => {
      if (id === unpicked || this.isSurelyMissed(primitives, id)) return;
      const distance = this.measure(object, primitives, id, matrix, ray);
      // As in three.js, the threshold itself counts for a line and not for a point.
      const isMissed = isPoints
        ? !(this.squaredGap < radius * radius)
        : this.squaredGap > radius * radius;
      if (isMissed || distance < near || distance > far) return;
      if (!isFirstOnly) {
        ids.push(id);
      } else if (distance < nearest || (distance === nearest && id < ids[0])) {
        ids[0] = id;
        nearest = distance;
        walk.far = distance * scale * (1 + RANGE_SLACK);
      }
    });
    if (bounds.rebuildIfReordered(ids)) return this.cast(object, bounds, matrix, raycaster, hits);

    // Among hits at the same distance, three.js lists the lowest index first.
    for (const id of ids.sort((a, b) => a - b)) {
      const distance = this.measure(object, primitives, id, matrix, ray);
      const index = indexOf(bounds, primitives, id);
      const point = isPoints ? this.onRay.clone() : this.onSegment.clone().applyMatrix4(matrix);
      const hit: Intersection = {
        distance,
        point,
        index,
        face: null,
        faceIndex: null,
        barycoord: null,
        object,
      };
      if (isPoints) hit.distanceToRay = Math.sqrt(this.squaredGap);
      hits.push(hit);
    }
  }

  private setAxes(): void {
    const { right, up } = this;
    const { direction } = this.localRay;
    const { x, y, z } = direction;
    if (Math.abs(x) > Math.abs(z)) right.set(-y, x, 0);
    else right.set(0, -z, y);
    up.crossVectors(direction, right.normalize());
  }

  /** Looks along the ray, which is then a point, and measures from there to the tree's own corners. */
  private isSurelyMissed(primitives: MeshPrimitives, id: number): boolean {
    const { right, up } = this;
    const { origin } = this.localRay;
    const { positions } = primitives;
    const isPoint = primitives.kind === 'points';
    const a = 3 * vertexAt(primitives, isPoint ? id : 2 * id);
    const x = positions[a] - origin.x;
    const y = positions[a + 1] - origin.y;
    const z = positions[a + 2] - origin.z;
    let u = x * right.x + y * right.y + z * right.z;
    let v = x * up.x + y * up.y + z * up.z;
    if (!isPoint) {
      const b = 3 * vertexAt(primitives, 2 * id + 1);
      const stepX = positions[b] - positions[a];
      const stepY = positions[b + 1] - positions[a + 1];
      const stepZ = positions[b + 2] - positions[a + 2];
      const stepU = stepX * right.x + stepY * right.y + stepZ * right.z;
      const stepV = stepX * up.x + stepY * up.y + stepZ * up.z;
      // For a segment that is seen end-on this is NaN, and the segment is then not ruled out.
      const share = -(u * stepU + v * stepV) / (stepU * stepU + stepV * stepV);
      const clamped = Math.min(Math.max(share, 0), 1);
      u += clamped * stepU;
      v += clamped * stepV;
    }
    return u * u + v * v > this.walk.reach * this.walk.reach;
  }

  /** Returns the distance along the ray, from the attribute itself, which the tree may hold rounded. */
  private measure(
    { geometry }: Line | Points,
    primitives: MeshPrimitives,
    id: number,
    matrix: Matrix4,
    ray: Ray,
  ): number {
    const { localRay, from, to, onRay } = this;
    const { position } = geometry.attributes;
    if (primitives.kind === 'points') {
      from.fromBufferAttribute(position, vertexAt(primitives, id));
      this.squaredGap = localRay.closestPointToPoint(from, onRay).distanceToSquared(from);
    } else {
      from.fromBufferAttribute(position, vertexAt(primitives, 2 * id));
      to.fromBufferAttribute(position, vertexAt(primitives, 2 * id + 1));
      this.squaredGap = localRay.distanceSqToSegment(from, to, onRay, this.onSegment);
    }
    return ray.origin.distanceTo(onRay.applyMatrix4(matrix));
  }
}

/** The raycaster's threshold in the object's own units, as three.js converts it. */
export function localThreshold(
  threshold: number,
  { scale }: Line | Points,
  matrix: Matrix4,
): number {
  const unit = lineConventions().usesMeanScale
    ? (scale.x + scale.y + scale.z) / 3
    : matrix.getMaxScaleOnAxis();
  // The mean of a mirrored scale can be negative or zero.
  return Math.min(Math.abs(threshold / unit), MAX_COORDINATE);
}

/** As in three.js, this is a point's vertex, or the place in the index of a segment's first end. */
function indexOf({ reader }: RaycastTree, primitives: MeshPrimitives, id: number): number {
  if (primitives.kind === 'points') return vertexAt(primitives, id);
  if (lineConventions().reportsVertex) return vertexAt(primitives, 2 * id);
  return reader.start + id * STRIDES[drawMode(reader.object)];
}

export function lineOrPointFields(
  bounds: RaycastTree,
  tree: AabbTree,
  id: number,
): Partial<Intersection> {
  return { index: indexOf(bounds, tree.primitives as MeshPrimitives, id), ...NO_FACE };
}
