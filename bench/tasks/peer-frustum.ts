import { Frustum, Matrix3, Matrix4, Vector3, type Box3, type Mesh, type Triangle } from 'three';
import {
  CONTAINED,
  INTERSECTED,
  NOT_INTERSECTED,
  type MeshBVH,
  type ObjectBVH,
  type ShapecastIntersection,
} from 'three-mesh-bvh';

const local = new Frustum();
const inverse = new Matrix4();
const normalMatrix = new Matrix3();

function locate({ planes }: Frustum, { min, max }: Box3): ShapecastIntersection {
  let result: ShapecastIntersection = CONTAINED;
  for (const { normal, constant } of planes) {
    const { x, y, z } = normal;
    const middle = x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z) + 2 * constant;
    const spread =
      Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z);
    if (middle + spread < 0) return NOT_INTERSECTED;
    if (middle - spread < 0) result = INTERSECTED;
  }
  return result;
}

/** Few triangles get as far as the clipping. */
function meetsTriangle(frustum: Frustum, { a, b, c }: Triangle): boolean {
  for (const plane of frustum.planes) {
    if (
      plane.distanceToPoint(a) < 0 &&
      plane.distanceToPoint(b) < 0 &&
      plane.distanceToPoint(c) < 0
    )
      return false;
  }
  if (frustum.containsPoint(a) || frustum.containsPoint(b) || frustum.containsPoint(c)) return true;
  let polygon: Vector3[] = [a, b, c];
  for (const plane of frustum.planes) {
    polygon = polygon.flatMap((from, at) => {
      const to = polygon[(at + 1) % polygon.length];
      const [before, after] = [plane.distanceToPoint(from), plane.distanceToPoint(to)];
      const kept = before >= 0 ? [from] : [];
      if (before < 0 !== after < 0)
        kept.push(new Vector3().lerpVectors(from, to, before / (before - after)));
      return kept;
    });
  }
  return polygon.length > 0;
}

const MESH_CALLBACKS = {
  intersectsBounds: (box: Box3) => locate(local, box),
  intersectsTriangle: (triangle: Triangle, _: number, isContained: boolean) =>
    isContained || meetsTriangle(local, triangle),
};

/** The meshes with a triangle in a frustum, by a `shapecast` over the objects and one within each. */
export function meshesInFrustum(bvh: ObjectBVH, frustum: Frustum): Mesh[] {
  const found: Mesh[] = [];
  const meets = ({ geometry, matrixWorld }: Mesh): boolean => {
    inverse.copy(matrixWorld).invert();
    normalMatrix.setFromMatrix4(matrixWorld).transpose();
    for (const plane of local.copy(frustum).planes) plane.applyMatrix4(inverse, normalMatrix);
    return (geometry.boundsTree as MeshBVH).shapecast(MESH_CALLBACKS);
  };
  bvh.shapecast({
    intersectsBounds: (box) => locate(frustum, box),
    intersectsObject(object, _, isContained) {
      if (isContained || meets(object as Mesh)) found.push(object as Mesh);
    },
  });
  return found;
}
