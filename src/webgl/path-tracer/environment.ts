import {
  HalfFloatType,
  MathUtils,
  RepeatWrapping,
  WebGLRenderTarget,
  type CubeTexture,
  type Texture,
  type WebGLRenderer,
} from 'three';
import color from '../../../shaders/color.glsl?raw';
import copyEnvironment from '../../../shaders/path-tracer/copy-environment.glsl?raw';
import equirect from '../../../shaders/path-tracer/equirect.glsl?raw';
import { floatTarget, readFloats } from '../float-target.js';
import { Pass } from '../pass.js';
import { RecordTexture } from '../record-texture.js';
import { luminance, writeCdf } from './cdf.js';
import { readableTexture } from './readable-texture.js';
import { studioEnvironment } from './studio-environment.js';

const MIN_WIDTH = 16;
const MAX_WIDTH = 2048;
/** A cell is then about as wide as the sun. */
const MAX_GRID_WIDTH = 512;

/** How many texels a texture has around the horizon. */
function widthOf(texture: Texture): number {
  if (!('isCubeTexture' in texture)) return texture.width;
  const [face] = (texture as CubeTexture).images as { width?: number; image?: { width: number } }[];
  return 4 * (face.width ?? face.image?.width ?? 0);
}

/** The environment map and the table for importance sampling it, bound to the tracing pass. */
export class Environment {
  /** Goes up whenever the light changes. */
  revision = 0;
  private readonly cells: RecordTexture;
  private map: WebGLRenderTarget | null = null;
  private sourceKey = '';

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly pass: Pass,
  ) {
    this.cells = new RecordTexture(renderer, 'cells of environment light');
    pass.material.uniforms.environmentCells = this.cells.uniform;
  }

  /**
   * Uploads an equirectangular or cube texture. While there is none with an image, the studio is
   * used.
   */
  upload(texture: Texture | null): void {
    const isLoaded = texture && (texture.version > 0 || texture.isRenderTargetTexture);
    // A CubeCamera raises only the second of these versions.
    const key = isLoaded ? [texture.uuid, texture.version, texture.pmremVersion].join() : 'studio';
    if (key === this.sourceKey) return;
    this.dispose();
    const { maxTextureSize } = this.renderer.capabilities;
    const source = isLoaded ? readableTexture(texture, maxTextureSize) : studioEnvironment();
    this.copy(source);
    if (source !== texture) source.dispose();
    this.sourceKey = key;
    this.revision++;
  }

  /** Frees the textures. The next `upload` makes them again. */
  dispose(): void {
    this.map?.dispose();
    this.cells.dispose();
    this.sourceKey = '';
  }

  private copy(source: Texture): void {
    const width = MathUtils.clamp(MathUtils.ceilPowerOfTwo(widthOf(source)), MIN_WIDTH, MAX_WIDTH);
    const gridWidth = Math.min(width, MAX_GRID_WIDTH);
    const options = { type: HalfFloatType, wrapS: RepeatWrapping, depthBuffer: false };
    const map = (this.map = new WebGLRenderTarget(width, width / 2, options));
    const grid = floatTarget(gridWidth, gridWidth / 2);

    const pass = new Pass(this.renderer, color + equirect + copyEnvironment);
    const resample = (from: Texture, to: WebGLRenderTarget, taps: number): void =>
      pass
        .define({ IS_CUBE: 'isCubeTexture' in from })
        .set({ source: from, handedness: from.isRenderTargetTexture ? 1 : -1 })
        .set({ targetSize: [to.width, to.height], taps })
        .draw(to);
    resample(source, map, Math.ceil(widthOf(source) / width));
    // Taps between texels let a cell see the light that filtering spills into it.
    resample(map.texture, grid, (2 * width) / gridWidth);
    this.writeCells(readFloats(this.renderer, grid), grid.width, grid.height);
    this.pass.set({ environmentMap: map.texture, environmentGrid: [grid.width, grid.height] });
    pass.dispose();
    grid.dispose();
  }

  private writeCells(radiance: Float32Array, width: number, height: number): void {
    const cellCount = width * height;
    const { floats } = this.cells.reserve(cellCount + height, 1);
    const rowWeights = new Float64Array(height);
    const weights = new Float64Array(width);
    for (let row = 0; row < height; row++) {
      const solidAngle = Math.sin((Math.PI * (row + 0.5)) / height);
      for (let column = 0; column < width; column++) {
        const texel = (row * width + column) * 4;
        weights[column] = luminance([radiance[texel], radiance[texel + 1], radiance[texel + 2]]);
        rowWeights[row] += weights[column] * solidAngle;
      }
      writeCdf(floats, row * width, weights);
    }
    writeCdf(floats, cellCount, rowWeights);

    // From the rounded intervals, so that it is the density which the shader really samples.
    const chance = (record: number): number => floats[record * 4 + 1] - floats[record * 4];
    for (let cell = 0; cell < cellCount; cell++) {
      floats[cell * 4 + 2] =
        chance(cell) * chance(cellCount + Math.floor(cell / width)) * cellCount;
    }
  }
}
