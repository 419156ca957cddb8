import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  CineonToneMapping,
  Color,
  HalfFloatType,
  NeutralToneMapping,
  ReinhardToneMapping,
  WebGLRenderTarget,
  type Scene,
  type ToneMapping,
  type WebGLRenderer,
} from 'three';
import colorGlsl from '../../../shaders/color.glsl?raw';
import denoiseMain from '../../../shaders/path-tracer/denoise.glsl?raw';
import developMain from '../../../shaders/path-tracer/develop.glsl?raw';
import estimateMain from '../../../shaders/path-tracer/estimate-noise.glsl?raw';
import lightingGlsl from '../../../shaders/path-tracer/lighting.glsl?raw';
import type { Film } from '../film.js';
import { readFloats } from '../float-target.js';
import { Pass } from '../pass.js';

/** In place of the renderer's properties of the same names. */
export interface Grading {
  toneMapping?: ToneMapping;
  toneMappingExposure?: number;
}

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

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
  ) {
    this.estimate = new Pass(renderer, colorGlsl + lightingGlsl + estimateMain);
    this.filter = new Pass(renderer, colorGlsl + denoiseMain);
    this.develop = new Pass(renderer, colorGlsl + lightingGlsl + developMain);
  }

  /** The scene's background, if it is a colour. */
  get background(): Color | null {
    return this.scene.background instanceof Color ? this.scene.background : null;
  }

  /** Filters the film's lighting, and keeps the result for `present`. */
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

  /** Draws to the renderer's current target. */
  present(film: Film, isDenoised: boolean): void {
    const premultiplies = Boolean(this.renderer.getContextAttributes()?.premultipliedAlpha);
    this.load(film, isDenoised).set({ premultiplies }).present();
  }

  /** The film as it is, over the scene's background colour. Waits for the GPU. */
  toPixels(film: Film): Float32Array {
    const pixels = readFloats(this.renderer, film.finished);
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
  toImageData(film: Film, isDenoised: boolean, grading: Grading): ImageData {
    const { width, height } = film;
    const target = new WebGLRenderTarget(width, height, { depthBuffer: false });
    if (isDenoised) this.denoise(film);
    this.load(film, isDenoised, grading)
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
    for (const part of [this.estimate, this.filter, this.develop, this.lighting, this.spare]) {
      part.dispose();
    }
  }

  private load(film: Film, isDenoised: boolean, grading: Grading = {}): Pass {
    const { renderer, background } = this;
    const { toneMapping = renderer.toneMapping } = grading;
    const { toneMappingExposure = renderer.toneMappingExposure } = grading;
    const [color, albedo] = film.finished.textures;
    const backdrop = background
      ? [...background, 1]
      : [...renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    return this.develop
      .define({ TONE_MAPPING: TONE_MAPPINGS[toneMapping] ?? 'LinearToneMapping' })
      .set({ color, albedo, denoisedLighting: this.lighting.texture, isDenoised })
      .set({ toneMappingExposure, backdrop });
  }
}
