import {
  distanceBetween,
  PLAN_COLOURS,
  rectCorners,
  type Annotation,
  type AnnotationSet,
  type AnnotationType,
  type Figure,
  type Rect,
  type Vec2,
} from 'boxwood-bvh/plan';
import { Emitter } from '../../emitter.js';
import { handlesOf, rectangleAngle, rectangleRotatedTo, type Handle } from './shapes.js';
import type { PlanLayers } from './plan-layers.js';

/** What a click or a drag does. */
export type EditMode = 'select' | 'marquee' | AnnotationType;

const HANDLE_RADIUS = 4.5;

/**
 * The selection and the edits to it. 'change' announces another mode, selection or annotation,
 * 'draft' an edit under way, and 'text' that the user is about to type.
 */
export class Editor extends Emitter<'change' | 'draft' | 'text'> {
  mode: EditMode = 'select';
  selected: ReadonlySet<string> = new Set();
  /** Shown in place of the annotations with their ids, until they are committed. */
  drafts: ReadonlyMap<string, Annotation> = new Map();
  marquee: Rect | null = null;
  /** Goes up when an edit in progress is cancelled, so that the rest of its drag does nothing. */
  editId = 0;

  constructor(readonly layers: PlanLayers) {
    super();
    const { plan, signal } = layers;
    const reset = (): void => {
      this.selected = new Set();
      this.setMode('select');
    };
    // Adding a model emits 'view' without changing the axis, which must not end an edit.
    let { axis } = plan.settings.projection;
    const followView = (): void => {
      if (plan.settings.projection.axis !== axis) reset();
      axis = plan.settings.projection.axis;
    };
    plan.settings.on('view', followView, signal);
    plan.modelAnnotations.on('open', reset, signal);
    plan.modelAnnotations.on('change', () => this.select(this.selection), signal);
  }

  get annotations(): AnnotationSet {
    return this.layers.plan.modelAnnotations.annotations;
  }

  get selection(): Annotation[] {
    return [...this.selected].flatMap((id) => this.annotations.get(id) ?? []);
  }

  /** The selected annotation, if there is just one. */
  get only(): Annotation | undefined {
    return this.selected.size === 1 ? this.selection[0] : undefined;
  }

  get handles(): Handle[] {
    const { only } = this;
    if (!only || this.mode !== 'select') return [];
    const points = this.placesOf(this.drafts.get(only.id) ?? only);
    return handlesOf(only.type, points, this.layers.plan.camera.scale);
  }

  private get selectable(): Annotation[] {
    return this.annotations.all().filter(({ id }) => this.layers.annotationLayer.shows(id));
  }

  /** An annotation's points in plan coordinates. */
  placesOf(annotation: Annotation): Vec2[] {
    return this.layers.annotationLayer.pointsOf(annotation);
  }

  setMode(mode: EditMode): void {
    this.mode = mode;
    this.cancelEdit();
    this.emit('change');
  }

  select(annotations: Annotation[]): void {
    this.selected = new Set(annotations.map(({ id }) => id));
    this.emit('change');
  }

  selectAll(): void {
    this.select(this.selectable);
  }

  /** Steps through the annotations, and round from the last to the first. */
  selectNext(step: 1 | -1): void {
    const { selectable } = this;
    const from = selectable.findIndex(({ id }) => this.selected.has(id));
    const next = selectable.at(from < 0 ? Math.min(step, 0) : (from + step) % selectable.length);
    this.select(next ? [next] : []);
    this.setMode('select');
  }

  askForText(): void {
    this.emit('text');
  }

  preview(drafts: Annotation[], marquee: Rect | null = null): void {
    this.drafts = new Map(drafts.map((draft) => [draft.id, draft]));
    this.marquee = marquee;
    this.emit('draft');
  }

  cancelEdit(): void {
    this.editId++;
    this.preview([]);
  }

  add(annotation: Annotation): void {
    this.annotations.put([annotation]);
    this.selected = new Set([annotation.id]);
    this.setMode('select');
    this.askForText();
  }

  deleteSelection(): void {
    this.cancelEdit();
    this.annotations.delete(this.selected);
  }

  /** A copy of an annotation with its points moved in the plan. Their heights are kept. */
  reshaped(annotation: Annotation, places: Vec2[]): Annotation {
    const { projection } = this.layers.plan.settings;
    const heights = annotation.points.map((point) => projection.heightOf(point));
    return {
      ...annotation,
      points: places.map((at, index) => projection.toWorld(at, heights[index])),
    };
  }

  shifted(annotation: Annotation, [right, up]: Vec2): Annotation {
    const places = this.placesOf(annotation).map(([x, y]): Vec2 => [x + right, y + up]);
    return this.reshaped(annotation, places);
  }

  /** Moves the selection. A pin that rested on the surface in view comes to rest on it again. */
  move(offset: Vec2, gesture?: unknown): void {
    const { layers } = this;
    const surfacePointOf = (pin: Annotation): Annotation['points'][0] | null =>
      layers.surfaceAt(this.placesOf(pin)[0]);
    const moved = this.selection.map((annotation) => {
      const shifted = this.shifted(annotation, offset);
      const surfacePoint = annotation.type === 'pin' && surfacePointOf(annotation);
      const gap = surfacePoint
        ? Math.hypot(...surfacePoint.map((at, axis) => at - annotation.points[0][axis]))
        : Infinity;
      const newSurfacePoint = gap * layers.plan.camera.scale < 1 && surfacePointOf(shifted);
      return newSurfacePoint ? { ...shifted, points: [newSurfacePoint] } : shifted;
    });
    this.annotations.put(moved, gesture);
  }

  /** Gives each selected rectangle the angle that `angleFor` makes of its own. */
  rotate(angleFor: (angle: number) => number, gesture?: unknown): void {
    const rectangles = this.selection.filter(({ type }) => type === 'rectangle');
    const turned = rectangles.map((rectangle) => {
      const corners = this.placesOf(rectangle);
      const angle = angleFor(rectangleAngle(corners));
      return this.reshaped(rectangle, rectangleRotatedTo(corners, angle));
    });
    this.annotations.put(turned, gesture);
  }

  handleAt(pixel: Vec2, reach: number): Handle | undefined {
    const isNear = ({ place }: Handle): boolean =>
      distanceBetween(this.layers.plan.camera.toScreen(place), pixel) <= HANDLE_RADIUS + reach;
    return this.handles.find(isNear);
  }

  /** The grips and the marquee. */
  figures(): Figure[] {
    const { selected, foreground: stroke } = PLAN_COLOURS;
    const figures = this.handles.map(({ place, isForRotating }): Figure => {
      const center = this.layers.plan.camera.toScreen(place);
      const fill = isForRotating ? selected : '#ffffff';
      return { type: 'disc', center, radius: HANDLE_RADIUS, fill, stroke, width: 1.5 };
    });
    if (!this.marquee) return figures;
    const paint = { fill: selected, opacity: 0.25, stroke };
    return [
      ...figures,
      { type: 'path', lines: [rectCorners(this.marquee)], closed: true, ...paint },
    ];
  }
}
