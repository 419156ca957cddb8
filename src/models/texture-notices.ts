import { diagnoseContent, FileError } from 'boxwood-bvh/formats';
import { listNames } from '../text/list-names.js';
import type { ModelSource } from './sources/model-source.js';

/** Collects the images that a model has to do without, and gives one notice for each cause. */
export class TextureNotices {
  private readonly namesByCause = new Map<string, string[]>();

  constructor(private readonly source: ModelSource) {}

  /** Returns what `lookUp` finds. If the image is missing or cannot be read, this records why. */
  async find<Image>(
    name: string,
    lookUp: () => Promise<Image | undefined>,
  ): Promise<Image | undefined> {
    try {
      const image = await lookUp();
      if (!image) this.add(name, this.source.notFoundReason);
      return image;
    } catch (error) {
      const reason = error instanceof FileError ? ` (${error.reason})` : '';
      this.add(name, `could not be read${reason}`);
      return undefined;
    }
  }

  async addUndecoded(name: string, content?: Blob): Promise<void> {
    const reason = content && (await diagnoseContent(content));
    this.add(name, reason ? `could not be decoded (${reason})` : 'could not be decoded');
  }

  /** Adds the notices to those of the model. */
  report(): void {
    for (const [cause, names] of this.namesByCause) {
      this.source.notices.push(`A texture ${cause}: ${listNames(names)}.`);
    }
  }

  private add(name: string, cause: string): void {
    if (!this.namesByCause.has(cause)) this.namesByCause.set(cause, []);
    this.namesByCause.get(cause)!.push(name);
  }
}
