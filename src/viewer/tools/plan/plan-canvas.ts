import { padRect, paintFigures, type Rect, type Vec2 } from 'boxwood-bvh/plan';
import { Emitter } from '../../emitter.js';
import { freeArea } from '../../stage/free-area.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import markup from './canvas.html?raw';
import type { Editor } from './editor.js';
import type { Plan, PlanLayers } from './plan-layers.js';

/** The margin around a framed model, as a fraction of the free area's shorter side. */
const FRAME_MARGIN = 0.04;

/** Draws the layers, at most once a frame. 'moved' follows a pan or zoom, 'drawn' a frame. */
export class PlanCanvas extends Emitter<'moved' | 'drawn'> {
  readonly element = fromMarkup(markup) as HTMLCanvasElement;
  private readonly context = this.element.getContext('2d', { alpha: false })!;
  private isDrawRequested = false;
  /** Until the user pans or zooms, the model stays framed whatever the window does. */
  private isFramed: boolean;

  constructor(
    private readonly plan: Plan,
    private readonly layers: PlanLayers,
    private readonly editor: Editor,
    private readonly signal: AbortSignal,
  ) {
    super();
    this.isFramed = plan.camera.extent === null;
    const resizes = new ResizeObserver(() => this.resize());
    resizes.observe(this.element);
    signal.addEventListener('abort', () => resizes.disconnect());
    this.followDensity();
    layers.on('change', () => this.requestDraw());
    editor.on(['change', 'draft'], () => this.requestDraw());
    plan.settings.on('view', () => this.frame(), signal);
    // A shading may bring a legend, which the panel shows once it has heard of the change too.
    const makeRoom = (): void => queueMicrotask(() => this.isFramed && this.frame());
    plan.settings.on('shading', makeRoom, signal);
    // With every part hidden at the start, there was nothing to frame.
    plan.settings.on('cut', () => plan.camera.extent ?? this.frame(), signal);
    find(document, '#frame').addEventListener('click', () => this.frame(), { signal });
  }

  frame(): void {
    const { viewer, settings, camera } = this.plan;
    const bounds = viewer.workspace.tree.bounds();
    if (!bounds) return;
    camera.extent = settings.projection.rectOf(bounds);
    camera.fit(camera.extent, this.roomFor(camera.extent));
    this.noticeMove(true);
  }

  pan(right: number, down: number): void {
    this.plan.camera.pan(right, down);
    this.noticeMove(false);
  }

  zoom(factor: number, pixel?: Vec2): void {
    this.plan.camera.zoomAt(factor, pixel);
    this.noticeMove(false);
  }

  centreOn(place: Vec2): void {
    this.plan.camera.center = place;
    this.noticeMove(false);
  }

  private noticeMove(isFramed: boolean): void {
    this.isFramed = isFramed;
    this.requestDraw();
    this.emit('moved');
  }

  private requestDraw(): void {
    if (this.isDrawRequested) return;
    this.isDrawRequested = true;
    this.element.ariaBusy = 'true';
    requestAnimationFrame(() => {
      this.isDrawRequested = false;
      if (!this.signal.aborted) this.draw();
    });
  }

  private draw(): void {
    const { layers, editor, context } = this;
    layers.paintTiles(context);
    paintFigures(context, [...layers.figures(editor), ...editor.figures()], devicePixelRatio);
    this.element.ariaBusy = String(this.isDrawRequested || layers.tiles.isLoading);
    this.emit('drawn');
  }

  private resize(): void {
    const { width, height } = this.element.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    Object.assign(this.plan.camera, { width, height });
    this.element.width = Math.round(width * devicePixelRatio);
    this.element.height = Math.round(height * devicePixelRatio);
    if (this.isFramed) this.frame();
    // Resizing cleared the canvas, which would flash if it waited for the next frame.
    this.draw();
  }

  /** A window that moves to another screen keeps its size, so no observer hears of it. */
  private followDensity(): void {
    const follow = (): void => {
      this.resize();
      this.followDensity();
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener('change', follow, { once: true, signal: this.signal });
  }

  private roomFor({ minX, minY, maxX, maxY }: Rect): Rect {
    const area = freeArea(this.element, {
      aspect: (maxX - minX) / (maxY - minY),
      isCentred: false,
    });
    return padRect(area, -FRAME_MARGIN * Math.min(area.maxX - area.minX, area.maxY - area.minY));
  }
}
