import { Matrix3, Matrix4, Vector3, type OrthographicCamera, type PerspectiveCamera } from 'three';

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** What lies on the side that the normal points to is removed. */
export interface CutPlane {
  point: ArrayLike<number>;
  normal: ArrayLike<number>;
}

/** Uniform values as plain data, so that two sets can be compared. */
export type PlainUniforms = Record<string, number | boolean | number[]>;

const NO_CUT = [0, 0, 0, -1];

/** How far along its axis a camera's rays start. */
export function rayStart(camera: ViewCamera): number {
  return 'isOrthographicCamera' in camera ? camera.near : 0;
}

function cutPlane(cut: CutPlane | null, origin: Vector3): number[] {
  if (!cut) return NO_CUT;
  const normal = new Vector3().fromArray(cut.normal).normalize();
  return [...normal, -new Vector3().fromArray(cut.point).sub(origin).dot(normal)];
}

/**
 * The uniforms of shaders/view.glsl, relative to `origin`.
 *
 * @param aspect If given, the view keeps its height and takes this ratio of width to height.
 */
export function viewUniforms(
  camera: ViewCamera,
  cut: CutPlane | null,
  origin: Vector3,
  aspect?: number,
): PlainUniforms {
  camera.updateWorldMatrix(true, false);
  const axes = new Matrix3().setFromMatrix4(new Matrix4().extractRotation(camera.matrixWorld));
  const position = new Vector3().setFromMatrixPosition(camera.matrixWorld).sub(origin);
  position.addScaledVector(new Vector3().setFromMatrix3Column(axes, 2), -rayStart(camera));

  const isOrthographic = 'isOrthographicCamera' in camera;
  const projection = camera.projectionMatrix.elements;
  const [halfWidth, halfHeight] = [1 / projection[0], 1 / projection[5]];
  const [x, y] = isOrthographic ? [-projection[12], -projection[13]] : projection.slice(8, 10);
  return {
    cameraPosition: position.toArray(),
    cameraAxes: axes.toArray(),
    cameraWindow: [
      aspect ? aspect * halfHeight : halfWidth,
      halfHeight,
      x * halfWidth,
      y * halfHeight,
    ],
    isOrthographic,
    cutPlane: cutPlane(cut, origin),
  };
}
