import colorGlsl from '../../shaders/color.glsl?raw';
import colorizeMain from '../../shaders/heatmap/colorize.glsl?raw';
import countMain from '../../shaders/heatmap/count.glsl?raw';
import view from '../../shaders/view.glsl?raw';
import { AlwaysDepth, Color, type WebGLRenderer } from 'three';
import type { AabbTree, SceneTree } from '../index.js';
import { AccumulationBuffer } from './accumulation-buffer.js';
import { MULTIPLE_TARGETS_REVISION, checkRenderer } from './check-renderer.js';
import { assertFloatTargets, readFloats } from './float-target.js';
import { Pass } from './pass.js';
import { ProgressiveImage } from './progressive-image.js';
import { rayCastGlsl } from './tree-glsl.js';
import { TreeTextures } from './tree-textures.js';
import { rayStart, viewUniforms, type CutPlane, type ViewCamera } from './view-uniforms.js';

/** In the order of the shader's channels. */
const METRICS = ['leafDepth', 'nodes', 'triangles'] as const;
export type HeatMetric = (typeof METRICS)[number];

/** How counts become colours. */
export interface HeatScale {
  metric: HeatMetric;
  min: number;
  max: number;
  /** Two or more CSS colours, evenly spaced from `min` to `max`. */
  colours: string[];
}

const ATTACHMENTS = 2;
const FRAME_MILLISECONDS = 20;
const GRID_SIDE = 96;

/**
 * Draws how much work the shader does for the ray through each pixel.
 *
 * @example
 * heatmap.advance(); // in each frame
 * heatmap.present({ metric: 'nodes', min: 0, max: 40, colours: ['navy', 'yellow'] });
 */
export class TraversalHeatmap {
  cut: CutPlane | null = null;
  private readonly textures: TreeTextures;
  private readonly count: Pass;
  private readonly colorize: Pass;
  private readonly progressive: ProgressiveImage;
  private readonly release = (): void => this.progressive.clear();

  /** @throws RangeError if the model is too large for the GPU's textures. */
  constructor(
    private readonly renderer: WebGLRenderer,
    tree: AabbTree | SceneTree,
    public camera: ViewCamera,
  ) {
    checkRenderer('TraversalHeatmap', renderer, MULTIPLE_TARGETS_REVISION);
    assertFloatTargets(renderer);
    this.textures = new TreeTextures(renderer, tree);
    this.count = new Pass(renderer, rayCastGlsl + view + countMain);
    this.textures.attach(this.count.material);
    this.colorize = new Pass(renderer, colorGlsl + colorizeMain);
    this.colorize.material.setValues({ depthTest: true, depthWrite: true, depthFunc: AlwaysDepth });
    this.progressive = new ProgressiveImage(renderer, ATTACHMENTS, true);
    renderer.domElement.addEventListener('webglcontextlost', this.release);
  }

  /** Whether `advance` has more to do. */
  get isBusy(): boolean {
    return this.progressive.needsWork(1);
  }

  /** Whether the image waits for a shader to compile, which may block the page. */
  get isCompiling(): boolean {
    return this.count.isCompiling;
  }

  /**
   * Follows the camera and the tree, and traces some tiles. Returns whether the image changed.
   *
   * @throws Error with the driver's log, if the driver cannot compile the shader.
   */
  advance(): boolean {
    this.progressive.restartIfChanged([this.updateUniforms(), this.textures.tree.revision]);
    return this.count.prepare() && this.progressive.advance(this.draw, 1, FRAME_MILLISECONDS);
  }

  /** Draws colour and depth to the current target. Returns false if there is no image yet. */
  present({ metric, min, max, colours }: HeatScale): boolean {
    if (!this.progressive.shown) return false;
    const [work, facing] = this.progressive.shown.finished.textures;
    const encoded = (colour: string): Color => new Color(colour).convertLinearToSRGB();
    this.colorize
      .define({ RAMP_STOPS: colours.length })
      .set({ work, facing, range: [min, max], ramp: colours.map(encoded) })
      .set({ metric: METRICS.map((name) => Number(name === metric)) })
      .set({ projection: this.camera.projectionMatrix, rayStart: rayStart(this.camera) })
      .present();
    return true;
  }

  /** The counts of the rays that hit, among a coarse grid across the view. Waits for the GPU. */
  survey(): Record<HeatMetric, number[]> {
    this.updateUniforms();
    const buffer = new AccumulationBuffer(GRID_SIDE, GRID_SIDE, ATTACHMENTS);
    let pixels: Float32Array;
    try {
      buffer.accumulate(this.draw, 1, Infinity);
      pixels = readFloats(this.renderer, buffer.finished);
    } finally {
      buffer.dispose();
    }
    const counts: Record<HeatMetric, number[]> = { leafDepth: [], nodes: [], triangles: [] };
    for (let pixel = 0; pixel < pixels.length; pixel += 4) {
      if (pixels[pixel] === 0) continue;
      METRICS.forEach((metric, channel) => counts[metric].push(pixels[pixel + channel]));
    }
    return counts;
  }

  dispose(): void {
    this.renderer.domElement.removeEventListener('webglcontextlost', this.release);
    this.progressive.clear();
    for (const part of [this.textures, this.count, this.colorize]) part.dispose();
  }

  private updateUniforms(): object {
    this.textures.update();
    const uniforms = viewUniforms(this.camera, this.cut, this.textures.origin);
    this.count.set(uniforms);
    return uniforms;
  }

  private readonly draw = ({ width, height, pending }: AccumulationBuffer): void =>
    this.count.set({ bufferSize: [width, height] }).draw(pending);
}
