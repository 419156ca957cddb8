import {
  DataTexture,
  DataUtils,
  FloatType,
  HalfFloatType,
  NearestFilter,
  RGBAFormat,
  type Texture,
} from 'three';

/** Averages blocks of `step` × `step` float or half-float texels. */
function shrink(texture: DataTexture, step: number): DataTexture {
  const { width, height } = texture;
  const values = texture.image.data!;
  const channels = values.length / (width * height);
  const isHalf = texture.type === HalfFloatType;
  const decode = (value: number): number => (isHalf ? DataUtils.fromHalfFloat(value) : value);
  const [across, down] = [Math.ceil(width / step), Math.ceil(height / step)];
  const means = new Float32Array(across * down * 4);
  for (let y = 0; y < down * step; y++) {
    for (let x = 0; x < across * step; x++) {
      const from = (Math.min(y, height - 1) * width + Math.min(x, width - 1)) * channels;
      const to = (Math.floor(y / step) * across + Math.floor(x / step)) * 4;
      for (let channel = 0; channel < channels; channel++) {
        means[to + channel] += decode(values[from + channel]) / step ** 2;
      }
    }
  }
  const small = new DataTexture(means, across, down, RGBAFormat, FloatType);
  return Object.assign(small, { flipY: texture.flipY, needsUpdate: true });
}

/**
 * The texture itself, or a copy if some GPU could not read it: three.js shrinks only images to
 * fit, and a float texture that asks for filtering reads as black where there is none.
 */
export function readableTexture(texture: Texture, maxSide: number): Texture {
  const isHdr = texture.type === FloatType || texture.type === HalfFloatType;
  const step = Math.ceil(Math.max(texture.width, texture.height) / maxSide);
  if (texture instanceof DataTexture && isHdr && step > 1) return shrink(texture, step);
  if (texture.type !== FloatType || texture.isRenderTargetTexture) return texture;
  const nearest = { minFilter: NearestFilter, magFilter: NearestFilter, generateMipmaps: false };
  return Object.assign(texture.clone(), nearest);
}
