import {
  LinearFilter,
  MathUtils,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  WebGLArrayRenderTarget,
  type ColorSpace,
  type IUniform,
  type Texture,
  type WebGLRenderer,
} from 'three';
import copyMap from '../../../shaders/path-tracer/copy-map.glsl?raw';
import { Pass } from '../pass.js';

/** Smaller images are enlarged by their own filter, which keeps pixel art sharp. */
const MIN_SIDE = 512;
/** Every WebGL2 device allows this. */
const MAX_SIDE = 2048;
/** 256 MiB. Layers shrink to fit. */
const MAX_TEXELS = 2 ** 26;

/** Textures with the same key have the same texels, whatever their transforms. */
function imageKey({ source, colorSpace, flipY, magFilter }: Texture): string {
  return [source.uuid, source.version, colorSpace, flipY, magFilter].join();
}

function layerSide(textures: Texture[]): number {
  const longest = Math.max(...textures.flatMap(({ width, height }) => [width, height]));
  const affordable = MathUtils.floorPowerOfTwo(Math.sqrt(MAX_TEXELS / textures.length));
  const wanted = MathUtils.clamp(MathUtils.ceilPowerOfTwo(longest), MIN_SIDE, MAX_SIDE);
  return Math.min(wanted, affordable);
}

/** Whether a texture goes to the sRGB layers, and not to the linear ones. */
export const isSrgb = (texture: Texture): boolean => texture.colorSpace === SRGBColorSpace;

/**
 * All of a scene's textures in two array textures, so that they take two texture units. Colour maps
 * need an sRGB format to be decoded before filtering, and that format would distort data maps, so
 * those have a linear array.
 */
export class MapLayers {
  readonly uniforms = {
    srgbLayers: { value: null } as IUniform<Texture | null>,
    linearLayers: { value: null } as IUniform<Texture | null>,
    layerSide: { value: MIN_SIDE },
  };
  private readonly targets: WebGLArrayRenderTarget[] = [];
  /** For each image's key, its layer in the array of its colour space. */
  private readonly layers = new Map<string, number>();

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Copies the textures, unless their images are here already. */
  upload(textures: Texture[]): void {
    const { layers, uniforms } = this;
    const images = new Map(textures.map((texture) => [imageKey(texture), texture]));
    if (images.size === layers.size && [...images.keys()].every((key) => layers.has(key))) return;
    this.dispose();
    if (images.size === 0) return;
    const sources = [...images.values()];
    uniforms.layerSide.value = layerSide(sources);
    uniforms.srgbLayers.value = this.copy(sources.filter(isSrgb), SRGBColorSpace);
    const linear = sources.filter((source) => !isSrgb(source));
    uniforms.linearLayers.value = this.copy(linear, NoColorSpace);
  }

  layerOf(texture: Texture): number {
    return this.layers.get(imageKey(texture))!;
  }

  /** Frees the layers. The next `upload` copies them again. */
  dispose(): void {
    for (const target of this.targets.splice(0)) target.dispose();
    this.uniforms.srgbLayers.value = this.uniforms.linearLayers.value = null;
    this.layers.clear();
  }

  private copy(textures: Texture[], colorSpace: ColorSpace): Texture | null {
    if (textures.length === 0) return null;
    const gl = this.renderer.getContext() as WebGL2RenderingContext;
    const maxLayers = gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) as number | null;
    if (maxLayers !== null && textures.length > maxLayers) {
      throw new RangeError(
        `The model is too large for this GPU: it has ${textures.length} images of one colour ` +
          `space, and an array texture holds ${maxLayers}`,
      );
    }
    const side = this.uniforms.layerSide.value;
    const target = new WebGLArrayRenderTarget(side, side, textures.length, {
      colorSpace,
      depthBuffer: false,
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    this.targets.push(target);
    const pass = new Pass(this.renderer, copyMap);
    try {
      textures.forEach((source, layer) => {
        pass.set({ source }).draw(target, layer);
        this.layers.set(imageKey(source), layer);
      });
    } finally {
      pass.dispose();
    }
    return target.texture;
  }
}
