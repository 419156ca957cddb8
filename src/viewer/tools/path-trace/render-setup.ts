import { PathTracer, type PathTracerSettings } from 'boxwood-bvh/webgl';
import {
  MathUtils,
  NeutralToneMapping,
  Quaternion,
  Scene,
  Vector3,
  type Texture,
  type ToneMapping,
} from 'three';
import type { Model } from '../../model/index.js';
import { upAxisRotation } from '../../stage/camera-rig.js';
import type { Viewer } from '../../viewer.js';
import { meterExposure } from './meter-exposure.js';

const Y_AXIS = new Vector3(0, 1, 0);
const setups = new WeakMap<Viewer, RenderSetup>();

/** The user's choices of light and lens. The tool and `window.boxwood.render` share them. */
export class RenderSetup {
  /** The choices that are the tracer's settings of the same names. */
  readonly tracing = {
    targetSamples: 256,
    bounces: 8,
    denoise: true,
    ground: true,
    showEnvironment: true,
  };
  readonly choices = {
    intensity: 1,
    /** In degrees about the up axis. */
    rotation: 0,
    /** The lens's radius, in hundredths of the distance to the focus. */
    blur: 0,
  };
  /** How the light is turned into a picture. Changing it takes no new samples. */
  readonly grading = {
    /** In stops. */
    exposure: 0,
    toneMapping: NeutralToneMapping as ToneMapping,
  };
  /** Whether the user has set the exposure. It then stays, whatever the models and the light. */
  isExposureManual = false;
  paused = false;
  /** The orbit centre is in focus until the user picks a point. */
  focus: { point: Vector3; model: Model } | null = null;
  /** Holds only the surroundings. The models come from the workspace's index. */
  private readonly scene = new Scene();
  /** Whether the exposure was measured for these models in this environment. */
  private isMetered = false;
  /** The measurement in progress. */
  private metering: AbortController | null = null;

  private constructor(private readonly viewer: Viewer) {
    const { workspace } = viewer;
    workspace.on('models', () => this.resetMetering());
    workspace.on('close', () => {
      if (this.focus && !workspace.models.includes(this.focus.model)) this.focus = null;
    });
  }

  static of(viewer: Viewer): RenderSetup {
    if (!setups.has(viewer)) setups.set(viewer, new RenderSetup(viewer));
    return setups.get(viewer)!;
  }

  /** The name of the environment's file, or undefined for the studio. */
  get environmentName(): string | undefined {
    return this.scene.environment?.name;
  }

  /** The distance to the point in focus, along the camera's axis. */
  get focusDistance(): number {
    const { camera, orbit } = this.viewer.stage;
    return -(this.focus?.point ?? orbit.target).clone().applyMatrix4(camera.matrixWorldInverse).z;
  }

  get needsMetering(): boolean {
    return !this.isExposureManual && !this.isMetered;
  }

  /** Null selects the built-in studio. */
  setEnvironment(texture: Texture | null): void {
    this.scene.environment?.dispose();
    this.scene.environment = texture;
    this.resetMetering();
    this.viewer.stage.requestDraw();
  }

  /** Makes the next `meter` measure again. */
  resetMetering(): void {
    this.metering?.abort();
    this.metering = null;
    this.isMetered = false;
  }

  /** Sets the exposure from what the tracer sees, if that is due. Returns whether it did. */
  async meter(tracer: PathTracer): Promise<boolean> {
    if (!this.needsMetering || this.metering) return false;
    const { signal } = (this.metering = new AbortController());
    // A tracer that is replaced or fails leaves the measurement to the next one.
    const exposure = await meterExposure(tracer, signal).catch(() => null);
    if (signal.aborted) return false;
    this.metering = null;
    if (exposure === null || this.isExposureManual) return false;
    this.isMetered = true;
    this.grading.exposure = exposure;
    return true;
  }

  /** A tracer for the live view. `configure` keeps it up to date. */
  createTracer(): PathTracer {
    const { stage, workspace } = this.viewer;
    const options = { ...this.settings(), index: workspace.index };
    return new PathTracer(stage.renderer, this.scene, stage.camera, options);
  }

  configure(tracer: PathTracer): void {
    Object.assign(tracer.settings, this.settings());
    this.arrangeLight();
  }

  /**
   * Calls `work` with a temporary tracer of the current view, which later changes do not affect.
   */
  async withSnapshot<Result>(work: (tracer: PathTracer) => Promise<Result>): Promise<Result> {
    const { stage, workspace } = this.viewer;
    this.arrangeLight();
    const scene = this.scene.clone();
    const options = { ...this.settings(), index: workspace.index };
    const tracer = new PathTracer(stage.renderer, scene, stage.camera.clone(), options);
    try {
      return await work(tracer);
    } finally {
      tracer.dispose();
      scene.environment?.dispose();
    }
  }

  private settings(): Partial<PathTracerSettings> {
    const { paused, focusDistance } = this;
    const aperture = (this.choices.blur / 100) * focusDistance;
    const { cut } = this.viewer.workspace;
    return { ...this.tracing, paused, aperture, focusDistance, cut };
  }

  private arrangeLight(): void {
    const { scene, choices } = this;
    const upright = upAxisRotation(this.viewer.stage.up);
    const spin = new Quaternion().setFromAxisAngle(Y_AXIS, MathUtils.degToRad(choices.rotation));
    scene.up.copy(Y_AXIS).applyQuaternion(upright);
    scene.environmentRotation.setFromQuaternion(upright.multiply(spin));
    scene.environmentIntensity = choices.intensity;
  }
}
