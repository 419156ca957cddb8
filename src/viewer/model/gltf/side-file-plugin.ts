import { FileError } from 'boxwood-bvh/formats';
import type { Texture } from 'three';
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { ModelSource } from '../sources/model-source.js';
import { unescapeUri } from '../sources/file-names.js';
import { textureNotices } from '../texture-notices.js';
import { checkDocument } from './check-gltf.js';
import type { GltfJson } from './gltf-json.js';
import { simplifyGltf } from './simplify-gltf.js';

/** Stands for a file that is not to be had. Fetching it asks nothing of any host. */
const NOTHING = 'data:,';

/**
 * Runs before GLTFLoader reads anything: checks the document, and replaces each of its URIs with
 * an object URL for the side file, so that the loader never sees an address that the file chose.
 */
export class SideFilePlugin implements GLTFLoaderPlugin {
  readonly name = 'BOXWOOD_side_files';
  /** The path that each object URL stands for; none for embedded data. */
  private readonly references = new Map<string, string | undefined>();
  private readonly missing: string[] = [];
  private parser!: GLTFParser;
  private json!: GltfJson;

  /** @param binaryBytes The size of a GLB's own buffer. */
  constructor(
    private readonly source: ModelSource,
    private readonly binaryBytes: number,
    private readonly signal: AbortSignal | undefined,
  ) {}

  attach(parser: GLTFParser): this {
    this.parser = parser;
    this.json = parser.json as GltfJson;
    return this;
  }

  async beforeRoot(): Promise<void> {
    const { json } = this;
    this.checkExtensions();
    simplifyGltf(json);
    const sizes = await settleAll((json.buffers ?? []).map((_, index) => this.linkBuffer(index)));
    checkDocument(this.source.file.name, json, sizes);
    await settleAll((json.images ?? []).map((image) => this.linkImage(image)));
    this.signal?.throwIfAborted();
  }

  /** A texture with no image is none; for any other, null leaves the work to GLTFLoader. */
  loadTexture(index: number): Promise<Texture> | null {
    const image = this.json.images?.[this.json.textures?.[index]?.source ?? -1];
    return image && image.uri !== NOTHING ? null : Promise.resolve(null as unknown as Texture);
  }

  /** GLTFLoader only logs an image that it cannot decode, but its cache keeps the rejection. */
  async afterRoot(): Promise<void> {
    const { sourceCache } = this.parser as unknown as { sourceCache: Promise<Texture>[] };
    const unreadable: string[] = [];
    for (const [index, { uri = '' }] of (this.json.images ?? []).entries()) {
      if (uri === NOTHING) continue;
      const name = this.references.get(uri) ?? `embedded image ${index}`;
      await sourceCache[index]?.catch(() => unreadable.push(name));
    }
    this.source.notices.push(...textureNotices(this.missing, unreadable, this.source.absence));
  }

  dispose(): void {
    for (const url of this.references.keys()) URL.revokeObjectURL(url);
  }

  /** Geometry would be wrong without its extension, so that is refused; a material is only off. */
  private checkExtensions(): void {
    const { parser, source } = this;
    for (const name of this.json.extensionsRequired ?? []) {
      if (name in parser.extensions) continue;
      if (!/material|te(xture|chnique)|light/i.test(name)) {
        throw new FileError(source.file.name, `it needs ${name}, which is not supported`);
      }
      source.notices.push(`${name} is not supported, so the model may look different.`);
    }
  }

  /** Returns the buffer's size, if it has bytes of its own. */
  private async linkBuffer(index: number): Promise<number | undefined> {
    const buffer = this.json.buffers![index];
    if (buffer.uri === undefined) return index === 0 ? this.binaryBytes : undefined;
    const reference = buffer.uri;
    const linked = await this.link(reference);
    buffer.uri = linked?.url ?? NOTHING;
    // Only a loader without meshopt would read a fallback buffer.
    if (linked || buffer.extensions) return linked?.size;
    throw new FileError(this.source.file.name, `${unescapeUri(reference)} ${this.source.absence}`);
  }

  private async linkImage(image: { uri?: string }): Promise<void> {
    if (image.uri === undefined) return;
    const linked = await this.link(image.uri);
    if (!linked) this.missing.push(unescapeUri(image.uri));
    image.uri = linked?.url ?? NOTHING;
  }

  private async link(uri: string): Promise<{ url: string; size: number } | undefined> {
    const isEmbedded = /^data:/i.test(uri);
    const content = isEmbedded ? await this.decodeDataUri(uri) : await this.findFile(uri);
    if (!content) return undefined;
    const url = URL.createObjectURL(content);
    this.references.set(url, isEmbedded ? undefined : unescapeUri(uri));
    return { url, size: content.size };
  }

  private async findFile(uri: string): Promise<Blob | undefined> {
    for (const reference of new Set([unescapeUri(uri), uri])) {
      const file = await this.source.file.sideFile(reference);
      if (file) return file.content;
    }
    return undefined;
  }

  private async decodeDataUri(uri: string): Promise<Blob> {
    const response = await fetch(uri).catch(() => {
      throw new FileError(this.source.file.name, 'embedded data is not valid base64');
    });
    return response.blob();
  }
}

/** Like `Promise.all`, but waits for the rest after a failure, so no object URL comes too late. */
async function settleAll<Value>(promises: Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
