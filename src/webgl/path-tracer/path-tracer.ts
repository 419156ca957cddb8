import type { Scene, WebGLRenderer } from 'three';
import { SceneIndex } from '../../three/scene-index.js';
import type { AccumulationBuffer, DrawSample } from '../accumulation-buffer.js';
import { MULTIPLE_TARGETS_REVISION, checkRenderer } from '../check-renderer.js';
import { ProgressiveImage } from '../progressive-image.js';
import type { ViewCamera } from '../view-uniforms.js';
import { accumulateStill, type StillOptions } from './accumulate-still.js';
import { BUFFER_ATTACHMENTS, Integrator } from './integrator.js';
import { PostProcessor, type ToneMappingOptions } from './post-processor.js';
import { DEFAULT_SETTINGS, type PathTracerSettings } from './settings.js';

export interface PathTracerOptions extends Partial<PathTracerSettings> {
  /**
   * The objects to trace, if their trees are built already, perhaps in a worker. The tracer keeps
   * to these, and takes lights from under their root. By default it indexes the whole scene, on
   * this thread.
   */
  index?: SceneIndex;
}

/** The tone mapping and its exposure are the renderer's, unless they are given. */
export type PictureOptions = StillOptions & ToneMappingOptions;

/** A new picture is worth denoising once it has this many times the samples of the last. */
const VISIBLE_GAIN = 1.1;

/**
 * A progressive path tracer for a three.js scene. It follows the camera, the canvas's size, the
 * scene's environment and background, and the renderer's exposure and tone mapping by itself.
 *
 * @example
 * const tracer = new PathTracer(renderer, scene, camera, { ground: true });
 * renderer.setAnimationLoop(() => tracer.render());
 */
export class PathTracer {
  readonly settings: PathTracerSettings;
  private currentIndex: SceneIndex;
  private readonly ownsIndex: boolean;
  private readonly integrator: Integrator;
  private readonly progressive: ProgressiveImage;
  private readonly postProcessor: PostProcessor;
  private readonly lifetime = new AbortController();
  /** The samples that the last new picture had, and whether it has been denoised. */
  private picture = { samples: 0, isDenoised: false };

  /** @throws RangeError if the model is too large for the GPU's textures. */
  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
    public camera: ViewCamera,
    { index, ...settings }: PathTracerOptions = {},
  ) {
    checkRenderer('PathTracer', renderer, MULTIPLE_TARGETS_REVISION);
    this.settings = { ...DEFAULT_SETTINGS, ...settings };
    this.currentIndex = index ?? SceneIndex.build(scene);
    this.ownsIndex = !index;
    this.integrator = new Integrator(renderer, scene, this.index);
    this.progressive = new ProgressiveImage(renderer, BUFFER_ATTACHMENTS);
    this.postProcessor = new PostProcessor(renderer, scene);
    const release = (): void => {
      this.progressive.clear();
      this.integrator.release();
      this.postProcessor.dispose();
    };
    const restore = (): void => {
      release();
      this.update();
    };
    const { signal } = this.lifetime;
    renderer.domElement.addEventListener('webglcontextlost', release, { signal });
    renderer.domElement.addEventListener('webglcontextrestored', restore, { signal });
  }

  /** What is traced. `update` may replace an index that the tracer made itself. */
  get index(): SceneIndex {
    return this.currentIndex;
  }

  /** Whole samples per pixel so far. */
  get samples(): number {
    return this.progressive.samples;
  }

  /** From 0 to 1, toward `settings.targetSamples`. */
  get progress(): number {
    return Math.min(this.progressive.progress / this.settings.targetSamples, 1);
  }

  /** Whether `advance` has more to do. */
  get isBusy(): boolean {
    return this.progressive.needsWork(this.wantedSamples);
  }

  /** Whether the next samples wait for a shader to compile, which may block the page. */
  get isCompiling(): boolean {
    return this.isBusy && this.integrator.isCompiling;
  }

  private get wantedSamples(): number {
    return this.settings.paused ? 0 : this.settings.targetSamples;
  }

  /**
   * Call after adding, removing, moving, hiding or posing objects, or editing geometry, materials
   * or lights. It builds a tree only for a geometry that is new, edited or newly posed.
   */
  update(): void {
    if (this.ownsIndex) this.currentIndex = this.index.rebuiltIfChanged();
    this.integrator.update(this.index);
  }

  /** Call once a frame. Draws to the canvas: the raster view until there is a first sample. */
  render(): void {
    this.advance();
    if (!this.present()) this.renderer.render(this.scene, this.camera);
  }

  /**
   * The first half of `render`: traces for one frame's budget. True if there is a new picture.
   *
   * @throws Error with the driver's log, if the driver cannot compile the shader.
   */
  advance(): boolean {
    const { integrator, progressive, settings } = this;
    const canDraw = integrator.prepare();
    const view = integrator.uniformsFor(this.camera, settings);
    progressive.restartIfChanged([view, integrator.revision, this.postProcessor.background]);
    if (progressive.samples === 0) this.picture.samples = 0;
    const draw = integrator.sampler(view);
    if (!canDraw || !progressive.advance(draw, this.wantedSamples, settings.frameBudget))
      return false;
    if (this.isBusy && progressive.samples < this.picture.samples * VISIBLE_GAIN) return false;
    this.picture = { samples: progressive.samples, isDenoised: false };
    return true;
  }

  /**
   * The second half: draws the picture to the current target. False if there is none yet. As from
   * `renderer.render`, a render target gets linear light that is not tone mapped.
   */
  present(): boolean {
    const { shown } = this.progressive;
    if (!shown) return false;
    const { denoise } = this.settings;
    if (denoise && !this.picture.isDenoised) {
      this.postProcessor.denoise(shown);
      this.picture.isDenoised = true;
    }
    this.postProcessor.present(shown, denoise);
    return true;
  }

  /** Linear, premultiplied RGBA before denoising and tone mapping, from the bottom row up. */
  renderPixels(options: StillOptions): Promise<Float32Array> {
    return this.renderStill(options, (buffer) => this.postProcessor.toPixels(buffer));
  }

  /** The picture as the canvas would show it, at any size. */
  renderPicture(options: PictureOptions): Promise<ImageData> {
    return this.renderStill(options, (buffer) => {
      this.picture.isDenoised = false;
      return this.postProcessor.toImageData(buffer, this.settings.denoise, options);
    });
  }

  /** Frees what the tracer made, and rejects the stills in progress. */
  dispose(): void {
    this.lifetime.abort();
    this.progressive.clear();
    this.integrator.dispose();
    this.postProcessor.dispose();
    if (this.ownsIndex) this.index.dispose();
  }

  private renderStill<Result>(
    options: StillOptions,
    read: (buffer: AccumulationBuffer) => Result,
  ): Promise<Result> {
    const { renderer, integrator, lifetime } = this;
    const signal = AbortSignal.any([lifetime.signal, options.signal ?? lifetime.signal]);
    // The user may go on orbiting meanwhile.
    const camera = this.camera.clone();
    this.camera.getWorldPosition(camera.position);
    this.camera.getWorldQuaternion(camera.quaternion);
    camera.matrixAutoUpdate = true;
    const settings = { ...this.settings };
    const aspect = options.width / options.height;
    const sampler = (): DrawSample =>
      integrator.sampler(integrator.uniformsFor(camera, settings, aspect));
    return accumulateStill(renderer, integrator, { ...options, signal }, sampler, read);
  }
}
