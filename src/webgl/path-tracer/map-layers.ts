import {
  LinearFilter,
  MathUtils,
  RepeatWrapping,
  SRGBColorSpace,
  WebGLArrayRenderTarget,
  type IUniform,
  type Texture,
  type WebGLRenderer,
} from 'three';
import color from '../../../shaders/color.glsl?raw';
import copyMap from '../../../shaders/path-tracer/copy-map.glsl?raw';
import { Pass } from '../pass.js';

/** Smaller images are enlarged by their own filter, which keeps pixel art sharp. */
const LEAST_SIDE = 512;
/** Every WebGL2 device allows this. */
const MOST_SIDE = 2048;
/** 256 MiB. Layers shrink to fit. */
const MOST_TEXELS = 2 ** 26;

/** Textures with the same key have the same texels, whatever their transforms. */
function imageKey({ source, colorSpace, flipY, magFilter }: Texture): string {
  return [source.uuid, source.version, colorSpace, flipY, magFilter].join();
}

function layerSide(textures: Texture[]): number {
  const longest = Math.max(...textures.flatMap(({ width, height }) => [width, height]));
  const affordable = MathUtils.floorPowerOfTwo(Math.sqrt(MOST_TEXELS / textures.length));
  const wanted = MathUtils.clamp(MathUtils.ceilPowerOfTwo(longest), LEAST_SIDE, MOST_SIDE);
  return Math.min(wanted, affordable);
}

/** All of a scene's textures in one array texture, so that they take one texture unit. */
export class MapLayers {
  readonly uniform: IUniform<Texture | null> = { value: null };
  private target: WebGLArrayRenderTarget | null = null;
  private keys: string[] = [];

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Copies the textures, unless their images are here already. */
  hold(textures: Texture[]): void {
    const images = new Map(textures.map((texture) => [imageKey(texture), texture]));
    const keys = [...images.keys()];
    if (keys.join() === this.keys.join()) return;
    this.dispose();
    if (keys.length > 0) this.copy([...images.values()]);
    this.keys = keys;
  }

  layerOf(texture: Texture): number {
    return this.keys.indexOf(imageKey(texture));
  }

  /** Frees the layers. The next `hold` copies them again. */
  dispose(): void {
    this.target?.dispose();
    this.target = this.uniform.value = null;
    this.keys = [];
  }

  private copy(textures: Texture[]): void {
    const gl = this.renderer.getContext() as WebGL2RenderingContext;
    const mostLayers = gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) as number | null;
    if (mostLayers !== null && textures.length > mostLayers) {
      throw new RangeError(
        `The model is too large for this GPU: it has ${textures.length} images, ` +
          `and an array texture holds ${mostLayers}`,
      );
    }
    const side = layerSide(textures);
    const target = new WebGLArrayRenderTarget(side, side, textures.length, {
      depthBuffer: false,
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    const pass = new Pass(this.renderer, color + copyMap);
    textures.forEach((source, layer) => {
      pass.set({ source, isSrgb: source.colorSpace === SRGBColorSpace }).draw(target, layer);
    });
    pass.dispose();
    this.target = target;
    this.uniform.value = target.texture;
  }
}
