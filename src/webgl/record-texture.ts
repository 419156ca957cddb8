import {
  DataTexture,
  RGBAIntegerFormat,
  UnsignedIntType,
  type IUniform,
  type WebGLRenderer,
} from 'three';
import { ROW_WORDS, RecordArray, type WordRange } from '../gpu/record-array.js';

/** The base-2 logarithm of the longest side that the GPU allows a texture. */
export function sideBits(renderer: WebGLRenderer): number {
  return Math.floor(Math.log2(renderer.capabilities.maxTextureSize));
}

export function wordTexture(words: Uint32Array, width: number, height: number): DataTexture {
  const texture = new DataTexture(words, width, height, RGBAIntegerFormat, UnsignedIntType);
  // Older versions of three.js do not derive this from the format and the type.
  texture.internalFormat = 'RGBA32UI';
  texture.needsUpdate = true;
  return texture;
}

/** Records of up to eight texels, as an RGBA32UI texture. `bvhRecord` finds them in GLSL. */
export class RecordTexture extends RecordArray {
  readonly uniform: IUniform<DataTexture | null> = { value: null };

  /** @param contents What the records are, in the plural, for an error message. */
  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly contents: string,
  ) {
    super();
  }

  dispose(): void {
    this.uniform.value?.dispose();
  }

  protected allocate(count: number, texelsEach: number): Uint32Array<ArrayBuffer> {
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
      return this.words;
    }
    texture?.dispose();
    const words = new Uint32Array(width * height * ROW_WORDS);
    this.uniform.value = wordTexture(words, width, height);
    return words;
  }

  /**
   * three.js uploads only the ranges even into a texture that it has just made, as it does after a
   * lost context. So ranges are used only if the GPU's copy is current, and are uploaded at once.
   */
  protected upload(ranges: WordRange[]): void {
    const { renderer } = this;
    const texture = this.uniform.value!;
    const { __version } = renderer.properties.get(texture) as { __version?: number };
    const isCurrent = __version === texture.version;
    texture.needsUpdate = true;
    // Older versions of three.js can only upload a whole texture.
    if (!isCurrent || !texture.updateRanges) return;
    // A range must lie within one line of the image.
    const lineWords = texture.image.width * ROW_WORDS;
    for (const [start, end] of ranges) {
      for (let from = start; from < end;) {
        const to = Math.min(end, from - (from % lineWords) + lineWords);
        texture.addUpdateRange(from, to - from);
        from = to;
      }
    }
    renderer.initTexture(texture);
  }
}
