import {
  Vector3,
  type DirectionalLight,
  type Object3D,
  type PointLight,
  type SpotLight,
} from 'three';

type PunctualLight = DirectionalLight | PointLight | SpotLight;

/** Cosines that every direction passes. */
const NO_CONE = [-3, -2];
/** `smoothstep` needs two different edges. */
const MIN_PENUMBRA = 1e-5;

function isPunctual(object: Object3D): object is PunctualLight {
  return 'isDirectionalLight' in object || 'isPointLight' in object || 'isSpotLight' in object;
}

function coneOf(light: PunctualLight): number[] {
  if (!('isSpotLight' in light)) return NO_CONE;
  const outer = Math.cos(light.angle);
  return [outer, Math.max(Math.cos(light.angle * (1 - light.penumbra)), outer + MIN_PENUMBRA)];
}

function lightRecord(light: PunctualLight, origin: Vector3): number[] {
  const position = light.getWorldPosition(new Vector3());
  const target = 'target' in light ? light.target.getWorldPosition(new Vector3()) : position;
  const backward = position.clone().sub(target).normalize();
  const { decay = 0, distance: range = 0 } = light as Partial<PointLight>;
  const hasPlace = !('isDirectionalLight' in light);
  return [
    [...position.sub(origin), Number(hasPlace)],
    [...light.color.clone().multiplyScalar(light.intensity), decay],
    [...backward, range > 0 ? 1 / range : 0],
    [...coneOf(light), 0, 0],
  ].flat();
}

/** Four texels for each visible point, spot and directional light under `root`. */
export function punctualLightRecords(root: Object3D, origin: Vector3): number[][] {
  const records: number[][] = [];
  root.traverseVisible((object) => {
    if (isPunctual(object) && object.intensity > 0) records.push(lightRecord(object, origin));
  });
  return records;
}
