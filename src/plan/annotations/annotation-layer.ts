import type { Figure } from '../drawing/figure.js';
import { Labels } from '../drawing/labels.js';
import { UniformGrid } from '../grid/uniform-grid.js';
import type { PlanCamera } from '../plan-camera.js';
import type { Projection } from '../projection.js';
import {
  distanceBetween,
  longestSide,
  padRect,
  rectAround,
  rectCorners,
  rectsMeet,
  type Rect,
  type Vec2,
} from '../rect.js';
import type { Annotation } from './annotation.js';
import { AnnotationMark, MARK_REACH } from './annotation-mark.js';
import type { AnnotationSet } from './annotation-set.js';
import { placeLabels } from './place-labels.js';

export interface AnnotationLayerOptions {
  /** The width of a text in pixels: see `textMeasurer`. */
  measureText: (text: string) => number;
  /** Writes the length of a dimension line. */
  formatLength: (length: number) => string;
  /** Stops the layer following the set. */
  signal?: AbortSignal;
}

export interface Highlights {
  selected?: ReadonlySet<string>;
  /** Annotations that are being edited, by id. They are drawn in place of those in the set. */
  drafts?: ReadonlyMap<string, Annotation>;
}

/** Among more annotations than this, labels would only hide each other. */
const MAX_LABELS = 2000;
/** Pins are small, so they lie on top. */
const STACKING = { rectangle: 0, dimension: 1, pin: 2 };

const viewKey = ({ center, scale, width, height }: PlanCamera): string =>
  [center, scale, width, height].join();

/** The annotations that one view shows. The cost of a frame depends only on those in view. */
export class AnnotationLayer {
  private readonly grid = new UniformGrid<string>();
  private readonly labels: Labels;
  /**
   * The last frame's highlights. They affect where labels go, so picking must use the same ones.
   */
  private highlights: Highlights = {};
  private laidOut: { view: string; marks: Map<Annotation, AnnotationMark> } | null = null;

  constructor(
    private readonly annotations: AnnotationSet,
    private readonly projection: Projection,
    private readonly options: AnnotationLayerOptions,
  ) {
    this.labels = new Labels(options.measureText);
    for (const annotation of annotations.all()) this.index(annotation.id);
    annotations.onChange((changes) => changes.forEach(({ id }) => this.index(id)), options.signal);
  }

  shows(id: string): boolean {
    return this.grid.has(id);
  }

  /** The annotations whose strokes or labels could be in view, in drawing order. */
  visible(camera: PlanCamera): Annotation[] {
    return this.near(camera, camera.screenBox());
  }

  /** Labels lie over all lines and pins, and keep clear of each other. */
  figures(camera: PlanCamera, { selected, drafts }: Highlights = {}): Figure[] {
    this.highlights = { selected, drafts };
    const marks = [...this.layOut(camera)];
    const screen = camera.screenBox();
    return [
      ...marks.flatMap(([{ id }, mark]) => mark.figures(screen, !!selected?.has(id))),
      ...marks.flatMap(([, mark]) => mark.labelFigures()),
    ];
  }

  /** The topmost annotation whose label is on a pixel, or whose lines are within `tolerance`. */
  at(camera: PlanCamera, pixel: Vec2, tolerance: number): Annotation | undefined {
    const spot = rectAround([pixel]);
    const near = this.near(camera, spot);
    const marks = near.length > 0 ? this.lastMarks(camera) : undefined;
    return (
      near.findLast((annotation) => marks?.get(annotation)?.labelMeets(spot)) ??
      near.findLast((annotation) => this.markOf(annotation, camera).meets(padRect(spot, tolerance)))
    );
  }

  /** The rectangles that a pixel is inside, smallest first. */
  around(camera: PlanCamera, pixel: Vec2): Annotation[] {
    return this.near(camera, rectAround([pixel]))
      .filter((annotation) => this.markOf(annotation, camera).encloses(pixel))
      .sort((a, b) => longestSide(this.rectOf(a)) - longestSide(this.rectOf(b)));
  }

  /** The annotations whose lines intersect a rectangle of pixels. */
  within(camera: PlanCamera, marquee: Rect): Annotation[] {
    const meets = (annotation: Annotation): boolean =>
      this.markOf(annotation, camera).meets(marquee);
    return this.near(camera, marquee).filter(meets);
  }

  /** An annotation's points in plan coordinates. */
  pointsOf({ points }: Annotation): Vec2[] {
    return points.map((point) => this.projection.toPlan(point));
  }

  private near(camera: PlanCamera, pixels: Rect): Annotation[] {
    const corners = rectCorners(padRect(pixels, MARK_REACH)).map((pixel) => camera.toPlan(pixel));
    return this.grid
      .query(rectAround(corners))
      .map((id) => this.annotations.get(id)!)
      .sort((a, b) => STACKING[a.type] - STACKING[b.type] || (a.id < b.id ? -1 : 1));
  }

  private rectOf(annotation: Annotation): Rect {
    return rectAround(this.pointsOf(annotation));
  }

  private markOf(annotation: Annotation, camera: PlanCamera): AnnotationMark {
    const pixels = this.pointsOf(annotation).map((point) => camera.toScreen(point));
    return new AnnotationMark(annotation.type, pixels);
  }

  private textOf(annotation: Annotation): string {
    if (annotation.type !== 'dimension') return annotation.text;
    const [from, to] = this.pointsOf(annotation);
    return `${this.options.formatLength(distanceBetween(from, to))} ${annotation.text}`;
  }

  /** The marks in view, with their labels placed, from the bottom to the top. */
  private layOut(camera: PlanCamera): Map<Annotation, AnnotationMark> {
    const { selected, drafts } = this.highlights;
    const view = camera.worldBox(MARK_REACH);
    const shown = [
      ...this.visible(camera).filter(({ id }) => !drafts?.has(id)),
      ...[...(drafts?.values() ?? [])].filter((draft) => rectsMeet(this.rectOf(draft), view)),
    ];
    const marks = new Map(shown.map((annotation) => [annotation, this.markOf(annotation, camera)]));
    this.laidOut = { view: viewKey(camera), marks };
    if (marks.size > MAX_LABELS) return marks;

    const requests = Array.from(marks, ([annotation, mark]) => ({
      mark,
      choices: mark.labelChoices(this.textOf(annotation), this.labels),
      // What the user is working on always shows its text.
      isRequired:
        !!drafts?.has(annotation.id) || (selected?.size === 1 && selected.has(annotation.id)),
    }));
    placeLabels(requests);
    return marks;
  }

  private lastMarks(camera: PlanCamera): Map<Annotation, AnnotationMark> {
    return this.laidOut?.view === viewKey(camera) ? this.laidOut.marks : this.layOut(camera);
  }

  private index(id: string): void {
    this.laidOut = null;
    const annotation = this.annotations.get(id);
    const isShown = annotation?.type === 'pin' || annotation?.axis === this.projection.axis;
    if (!isShown) this.grid.remove(id);
    else if (this.grid.has(id)) this.grid.move(id, this.rectOf(annotation));
    else this.grid.insert(id, this.rectOf(annotation));
  }
}
