import colorGlsl from '../../../shaders/color.glsl?raw';
import denoiseMain from '../../../shaders/path-tracer/denoise.glsl?raw';
import displayMain from '../../../shaders/path-tracer/display.glsl?raw';
import estimateMain from '../../../shaders/path-tracer/estimate-noise.glsl?raw';
import lightingGlsl from '../../../shaders/path-tracer/lighting.glsl?raw';
import {
  ACESFilmicToneMapping,
  CineonToneMapping,
  Color,
  HalfFloatType,
  ReinhardToneMapping,
  WebGLRenderTarget,
  type AgXToneMapping,
  type NeutralToneMapping,
  type Scene,
  type ToneMapping,
  type WebGLRenderer,
} from 'three';
import type { AccumulationBuffer } from '../accumulation-buffer.js';
import { readFloats } from '../float-target.js';
import { Pass } from '../pass.js';

/** Overrides for the renderer's properties of the same names. */
export interface ToneMappingOptions {
  toneMapping?: ToneMapping;
  toneMappingExposure?: number;
}

// The oldest supported three.js does not export these two, and importing them would stop the whole
// entry point from loading.
const AGX_TONE_MAPPING: typeof AgXToneMapping = 6;
const NEUTRAL_TONE_MAPPING: typeof NeutralToneMapping = 7;

const TONE_MAPPINGS: Record<number, string | undefined> = {
  [ReinhardToneMapping]: 'ReinhardToneMapping',
  [CineonToneMapping]: 'CineonToneMapping',
  [ACESFilmicToneMapping]: 'ACESFilmicToneMapping',
  [AGX_TONE_MAPPING]: 'AgXToneMapping',
  [NEUTRAL_TONE_MAPPING]: 'NeutralToneMapping',
};

/** The filter's taps lie this many pixels apart, step by step. */
const SPACINGS = [1, 2, 4, 8];

const halfTarget = (): WebGLRenderTarget =>
  new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

/** Denoises the accumulated samples, and then applies the renderer's exposure and tone mapping. */
export class PostProcessor {
  private readonly estimate: Pass;
  private readonly filter: Pass;
  private readonly display: Pass;
  private lighting = halfTarget();
  private spare = halfTarget();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
  ) {
    this.estimate = new Pass(renderer, colorGlsl + lightingGlsl + estimateMain);
    this.filter = new Pass(renderer, colorGlsl + denoiseMain);
    this.display = new Pass(renderer, colorGlsl + lightingGlsl + displayMain);
  }

  /** The scene's background, if it is a colour. */
  get background(): Color | null {
    return this.scene.background instanceof Color ? this.scene.background : null;
  }

  /** Filters the buffer's lighting, and keeps the result for `present`. */
  denoise({ width, height, finished, samples }: AccumulationBuffer): void {
    const [color, albedo, guides] = finished.textures;
    this.lighting.setSize(width, height);
    this.spare.setSize(width, height);
    this.estimate.set({ color, albedo, samples }).draw(this.lighting);
    for (const spacing of SPACINGS) {
      this.filter.set({ lighting: this.lighting.texture, guides, spacing }).draw(this.spare);
      [this.lighting, this.spare] = [this.spare, this.lighting];
    }
  }

  /** Draws to the renderer's current target. */
  present(buffer: AccumulationBuffer, isDenoised: boolean): void {
    const premultiplies = Boolean(this.renderer.getContextAttributes()?.premultipliedAlpha);
    this.displayPass(buffer, isDenoised).set({ premultiplies }).present();
  }

  /** The raw linear pixels, composited over the scene's background colour. Waits for the GPU. */
  toPixels(buffer: AccumulationBuffer): Float32Array {
    const pixels = readFloats(this.renderer, buffer.finished);
    if (!this.background) return pixels;
    const behind = [...this.background, 1];
    for (let pixel = 0; pixel < pixels.length; pixel += 4) {
      const clear = 1 - pixels[pixel + 3];
      for (let channel = 0; channel < 4; channel++)
        pixels[pixel + channel] += clear * behind[channel];
    }
    return pixels;
  }

  /** The picture, top row first, as a 2D canvas takes it. Waits for the GPU. */
  toImageData(
    buffer: AccumulationBuffer,
    isDenoised: boolean,
    toneOptions: ToneMappingOptions,
  ): ImageData {
    const { width, height } = buffer;
    const target = new WebGLRenderTarget(width, height, { depthBuffer: false });
    if (isDenoised) this.denoise(buffer);
    this.displayPass(buffer, isDenoised, toneOptions)
      .set({ isDisplay: true, isSrgbOutput: true, premultiplies: false })
      .draw(target);
    const bytes = new Uint8Array(width * height * 4);
    this.renderer.readRenderTargetPixels(target, 0, 0, width, height, bytes);
    target.dispose();

    const image = new ImageData(width, height);
    for (let row = 0; row < height; row++) {
      const start = (height - 1 - row) * width * 4;
      image.data.set(bytes.subarray(start, start + width * 4), row * width * 4);
    }
    return image;
  }

  dispose(): void {
    for (const part of [this.estimate, this.filter, this.display, this.lighting, this.spare]) {
      part.dispose();
    }
  }

  private displayPass(
    buffer: AccumulationBuffer,
    isDenoised: boolean,
    toneOptions: ToneMappingOptions = {},
  ): Pass {
    const { renderer, background } = this;
    const { toneMapping = renderer.toneMapping } = toneOptions;
    const { toneMappingExposure = renderer.toneMappingExposure } = toneOptions;
    const [color, albedo] = buffer.finished.textures;
    const backdrop = background
      ? [...background, 1]
      : [...renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    return this.display
      .define({ TONE_MAPPING: TONE_MAPPINGS[toneMapping] ?? 'LinearToneMapping' })
      .set({ color, albedo, denoisedLighting: this.lighting.texture, isDenoised })
      .set({ toneMappingExposure, backdrop });
  }
}
