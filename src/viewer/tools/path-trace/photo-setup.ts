import { PathTracer } from 'boxwood-bvh/webgl';
import { MathUtils, Quaternion, Scene, Vector3, type Texture } from 'three';
import { uprightTurn } from '../../stage/camera-rig.js';
import type { Viewer } from '../../viewer.js';

const Y_AXIS = new Vector3(0, 1, 0);
const setups = new WeakMap<Viewer, PhotoSetup>();

/** The user's choices of light and lens. The tool and `window.boxwood.render` share them. */
export class PhotoSetup {
  readonly choices = {
    targetSamples: 256,
    bounces: 8,
    denoise: true,
    ground: true,
    showEnvironment: true,
    intensity: 1,
    /** In degrees about the up axis. */
    rotation: 0,
    /** The lens's radius, in hundredths of the distance to the focus. */
    blur: 0,
  };
  paused = false;
  /** Whether the exposure was chosen for these models in this environment. */
  isMetered = false;
  /** The orbit centre is in focus until the user picks a point. */
  focus: Vector3 | null = null;
  /** Holds only the surroundings. The models come from the workspace's index. */
  private readonly scene = new Scene();

  private constructor(private readonly viewer: Viewer) {
    viewer.workspace.on('models', () => {
      this.focus = null;
      this.isMetered = false;
    });
  }

  static of(viewer: Viewer): PhotoSetup {
    if (!setups.has(viewer)) setups.set(viewer, new PhotoSetup(viewer));
    return setups.get(viewer)!;
  }

  /** That of its file. The studio has none. */
  get environmentName(): string | undefined {
    return this.scene.environment?.name;
  }

  /** Along the camera's axis. */
  get focusDistance(): number {
    const { camera, orbit } = this.viewer.stage;
    return -(this.focus ?? orbit.target).clone().applyMatrix4(camera.matrixWorldInverse).z;
  }

  /** Null is the studio. */
  setEnvironment(texture: Texture | null): void {
    this.scene.environment?.dispose();
    this.scene.environment = texture;
    this.isMetered = false;
    this.viewer.stage.requestDraw();
  }

  createTracer(): PathTracer {
    const { stage, workspace } = this.viewer;
    const tracer = new PathTracer(stage.renderer, this.scene, stage.camera, {
      index: workspace.index,
    });
    this.configure(tracer);
    return tracer;
  }

  configure(tracer: PathTracer): void {
    const { scene, paused, focusDistance } = this;
    const { stage, workspace } = this.viewer;
    const { intensity, rotation, blur, ...settings } = this.choices;
    const aperture = (blur / 100) * focusDistance;
    Object.assign(tracer.settings, settings, {
      paused,
      aperture,
      focusDistance,
      cut: workspace.cut,
    });

    const upright = uprightTurn(stage.up);
    const spin = new Quaternion().setFromAxisAngle(Y_AXIS, MathUtils.degToRad(rotation));
    scene.up.copy(Y_AXIS).applyQuaternion(upright);
    scene.environmentRotation.setFromQuaternion(upright.multiply(spin));
    scene.environmentIntensity = intensity;
  }
}
