import type { TextureMap } from 'boxwood-bvh/formats';
import { ClampToEdgeWrapping, RepeatWrapping, Texture } from 'three';
import type { SourceFile } from '../sources/model-source.js';
import { findSideFile } from '../sources/side-files.js';
import type { TextureNotices } from '../texture-notices.js';

export type ImageDecoder = (file: SourceFile) => Promise<ImageBitmap>;

/** Decodes each image of a model once. */
export class TextureCache {
  private readonly images = new Map<string, Promise<Texture | null>>();

  constructor(
    private readonly decodeImage: ImageDecoder,
    private readonly notices: TextureNotices,
  ) {}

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
    const file = await this.notices.find(path, () => findSideFile(library, [path]));
    if (!file) return null;
    try {
      const texture = new Texture(await this.decodeImage(file));
      return Object.assign(texture, { name: file.name, flipY: false, needsUpdate: true });
    } catch {
      await this.notices.addUndecoded(path, file.content);
      return null;
    }
  }
}
