import type { ViewCamera } from 'boxwood-bvh/webgl';
import type { Viewer } from '../viewer.js';

/** Makes an image on the GPU, a little in each frame. */
interface Tracer {
  camera: ViewCamera;
  readonly isBusy: boolean;
  /** Returns whether there is a new picture. */
  advance(): boolean;
  dispose(): void;
}

interface Hooks<Kind> {
  /** Called at the start, and whenever the models or their trees are replaced. */
  create(): Kind;
  /** Called before each step of tracing. */
  configure(tracer: Kind): void;
  /** Returns false while there is nothing to show, and the raster view is drawn instead. */
  present(tracer: Kind): boolean;
  /** Called after each step of tracing. */
  report(tracer: Kind): void;
}

/**
 * Shows a tracer's image in place of the models until `signal` aborts. The canvas is drawn only
 * when there is a new picture. `stage.requestDraw()` wakes a tracer that has finished.
 */
export class TracedView<Kind extends Tracer> {
  /** Null if the models cannot be traced. The user has then been told why. */
  tracer: Kind | null = null;
  private frame = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly hooks: Hooks<Kind>,
    signal: AbortSignal,
  ) {
    viewer.workspace.on(['models', 'trees'], () => this.replace(), signal);
    viewer.stage.paintWith(() => this.paint(), signal);
    signal.addEventListener('abort', () => this.stop());
    this.replace();
  }

  private replace(): void {
    const { workspace, messages, stage } = this.viewer;
    this.stop();
    stage.requestDraw();
    if (workspace.models.some(({ summary }) => summary.segments + summary.points > 0)) {
      messages.notice('Only triangles are traced. Lines and points show in Inspect.');
    }
    if (workspace.models.every(({ summary }) => summary.triangles === 0)) return;
    try {
      this.tracer = this.hooks.create();
    } catch (error) {
      messages.error(error);
    }
  }

  private paint(): void {
    this.step();
    if (!this.tracer || !this.hooks.present(this.tracer)) this.viewer.stage.drawModels();
  }

  private step(): boolean {
    const { tracer, hooks, viewer } = this;
    if (!tracer) return false;
    tracer.camera = viewer.stage.camera;
    hooks.configure(tracer);
    const isNew = tracer.advance();
    hooks.report(tracer);
    cancelAnimationFrame(this.frame);
    if (tracer.isBusy) {
      this.frame = requestAnimationFrame(() => this.step() && viewer.stage.requestDraw());
    }
    return isNew;
  }

  private stop(): void {
    cancelAnimationFrame(this.frame);
    this.tracer?.dispose();
    this.tracer = null;
  }
}
