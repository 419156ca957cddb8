import { diagnoseContent, FileError } from 'boxwood-bvh/formats';
import type { Texture } from 'three';
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { unescapeUri } from '../sources/file-names.js';
import type { ModelSource } from '../sources/model-source.js';
import { findSideFile, uriReference } from '../sources/side-files.js';
import { TextureNotices } from '../texture-notices.js';
import { checkDocument, expectType } from './check-gltf.js';
import { isEmbedded, type GltfJson } from './gltf-json.js';
import { simplifyGltf } from './simplify-gltf.js';

/** Replaces the URI of a missing image. Fetching it contacts no host. */
const EMPTY_URI = 'data:,';

const embeddedName = (image: number): string => `embedded image ${image}`;

export type ParseOptions = { signal?: AbortSignal; isGeometryOnly: boolean };

/**
 * Runs before GLTFLoader reads anything: checks the document, and fetches its side files. The loader
 * is given buffers as bytes and images by object URL, so it never sees an address that the file chose.
 */
export class SideFilePlugin implements GLTFLoaderPlugin {
  readonly name = 'BOXWOOD_side_files';
  private readonly buffers = new Map<number, Blob>();
  private readonly objectUrls: string[] = [];
  /** What each image that had a URI was called, and what was found there. */
  private readonly images = new Map<number, { name: string; content?: Blob }>();
  private readonly textureNotices: TextureNotices;
  private parser!: GLTFParser;
  private json!: GltfJson;

  /** @param binaryBytes The size of a GLB's own buffer. */
  constructor(
    private readonly source: ModelSource,
    private readonly binaryBytes: number,
    private readonly options: ParseOptions,
  ) {
    this.textureNotices = new TextureNotices(source);
  }

  attach(parser: GLTFParser): this {
    this.parser = parser;
    this.json = parser.json as GltfJson;
    // Plugins have no hook for buffers.
    const loadBuffer = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      expectType('number', index);
      const isGlbChunk = index === 0 && this.json.buffers![0].uri === undefined;
      if (isGlbChunk && this.binaryBytes > 0) return loadBuffer(index);
      const content = this.buffers.get(index);
      if (!content) throw new FileError(this.source.file.name, `buffer ${index} has no data`);
      return content.arrayBuffer();
    };
    return this;
  }

  async beforeRoot(): Promise<void> {
    const { json } = this;
    this.checkExtensions();
    simplifyGltf(json, this.options.isGeometryOnly);
    const sizes = await settleAll((json.buffers ?? []).map((_, index) => this.findBuffer(index)));
    checkDocument(this.source.file.name, json, sizes);
    await settleAll((json.images ?? []).map((image, at) => this.linkImage(image, at)));
    this.options.signal?.throwIfAborted();
  }

  /**
   * Resolves to null for a texture without an image. Returning null leaves the rest to GLTFLoader.
   */
  loadTexture(index: number): Promise<Texture> | null {
    const image = this.json.images?.[this.json.textures?.[index]?.source ?? -1];
    return image && image.uri !== EMPTY_URI ? null : Promise.resolve(null as unknown as Texture);
  }

  /** GLTFLoader only logs an image that it cannot decode, but its cache keeps the rejection. */
  async afterRoot(): Promise<void> {
    const { sourceCache } = this.parser as unknown as { sourceCache: Promise<Texture>[] };
    for (const [index, { uri }] of (this.json.images ?? []).entries()) {
      if (uri === EMPTY_URI) continue;
      const { name, content } = this.images.get(index) ?? { name: embeddedName(index) };
      await sourceCache[index]?.catch(() => this.textureNotices.addUndecoded(name, content));
    }
    this.textureNotices.report();
  }

  dispose(): void {
    for (const url of this.objectUrls) URL.revokeObjectURL(url);
  }

  /** An unsupported extension for geometry is an error. One for materials or lights is a notice. */
  private checkExtensions(): void {
    const { parser, source } = this;
    for (const name of this.json.extensionsRequired ?? []) {
      if (name in parser.extensions) continue;
      if (!/material|te(xture|chnique)|light/i.test(name)) {
        expectType('string', name);
        throw new FileError(source.file.name, `it needs ${name}, which is not supported`);
      }
      source.notices.push(`${name} is not supported, so the model may look different.`);
    }
  }

  /** Returns the buffer's size, if it has bytes of its own. */
  private async findBuffer(index: number): Promise<number | undefined> {
    const { file, notFoundReason } = this.source;
    const buffer = this.json.buffers![index];
    const { uri } = buffer;
    if (uri === undefined) return index === 0 ? this.binaryBytes : undefined;
    // Only a loader without meshopt would read a fallback buffer.
    const isRequired = !buffer.extensions;
    const content = await this.readUri(uri, isRequired).catch((error: unknown) => {
      if (!isRequired) return undefined;
      const isOfSideFile = error instanceof FileError && error.file !== file.name;
      throw isOfSideFile ? new FileError(file.name, error.message) : error;
    });
    if (!content && isRequired)
      throw new FileError(file.name, `${unescapeUri(uri)} ${notFoundReason}`);
    const hasWrongSize = content && isRequired && content.size !== buffer.byteLength;
    const reason = hasWrongSize && (await diagnoseContent(content));
    if (reason) throw new FileError(file.name, `${unescapeUri(uri)}: ${reason}`);
    if (content) this.buffers.set(index, content);
    return content?.size;
  }

  private async linkImage(image: { uri?: string }, index: number): Promise<void> {
    const { uri } = image;
    if (uri === undefined) return;
    const name = isEmbedded(uri) ? embeddedName(index) : unescapeUri(uri);
    const content = await this.textureNotices.find(name, () => this.readUri(uri, false));
    image.uri = content ? this.link(content) : EMPTY_URI;
    this.images.set(index, { name, content });
  }

  private link(content: Blob): string {
    const url = URL.createObjectURL(content);
    this.objectUrls.push(url);
    return url;
  }

  private async readUri(uri: string, isRequired: boolean): Promise<Blob | undefined> {
    if (isEmbedded(uri)) return this.decodeDataUri(uri);
    return (await findSideFile(this.source.file, uriReference(uri), { isRequired }))?.content;
  }

  private async decodeDataUri(uri: string): Promise<Blob> {
    const response = await fetch(uri).catch(() => {
      throw new FileError(this.source.file.name, 'embedded data is not valid base64');
    });
    return response.blob();
  }
}

/** Like `Promise.all`, but waits for the rest after a failure, so that `dispose` sees every URL. */
async function settleAll<Value>(promises: Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
