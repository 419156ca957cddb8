import { Triangle, Vector2, Vector3, type BufferGeometry } from 'three';
import { ClosestPoint } from '../../geometry/closest-point.js';
import { groupAt } from '../scene-part.js';

/** The result of {@link getTriangleHitPointInfo}. */
export interface HitTriangleInfo {
  face: { a: number; b: number; c: number; materialIndex: number; normal: Vector3 };
  /** Null if the geometry has no `uv` attribute. */
  uv: Vector2 | null;
  barycoord: Vector3;
}

const triangle = /* @__PURE__ */ new Triangle();
const closest = /* @__PURE__ */ new ClosestPoint();

/**
 * Describes a point on a face, such as one that `closestPointToPoint` found. The objects that `target`
 * already holds are reused.
 */
export function getTriangleHitPointInfo(
  point: Vector3,
  geometry: BufferGeometry,
  triangleIndex: number,
  target: Partial<HitTriangleInfo> = {},
): HitTriangleInfo {
  const { index, attributes } = geometry;
  const first = 3 * triangleIndex;
  if (!(
    Number.isInteger(triangleIndex) &&
    first >= 0 &&
    first + 2 < (index ?? attributes.position).count
  )) {
    throw new RangeError(`The geometry has no triangle ${triangleIndex}`);
  }
  const [a, b, c] = [first, first + 1, first + 2].map((place) => index?.getX(place) ?? place);
  triangle.setFromAttributeAndIndices(attributes.position, a, b, c);

  const barycoord = target.barycoord ?? new Vector3();
  if (triangle.getArea() > 0) triangle.getBarycoord(point, barycoord);
  else {
    closest.measure(point.toArray(), [
      triangle.a.toArray(),
      triangle.b.toArray(),
      triangle.c.toArray(),
    ]);
    barycoord.fromArray(closest.barycentric);
  }
  const normal = triangle.getNormal(target.face?.normal ?? new Vector3());
  const materialIndex = groupAt(geometry, first)?.materialIndex ?? 0;
  const face = Object.assign(target.face ?? {}, { a, b, c, materialIndex, normal });

  const uvs = attributes.uv;
  const blend = (read: (vertex: number) => number): number =>
    barycoord.x * read(a) + barycoord.y * read(b) + barycoord.z * read(c);
  const uv = uvs
    ? (target.uv ?? new Vector2()).set(
        blend((at) => uvs.getX(at)),
        blend((at) => uvs.getY(at)),
      )
    : null;
  return Object.assign(target, { face, uv, barycoord });
}
