import {
  DataTexture,
  RGBAIntegerFormat,
  UnsignedIntType,
  type IUniform,
  type WebGLRenderer,
} from 'three';

/** The base-2 logarithm of the longest side that the GPU allows a texture. */
export function sideBits(renderer: WebGLRenderer): number {
  return Math.floor(Math.log2(renderer.capabilities.maxTextureSize));
}

export function wordTexture(words: Uint32Array, width: number, height: number): DataTexture {
  const texture = new DataTexture(words, width, height, RGBAIntegerFormat, UnsignedIntType);
  texture.needsUpdate = true;
  return texture;
}

/**
 * An array of equal records of up to eight texels, as an RGBA32UI texture. In memory they follow
 * one another without gaps. `bvhRecord` finds them in GLSL.
 */
export class RecordTexture {
  readonly uniform: IUniform<DataTexture | null> = { value: null };
  words = new Uint32Array(0);
  /** The same memory as `words`. */
  floats = new Float32Array(0);

  /** @param contents What the records are, in the plural, for an error message. */
  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly contents: string,
  ) {}

  /**
   * Makes room for `count` records, which the caller then writes. They go to the GPU at the next
   * draw.
   *
   * @throws RangeError if the GPU's largest texture is too small.
   */
  reserve(count: number, texelsEach: number): this {
    const side = 2 ** sideBits(this.renderer);
    const perRow = side / 2 ** Math.ceil(Math.log2(texelsEach));
    if (count > perRow * side) {
      throw new RangeError(
        `The model is too large for this GPU: it has ${count.toLocaleString('en')} ` +
          `${this.contents}, and a texture of ${side} texels a side holds ` +
          `${(perRow * side).toLocaleString('en')}`,
      );
    }
    const width = Math.min(Math.max(count, 1), perRow) * texelsEach;
    const height = Math.max(Math.ceil(count / perRow), 1);
    const texture = this.uniform.value;
    if (texture?.image.width === width && texture.image.height === height) {
      texture.needsUpdate = true;
      return this;
    }
    texture?.dispose();
    this.words = new Uint32Array(width * height * 4);
    this.floats = new Float32Array(this.words.buffer);
    this.uniform.value = wordTexture(this.words, width, height);
    return this;
  }

  dispose(): void {
    this.uniform.value?.dispose();
  }
}
