import { Box3, Matrix3, Matrix4, Vector3, type Scene } from 'three';
import type { Box } from '../../index.js';
import { rayStart, type CutPlane, type PlainUniforms, type ViewCamera } from '../view-uniforms.js';

/** Change these at any time. Those that affect the light start the image again. */
export interface PathTracerSettings {
  /** How often a path may scatter. 1 is direct light only. Default 16. */
  bounces: number;
  /** Samples per pixel at which tracing stops. Default 1024. */
  targetSamples: number;
  /** Default false. */
  paused: boolean;
  /** The milliseconds by which tracing may lengthen a frame. Default 20. */
  frameBudget: number;
  /** Default true. */
  denoise: boolean;
  /** Shows the environment behind the scene even without a `scene.background`. Default false. */
  showEnvironment: boolean;
  /** Lays a matte disc under the scene, at right angles to `scene.up`. Default false. */
  ground: boolean;
  /** The radius of the lens in world units. Default 0, which leaves everything sharp. */
  aperture: number;
  /** From the camera to the sharp plane, in world units. Default 1. */
  focusDistance: number;
  /** Default null. */
  cut: CutPlane | null;
  /** How paths find light. All three converge to one image, and the default, 'both', soonest. */
  sampling: 'both' | 'lights' | 'bsdf';
}

export const DEFAULT_SETTINGS: Readonly<PathTracerSettings> = {
  bounces: 16,
  targetSamples: 1024,
  paused: false,
  frameBudget: 20,
  denoise: true,
  showEnvironment: false,
  ground: false,
  aperture: 0,
  focusDistance: 1,
  cut: null,
  sampling: 'both',
};

const STRATEGIES = { both: [1, 1], lights: [1, 0], bsdf: [0, 1] };
/**
 * Both are multiples of the scene's diagonal. The gap keeps the ground from coinciding with the
 * scene's own floor.
 */
const GROUND_RADIUS = 2.5;
const GROUND_GAP = 1e-4;

function groundDisc({ min, max }: Box, up: Vector3, origin: Vector3): number[] {
  const box = new Box3(new Vector3(...min), new Vector3(...max));
  const size = box.getSize(new Vector3());
  const height = size.dot(new Vector3(...up.toArray().map(Math.abs)));
  const drop = height / 2 + GROUND_GAP * size.length();
  const centre = box.getCenter(new Vector3()).sub(origin).addScaledVector(up, -drop);
  return [...centre, GROUND_RADIUS * size.length()];
}

/** The uniforms that follow from the settings and from the scene's surroundings. */
export function settingUniforms(
  settings: PathTracerSettings,
  scene: Scene,
  camera: ViewCamera,
  bounds: Box | null,
  origin: Vector3,
): PlainUniforms {
  const rotation = new Matrix4().makeRotationFromEuler(scene.environmentRotation);
  const up = scene.up.clone().normalize();
  const toFocus = settings.focusDistance - rayStart(camera);
  return {
    bounces: settings.bounces,
    strategies: STRATEGIES[settings.sampling],
    lens: settings.aperture > 0 && toFocus > 0 ? [settings.aperture, toFocus] : [0, 1],
    groundDisc: settings.ground && bounds ? groundDisc(bounds, up, origin) : [0, 0, 0, 0],
    groundNormal: up.toArray(),
    environmentRotation: new Matrix3().setFromMatrix4(rotation).toArray(),
    environmentIntensity: scene.environmentIntensity,
    showsEnvironment: settings.showEnvironment || 'isTexture' in (scene.background ?? {}),
  };
}
