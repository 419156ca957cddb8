/** The part of the `ImageBitmap` interface that a cache uses. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  close(): void;
}

const bytesOf = ({ width, height }: Bitmap): number => 4 * width * height;

/** Holds bitmaps up to a number of bytes. It owns them, and closes each one that it lets go. */
export class TileCache<Image extends Bitmap = ImageBitmap> {
  /** A Map keeps its order, so the least recently used comes first. */
  private readonly images = new Map<string, Image>();
  private held = 0;

  constructor(readonly budget: number) {
    if (!(budget >= 0)) throw new RangeError(`The budget is ${budget}, not a number of bytes`);
  }

  get bytes(): number {
    return this.held;
  }

  /** Counts as a use. */
  get(key: string): Image | undefined {
    const image = this.images.get(key);
    if (!image) return undefined;
    this.images.delete(key);
    this.images.set(key, image);
    return image;
  }

  set(key: string, image: Image): void {
    if (this.get(key) === image) return;
    this.delete(key);
    if (bytesOf(image) > this.budget) return image.close();
    this.images.set(key, image);
    this.held += bytesOf(image);
    for (const oldest of this.images.keys()) {
      if (this.held <= this.budget) break;
      this.delete(oldest);
    }
  }

  clear(): void {
    for (const key of this.images.keys()) this.delete(key);
  }

  private delete(key: string): void {
    const image = this.images.get(key);
    if (!image) return;
    this.images.delete(key);
    // A closed bitmap has no size.
    this.held -= bytesOf(image);
    image.close();
  }
}
