import type { Vec3 } from 'boxwood-bvh';
import { section } from 'boxwood-bvh/analysis';
import {
  AnnotationLayer,
  Outlines,
  paintTiles,
  scaleBarFigures,
  surfaceHeight,
  textMeasurer,
  TileLayer,
  type Canvas2d,
  type Figure,
  type Highlights,
  type PlanCamera,
  type TileStyle,
  type TileWorkers,
  type Vec2,
} from 'boxwood-bvh/plan';
import { Emitter } from '../../emitter.js';
import type { Viewer } from '../../viewer.js';
import { formatNumber } from '../../../text/format-number.js';
import { messageOf } from '../../widgets/messages.js';
import { sectionOf } from '../../workspace/section-of.js';
import type { ModelAnnotations } from './model-annotations.js';
import type { PlanSettings } from './plan-settings.js';

/** The state that is kept while another tool is active. */
export interface Plan {
  viewer: Viewer;
  settings: PlanSettings;
  modelAnnotations: ModelAnnotations;
  camera: PlanCamera;
  workers: TileWorkers;
}

/** In pixels: a point of a cloud this near counts as under the pointer. */
const POINT_REACH = 3;

/** The layers of the plan, kept in step with the model. 'change' says that a frame is due. */
export class PlanLayers extends Emitter<'change'> {
  readonly tiles: TileLayer;
  private readonly measureText = textMeasurer(new OffscreenCanvas(1, 1).getContext('2d')!);
  private hasSource = false;
  private layerLifetime = new AbortController();
  /** These are made when first needed, so a slider costs one section a frame. */
  private cachedStyle: TileStyle | undefined;
  private cachedOutlines: Outlines | null | undefined;
  private cachedLayer: AnnotationLayer | undefined;

  constructor(
    readonly plan: Plan,
    /** Aborts when the layers are no longer shown. */
    readonly signal: AbortSignal,
  ) {
    super();
    const { viewer, settings, modelAnnotations, workers } = plan;
    this.tiles = new TileLayer({
      concurrency: workers.size,
      onTile: () => this.emit('change'),
      onError: (error) => {
        viewer.messages.error(`A part of the plan is missing. ${messageOf(error)}`, plan);
        this.emit('change');
      },
    });
    settings.on(['view', 'cut'], () => (this.cachedOutlines = undefined), signal);
    settings.on(['view', 'cut', 'shading'], () => this.dropTiles(), signal);
    settings.on('view', () => this.dropLayer(), signal);
    modelAnnotations.on('open', () => this.dropLayer(), signal);
    modelAnnotations.on('change', () => this.emit('change'), signal);
    viewer.units.on('change', () => this.emit('change'), signal);
    signal.addEventListener('abort', () => {
      this.tiles.setSource(null);
      this.layerLifetime.abort();
      viewer.messages.withdraw(plan);
    });
  }

  get style(): TileStyle {
    return (this.cachedStyle ??= this.plan.settings.style);
  }

  get outlines(): Outlines | null {
    if (this.cachedOutlines !== undefined) return this.cachedOutlines;
    const { workspace } = this.plan.viewer;
    const { cut, isCutElsewhere, projection } = this.plan.settings;
    if (!cut) return (this.cachedOutlines = null);
    const loops = (isCutElsewhere ? null : sectionOf(workspace)) ?? section(workspace.tree, cut);
    const materialOf = (part: number): unknown => workspace.index.materialOf(part, 0).name;
    return (this.cachedOutlines = new Outlines(workspace.tree, loops, projection, materialOf));
  }

  get annotationLayer(): AnnotationLayer {
    const { viewer, settings, modelAnnotations } = this.plan;
    return (this.cachedLayer ??= new AnnotationLayer(
      modelAnnotations.annotations,
      settings.projection,
      {
        measureText: this.measureText,
        formatLength: (length) => viewer.units.length(Number(formatNumber(length, 4))),
        signal: this.layerLifetime.signal,
      },
    ));
  }

  /** The point of the model that shows at a place in the plan. In a solid, that is on the cut. */
  surfaceAt(place: Vec2): Vec3 | null {
    const { viewer, settings, camera } = this.plan;
    const { projection } = settings;
    const { ceiling } = this.style;
    if (this.outlines?.covers(place)) return projection.toWorld(place, ceiling);
    const radius = POINT_REACH / camera.scale;
    const height = surfaceHeight(viewer.workspace.tree, projection, place, ceiling, radius);
    return height === null ? null : projection.toWorld(place, height);
  }

  /** Draws the raster layer, and asks for the tiles that it lacks. */
  paintTiles(context: Canvas2d): void {
    const { viewer, camera, workers } = this.plan;
    if (!this.hasSource) this.tiles.setSource(workers.source(viewer.workspace.tree, this.style));
    this.hasSource = true;
    paintTiles(context, this.tiles.update(camera, devicePixelRatio), camera, devicePixelRatio);
  }

  /** The vector layer. */
  figures(highlights?: Highlights): Figure[] {
    const { viewer, camera } = this.plan;
    return [
      ...(this.outlines?.figures(camera) ?? []),
      ...this.annotationLayer.figures(camera, highlights),
      ...scaleBarFigures(camera, (length) => viewer.units.length(length)),
    ];
  }

  private dropTiles(): void {
    this.plan.viewer.messages.withdraw(this.plan);
    this.cachedStyle = undefined;
    this.hasSource = false;
    this.tiles.setSource(null);
    this.emit('change');
  }

  private dropLayer(): void {
    this.layerLifetime.abort();
    this.layerLifetime = new AbortController();
    this.cachedLayer = undefined;
    this.emit('change');
  }
}
