import { FileError } from '../file-error.js';
import { checkLimit } from '../limits.js';

/** A file's content. A Blob is read a few megabytes at a time. */
export type FileContent = Blob | Uint8Array | ArrayBuffer;

export interface SourceOptions {
  /** The file's name, for messages. */
  name: string;
  signal?: AbortSignal;
  /** The fraction of the file that has been read. */
  onProgress?: (fraction: number) => void;
}

/** How much of a file is held at once, unless one line or record needs more. */
export const WINDOW_BYTES = 2 ** 21;

/** Reads a file in windows. Each read reports progress and checks for cancellation. */
export class ByteSource {
  readonly name: string;
  readonly size: number;
  private readonly content: Blob | Uint8Array;

  constructor(
    content: FileContent,
    readonly options: SourceOptions,
  ) {
    this.name = options.name;
    this.content = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
    if (typeof this.content !== 'object' || !('size' in this.content || 'length' in this.content)) {
      throw new TypeError(
        'Give a Blob, a Uint8Array or an ArrayBuffer; for text, new Blob([text])',
      );
    }
    this.size = 'size' in this.content ? this.content.size : this.content.length;
    if (this.size === 0) throw new FileError(this.name, 'the file is empty');
    checkLimit(this.name, 'fileBytes', this.size);
  }

  /** Fewer bytes than `length` come back only at the end of the file. Do not modify them. */
  async read(start: number, length: number): Promise<Uint8Array> {
    this.options.signal?.throwIfAborted();
    this.options.onProgress?.(start / this.size);
    const { content } = this;
    if ('size' in content) {
      return new Uint8Array(await content.slice(start, start + length).arrayBuffer());
    }
    const available = Math.min(length, this.size - start);
    return new Uint8Array(content.buffer, content.byteOffset + start, available);
  }

  /** The whole content, for a library that does its own reading. */
  blob(): Blob {
    return 'size' in this.content
      ? this.content
      : new Blob([this.content as Uint8Array<ArrayBuffer>]);
  }

  async view(start: number, length: number): Promise<DataView> {
    const bytes = await this.read(start, length);
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}
