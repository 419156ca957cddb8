import type { Scene, WebGLRenderer } from 'three';
import type { SceneIndex } from '../../three/scene-index.js';
import type { DrawSample } from '../accumulation-buffer.js';
import { assertFloatTargets } from '../float-target.js';
import { Pass } from '../pass.js';
import { viewUniforms, type PlainUniforms, type ViewCamera } from '../view-uniforms.js';
import { Environment } from './environment.js';
import { pathGlsl } from './path-glsl.js';
import { settingUniforms, type PathTracerSettings } from './settings.js';
import { TracedScene } from './traced-scene.js';

/** Colour, albedo and normal. */
export const BUFFER_ATTACHMENTS = 3;

/** The shader that traces paths, with all that it reads. */
export class Integrator {
  private readonly pass: Pass;
  private traced: TracedScene;
  private readonly environment: Environment;
  private updates = 0;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
    index: SceneIndex,
  ) {
    assertFloatTargets(renderer);
    this.pass = new Pass(renderer, pathGlsl());
    this.traced = new TracedScene(renderer, index, this.pass);
    this.environment = new Environment(renderer, this.pass);
    this.update(index);
  }

  /** Goes up whenever samples taken so far no longer show the scene. */
  get revision(): number {
    return this.updates + this.environment.revision;
  }

  get isCompiling(): boolean {
    return this.pass.isCompiling;
  }

  update(index: SceneIndex): void {
    if (index !== this.traced.index) {
      this.traced.dispose();
      this.traced = new TracedScene(this.renderer, index, this.pass);
    }
    this.traced.update();
    this.updates++;
  }

  /** Drops the resources that a lost context has invalidated. Call `update` once it is restored. */
  release(): void {
    this.environment.dispose();
    this.traced.release();
  }

  /** Follows the environment and starts any compilation that is due. True if it can draw now. */
  prepare(): boolean {
    if (this.renderer.getContext().isContextLost()) return false;
    this.environment.upload(this.scene.environment);
    return this.pass.prepare();
  }

  /** All that an image depends on, besides the scene's `revision`. */
  uniformsFor(camera: ViewCamera, settings: PathTracerSettings, aspect?: number): PlainUniforms {
    const { bounds, tree } = this.traced;
    return {
      ...viewUniforms(camera, settings.cut, tree.origin, aspect),
      ...settingUniforms(settings, this.scene, camera, bounds, tree.origin),
    };
  }

  sampler(view: PlainUniforms): DrawSample {
    return ({ width, height, samples, finished, pending }) => {
      const [previousColor, previousAlbedo, previousNormal] = finished.textures;
      this.pass
        .set(view)
        .set({ bufferSize: [width, height], sampleIndex: samples })
        .set({ previousColor, previousAlbedo, previousNormal })
        .draw(pending);
    };
  }

  dispose(): void {
    for (const part of [this.pass, this.traced, this.environment]) part.dispose();
  }
}
