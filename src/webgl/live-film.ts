import { Vector2, type WebGLRenderer } from 'three';
import { Film, type DrawSample } from './film.js';
import { Pacer } from './pacer.js';

const ONE_PIXEL = /* @__PURE__ */ new Vector2(1, 1);

/**
 * A film the size of the canvas, exposed a little in each frame. After a change it first makes a
 * preview, small enough to be done in one frame.
 */
export class LiveFilm {
  /** The newest whole image, which may be a preview. */
  shown: Film | null = null;
  private full: Film | null = null;
  private preview: Film | null = null;
  private isPreviewDue = false;
  private subject = '';
  private readonly pacer: Pacer;

  /** @param startsWithPreview Whether even the first image has one. */
  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly attachments: number,
    private readonly startsWithPreview = false,
  ) {
    this.pacer = new Pacer(renderer);
  }

  /** Whole samples at full size. */
  get samples(): number {
    return this.full?.samples ?? 0;
  }

  /** The same, with the finished share of the sample in progress. */
  get progress(): number {
    return this.full?.progress ?? 0;
  }

  /** Whether `advance` has more to do before there are this many samples. */
  isShortOf(samples: number): boolean {
    return this.isPreviewDue || this.samples < samples;
  }

  /** Starts again if the canvas was resized, or `subject` is not equal to the last one. */
  follow(subject: unknown): void {
    // A canvas that its layout has collapsed has no pixels, and a film needs one.
    const [width, height] = this.renderer.getDrawingBufferSize(new Vector2()).max(ONE_PIXEL);
    const description = JSON.stringify([width, height, subject]);
    if (description === this.subject) return;
    this.subject = description;
    this.isPreviewDue ||= this.startsWithPreview || this.shown !== null;
    this.full = this.blankFilm(this.full, width, height);
  }

  /** Traces for about `milliseconds`, and returns whether `shown` has a new image. */
  advance(draw: DrawSample, samples: number, milliseconds: number): boolean {
    const { full, pacer } = this;
    if (!full || !this.isShortOf(samples) || !pacer.isReady(milliseconds)) return false;
    const film = this.isPreviewDue ? this.blankPreview(full) : full;
    const before = film.samples;
    const drawn = this.isPreviewDue
      ? film.expose(draw, 1, Infinity)
      : film.expose(draw, samples, pacer.pixels);
    pacer.submit(drawn);
    this.isPreviewDue = false;
    if (film.samples > before) this.shown = film;
    return film.samples > before;
  }

  /** Frees the films. The next `follow` makes new ones. */
  clear(): void {
    this.full?.dispose();
    this.preview?.dispose();
    this.pacer.dispose();
    this.full = this.preview = this.shown = null;
    this.isPreviewDue = false;
    this.subject = '';
  }

  /** The full film itself, if the GPU is fast enough for that. */
  private blankPreview(full: Film): Film {
    const excess = (full.width * full.height) / this.pacer.pixels;
    if (excess <= 1) return full;
    // Few sizes, so that a preview's textures can mostly be used again.
    const step = Math.ceil(Math.sqrt(excess));
    const [width, height] = [Math.ceil(full.width / step), Math.ceil(full.height / step)];
    return (this.preview = this.blankFilm(this.preview, width, height));
  }

  private blankFilm(old: Film | null, width: number, height: number): Film {
    if (old?.width === width && old.height === height) {
      old.restart();
      return old;
    }
    if (this.shown === old) this.shown = null;
    old?.dispose();
    return new Film(width, height, this.attachments);
  }
}
