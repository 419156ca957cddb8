import { REVISION, Vector2, Vector3, type Intersection, type Mesh, type Ray } from 'three';
import { POSES_ALL_ATTRIBUTES } from './drawn-attribute.js';
import type { Attribute } from './geometry-reader.js';
import type { PrimitivePlace } from './raycast-tree.js';

/** The old name of `uv1`. */
const HITS_HAVE_UV2 = /* @__PURE__ */ parseInt(REVISION) < 162;

const value = /* @__PURE__ */ new Vector3();

/** One attribute at the three corners of a triangle. */
class CornerValues {
  /** Three for each corner. */
  readonly values = new Float64Array(9);
  isPresent = false;

  constructor(private readonly name: string) {}

  read(attribute: Attribute | undefined, vertices: Uint32Array, posed: Mesh | null): void {
    this.isPresent = attribute !== undefined;
    if (!attribute) return;
    const { values } = this;
    const { array, itemSize } = attribute;
    const isPlain = !posed && array instanceof Float32Array && !('data' in attribute);
    for (let corner = 0; corner < 3; corner++) {
      if (isPlain) {
        const at = vertices[corner] * itemSize;
        values[3 * corner] = array[at];
        values[3 * corner + 1] = array[at + 1];
        values[3 * corner + 2] = itemSize > 2 ? array[at + 2] : 0;
      } else {
        if (posed && this.name === 'position') posed.getVertexPosition(vertices[corner], value);
        else if (posed) posed.getVertexAttribute(this.name, vertices[corner], value);
        else value.fromBufferAttribute(attribute, vertices[corner]);
        value.setZ(itemSize > 2 ? value.z : 0).toArray(values, 3 * corner);
      }
    }
  }

  interpolate(component: number, { x, y, z }: Vector3): number {
    const { values } = this;
    return x * values[component] + y * values[3 + component] + z * values[6 + component];
  }

  toVector2(weights: Vector3): Vector2 {
    return new Vector2(this.interpolate(0, weights), this.interpolate(1, weights));
  }

  toVector3(weights: Vector3): Vector3 {
    return new Vector3(
      this.interpolate(0, weights),
      this.interpolate(1, weights),
      this.interpolate(2, weights),
    );
  }
}

/** One triangle, read from the geometry as three.js reads it. One object is reused for all hits. */
export class HitTriangle {
  /** Points to the front. Its length is twice the triangle's area. */
  readonly normal = new Vector3();
  /** The place of the first corner in the index or, without one, in the vertices. */
  element = 0;
  private readonly vertices = new Uint32Array(3);
  private readonly positions = new CornerValues('position');
  private readonly normals = new CornerValues('normal');
  private readonly uvs = new CornerValues('uv');
  private readonly secondUvs = new CornerValues('uv1');
  private readonly toB = new Vector3();
  private readonly toC = new Vector3();

  /**
   * Loads the triangles' data into the CPU cache. The traversal reads the tree's own copy of the
   * corners, so the index and the attributes are not cached yet. In a loop this short the processor
   * overlaps the cache misses.
   */
  prefetch({ object, start }: PrimitivePlace, ids: number[]): void {
    const { index, attributes } = object.geometry;
    if (!index) return;
    const { array: positions, itemSize } = attributes.position;
    const normals = attributes.normal?.array ?? positions;
    if (itemSize !== 3 || normals.length !== positions.length) return;
    const corners = index.array;
    let sum = 0;
    for (let hit = 0; hit < ids.length; hit++) {
      const a = 3 * corners[start + 3 * ids[hit]];
      const b = 3 * corners[start + 3 * ids[hit] + 1];
      const c = 3 * corners[start + 3 * ids[hit] + 2];
      sum += positions[a] + positions[b] + positions[c] + normals[a] + normals[b] + normals[c];
    }
    // The sum is stored only so that the compiler does not remove the reads.
    this.positions.values[0] = sum;
  }

  load(reader: PrimitivePlace, id: number): this {
    const { vertices } = this;
    const { index, attributes } = reader.object.geometry;
    const element = (this.element = reader.start + 3 * id);
    for (let corner = 0; corner < 3; corner++) {
      vertices[corner] = index ? index.array[element + corner] : element + corner;
    }
    const posed = reader.isPosed ? (reader.object as Mesh) : null;
    this.positions.read(attributes.position, vertices, posed);
    const posedOthers = POSES_ALL_ATTRIBUTES ? posed : null;
    this.normals.read(attributes.normal, vertices, posedOthers);
    this.uvs.read(attributes.uv, vertices, posedOthers);
    this.secondUvs.read(attributes.uv1, vertices, posedOthers);

    const p = this.positions.values;
    const { toB, toC, normal } = this;
    toB.x = p[3] - p[0];
    toB.y = p[4] - p[1];
    toB.z = p[5] - p[2];
    toC.x = p[6] - p[0];
    toC.y = p[7] - p[1];
    toC.z = p[8] - p[2];
    normal.crossVectors(toB, toC);
    return this;
  }

  /** Where a ray crosses the triangle's plane (Möller and Trumbore 1997). It must not graze it. */
  intersectPlane({ origin, direction }: Ray, point: Vector3, barycoord: Vector3): void {
    const { toB, toC, normal } = this;
    const p = this.positions.values;
    const { x: dx, y: dy, z: dz } = direction;
    const ox = origin.x - p[0];
    const oy = origin.y - p[1];
    const oz = origin.z - p[2];
    const inverse = -1 / (dx * normal.x + dy * normal.y + dz * normal.z);
    const along = Math.max((ox * normal.x + oy * normal.y + oz * normal.z) * inverse, 0);
    point.x = origin.x + along * dx;
    point.y = origin.y + along * dy;
    point.z = origin.z + along * dz;

    // The ray's moment about the first corner.
    const mx = oy * dz - oz * dy;
    const my = oz * dx - ox * dz;
    const mz = ox * dy - oy * dx;
    barycoord.y = (mx * toC.x + my * toC.y + mz * toC.z) * inverse;
    barycoord.z = -(mx * toB.x + my * toB.y + mz * toB.z) * inverse;
    barycoord.x = 1 - barycoord.y - barycoord.z;
  }

  /**
   * The `Intersection` for a point on the triangle. As in three.js, normals are in object space.
   */
  describe(
    object: Mesh,
    point: Vector3,
    distance: number,
    barycoord: Vector3,
    materialIndex: number,
  ): Intersection {
    const { vertices, normals, uvs, secondUvs } = this;
    const { x, y, z } = this.normal;
    const scale = 1 / (this.normal.length() || 1);
    const normal = new Vector3(x * scale, y * scale, z * scale);
    const face = { a: vertices[0], b: vertices[1], c: vertices[2], normal, materialIndex };
    const faceIndex = Math.floor(this.element / 3);
    const hit: Intersection = { distance, point, object, face, barycoord, faceIndex };
    if (uvs.isPresent) hit.uv = uvs.toVector2(barycoord);
    if (secondUvs.isPresent) {
      hit.uv1 = secondUvs.toVector2(barycoord);
      if (HITS_HAVE_UV2) Object.assign(hit, { uv2: hit.uv1 });
    }
    if (normals.isPresent) hit.normal = normals.toVector3(barycoord);
    return hit;
  }
}
