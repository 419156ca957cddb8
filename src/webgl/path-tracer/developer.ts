import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  CineonToneMapping,
  Color,
  HalfFloatType,
  NeutralToneMapping,
  ReinhardToneMapping,
  WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';
import colorGlsl from '../../../shaders/color.glsl?raw';
import denoiseMain from '../../../shaders/path-tracer/denoise.glsl?raw';
import developMain from '../../../shaders/path-tracer/develop.glsl?raw';
import estimateMain from '../../../shaders/path-tracer/estimate-noise.glsl?raw';
import lightingGlsl from '../../../shaders/path-tracer/lighting.glsl?raw';
import type { Film } from '../film.js';
import { Pass } from '../pass.js';

const TONE_MAPPINGS: Record<number, string | undefined> = {
  [ReinhardToneMapping]: 'ReinhardToneMapping',
  [CineonToneMapping]: 'CineonToneMapping',
  [ACESFilmicToneMapping]: 'ACESFilmicToneMapping',
  [AgXToneMapping]: 'AgXToneMapping',
  [NeutralToneMapping]: 'NeutralToneMapping',
};

/** The filter's taps lie this many pixels apart, step by step. */
const SPACINGS = [1, 2, 4, 8];

const halfTarget = (): WebGLRenderTarget =>
  new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

/** Makes a picture of a film: denoises it, then applies the renderer's exposure and tone mapping. */
export class Developer {
  private readonly estimate: Pass;
  private readonly filter: Pass;
  private readonly develop: Pass;
  private lighting = halfTarget();
  private spare = halfTarget();

  constructor(private readonly renderer: WebGLRenderer) {
    this.estimate = new Pass(renderer, colorGlsl + lightingGlsl + estimateMain);
    this.filter = new Pass(renderer, colorGlsl + denoiseMain);
    this.develop = new Pass(renderer, colorGlsl + lightingGlsl + developMain);
  }

  /** Filters the film's lighting, and keeps the result for `draw`. */
  denoise({ width, height, finished, samples }: Film): void {
    const [color, albedo, guides] = finished.textures;
    this.lighting.setSize(width, height);
    this.spare.setSize(width, height);
    this.estimate.set({ color, albedo, samples }).draw(this.lighting);
    for (const spacing of SPACINGS) {
      this.filter.set({ lighting: this.lighting.texture, guides, spacing }).draw(this.spare);
      [this.lighting, this.spare] = [this.spare, this.lighting];
    }
  }

  /** Draws sRGB-encoded colour, premultiplied if the target is a canvas that expects so. */
  draw(film: Film, isDenoised: boolean, target: WebGLRenderTarget | null): void {
    const { toneMapping, toneMappingExposure } = this.renderer;
    const [color, albedo] = film.finished.textures;
    const premultiplies = !target && this.renderer.getContextAttributes()?.premultipliedAlpha;
    const clear = this.renderer.getClearColor(new Color()).convertLinearToSRGB();
    this.develop
      .define({ TONE_MAPPING: TONE_MAPPINGS[toneMapping] ?? 'LinearToneMapping' })
      .set({ color, albedo, denoisedLighting: this.lighting.texture, isDenoised })
      .set({ toneMappingExposure, premultiplies: Boolean(premultiplies) })
      .set({ clearColor: [...clear, this.renderer.getClearAlpha()] })
      .draw(target);
  }

  /** The picture, top row first, as a 2D canvas takes it. Waits for the GPU. */
  toImageData(film: Film, isDenoised: boolean): ImageData {
    const { width, height } = film;
    const target = new WebGLRenderTarget(width, height, { depthBuffer: false });
    if (isDenoised) this.denoise(film);
    this.draw(film, isDenoised, target);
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
    for (const part of [this.estimate, this.filter, this.develop, this.lighting, this.spare]) {
      part.dispose();
    }
  }
}
