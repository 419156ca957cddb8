import { Vector2, Vector3, type BufferGeometry, type Intersection, type Mesh } from 'three';
import { PosedShape } from './drawn-shape.js';
import type { Attribute, Shape } from './shape.js';

const value = /* @__PURE__ */ new Vector3();

/** One triangle of a shape, read from the geometry as three.js reads it. Made to be reused. */
export class HitTriangle {
  readonly cornerA = new Vector3();
  readonly cornerB = new Vector3();
  readonly cornerC = new Vector3();
  /** Towards the front, and twice as long as the area. */
  readonly normal = new Vector3();
  /** The place of the first corner in the index or, without one, in the vertices. */
  element = 0;
  private a = 0;
  private b = 0;
  private c = 0;

  load(shape: Shape, id: number): this {
    const { index, attributes } = shape.object.geometry;
    const element = (this.element = shape.start + 3 * id);
    this.a = index ? index.array[element] : element;
    this.b = index ? index.array[element + 1] : element + 1;
    this.c = index ? index.array[element + 2] : element + 2;
    const posed = posedMeshOf(shape);
    readVertex(posed, 'position', attributes.position, this.a, this.cornerA);
    readVertex(posed, 'position', attributes.position, this.b, this.cornerB);
    readVertex(posed, 'position', attributes.position, this.c, this.cornerC);
    this.normal.subVectors(this.cornerC, this.cornerB);
    this.normal.cross(value.subVectors(this.cornerA, this.cornerB));
    return this;
  }

  /** Adds what three.js says of a point on a triangle. Normals are in the object's own space. */
  describe(shape: Shape, barycoord: Vector3, materialIndex: number, hit: Intersection): void {
    const { uv, uv1, normal } = shape.object.geometry.attributes as Partial<Attributes>;
    const posed = posedMeshOf(shape);
    if (uv) hit.uv = new Vector2().copy(this.blend(posed, 'uv', uv, barycoord));
    if (uv1) hit.uv1 = new Vector2().copy(this.blend(posed, 'uv1', uv1, barycoord));
    if (normal) hit.normal = this.blend(posed, 'normal', normal, barycoord);
    const { x, y, z } = this.normal;
    const faceNormal = new Vector3(x, y, z).normalize();
    hit.face = { a: this.a, b: this.b, c: this.c, normal: faceNormal, materialIndex };
    hit.barycoord = barycoord;
    hit.faceIndex = Math.floor(this.element / 3);
  }

  private blend(posed: Mesh | null, name: string, attribute: Attribute, weights: Vector3): Vector3 {
    return new Vector3()
      .addScaledVector(readVertex(posed, name, attribute, this.a, value), weights.x)
      .addScaledVector(readVertex(posed, name, attribute, this.b, value), weights.y)
      .addScaledVector(readVertex(posed, name, attribute, this.c, value), weights.z);
  }
}

type Attributes = BufferGeometry['attributes'];

const posedMeshOf = (shape: Shape): Mesh | null =>
  shape instanceof PosedShape ? (shape.object as Mesh) : null;

function readVertex(
  posed: Mesh | null,
  name: string,
  attribute: Attribute,
  vertex: number,
  target: Vector3,
): Vector3 {
  if (posed) return posed.getVertexAttribute(name, vertex, target);
  const z = attribute.itemSize > 2 ? attribute.getZ(vertex) : 0;
  return target.set(attribute.getX(vertex), attribute.getY(vertex), z);
}
