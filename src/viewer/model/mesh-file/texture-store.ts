import type { TextureMap } from 'boxwood-bvh/formats';
import { ClampToEdgeWrapping, RepeatWrapping, Texture } from 'three';
import { extensionOf } from '../sources/file-names.js';
import type { SourceFile } from '../sources/model-source.js';
import type { TextureNotices } from '../texture-notices.js';

/** Decodes each image of a model once. */
export class TextureStore {
  private readonly images = new Map<string, Promise<Texture | null>>();

  constructor(private readonly notices: TextureNotices) {}

  async load(library: SourceFile, map: TextureMap): Promise<Texture | null> {
    const key = `${library.name}/${map.path}`;
    if (!this.images.has(key)) this.images.set(key, this.decode(library, map.path));
    // Clones share the image, and its copy on the GPU.
    const texture = (await this.images.get(key))?.clone();
    if (!texture) return null;
    texture.repeat.set(...map.scale);
    texture.offset.set(...map.offset);
    texture.wrapS = texture.wrapT = map.clamp ? ClampToEdgeWrapping : RepeatWrapping;
    return texture;
  }

  private async decode(library: SourceFile, path: string): Promise<Texture | null> {
    const file = await this.notices.find(path, () => library.sideFile(path));
    if (!file) return null;
    try {
      const texture = new Texture(await decodeImage(file));
      return Object.assign(texture, { name: file.name, flipY: false, needsUpdate: true });
    } catch {
      await this.notices.addUndecoded(path, file.content);
      return null;
    }
  }
}

/** Turned upside down here, since v runs upward in these formats and WebGL flips no bitmap. */
async function decodeImage({ name, content }: SourceFile): Promise<ImageBitmap> {
  const image = extensionOf(name) === 'tga' ? await decodeTga(content) : content;
  return createImageBitmap(image, {
    imageOrientation: 'flipY',
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
}

/** Browsers do not read TGA, which models for games often have. */
async function decodeTga(content: Blob): Promise<ImageData> {
  const { TGALoader } = await import('three/addons/loaders/TGALoader.js');
  const { data, width, height } = new TGALoader().parse(await content.arrayBuffer());
  return new ImageData(new Uint8ClampedArray(data as Uint8Array), width!, height);
}
