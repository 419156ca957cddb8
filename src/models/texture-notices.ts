import { diagnoseContent, FileError } from 'boxwood-bvh/formats';
import { addTo } from '../geometry/multimap.js';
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
      if (!image) addTo(this.namesByCause, this.source.notFoundReason, name);
      return image;
    } catch (error) {
      const reason = error instanceof FileError ? ` (${error.reason})` : '';
      addTo(this.namesByCause, `could not be read${reason}`, name);
      return undefined;
    }
  }

  async addUndecoded(name: string, content?: Blob): Promise<void> {
    const reason = content && (await diagnoseContent(content));
    addTo(this.namesByCause, `could not be decoded${reason ? ` (${reason})` : ''}`, name);
  }

  /** Adds the notices to those of the model. */
  report(): void {
    for (const [cause, names] of this.namesByCause) {
      this.source.notices.push(`A texture ${cause}: ${listNames(names)}.`);
    }
  }
}
