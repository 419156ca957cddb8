import type { ViewCamera } from 'boxwood-bvh/webgl';
import type { Viewer } from '../viewer.js';
import { CompilingNotice } from './compiling-notice.js';

/** Makes an image on the GPU, a little in each frame. */
interface Tracer {
  camera: ViewCamera;
  readonly isBusy: boolean;
  readonly isCompiling: boolean;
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
  /** Called when the trees have been rebuilt, with the tracer that still has the old ones. */
  retire?(tracer: Kind): void;
}

/**
 * Shows a tracer's image in place of the models until `signal` aborts. The canvas is drawn only
 * when there is a new picture. `stage.requestDraw()` wakes a tracer that has finished.
 */
export class TracedView<Kind extends Tracer> {
  /** Null if the models cannot be traced. The user has then been told why. */
  tracer: Kind | null = null;
  private frame = 0;
  private readonly notice = new CompilingNotice();

  constructor(
    private readonly viewer: Viewer,
    private readonly hooks: Hooks<Kind>,
    signal: AbortSignal,
  ) {
    viewer.workspace.on('trees', () => this.retire(), signal);
    viewer.workspace.on(['models', 'trees'], () => this.replace(), signal);
    viewer.stage.paintWith(() => this.paint(), signal);
    signal.addEventListener('abort', () => {
      this.stop();
      viewer.messages.withdraw(this);
    });
    this.replace();
  }

  private replace(): void {
    const { workspace, messages, stage } = this.viewer;
    this.stop();
    messages.withdraw(this);
    stage.requestDraw();
    if (workspace.models.some(({ summary }) => summary.segments + summary.points > 0)) {
      messages.notice('Only triangles are traced. Lines and points show in Inspect.', this);
    }
    if (workspace.models.every(({ summary }) => summary.triangles === 0)) return;
    try {
      this.tracer = this.hooks.create();
    } catch (error) {
      messages.error(error, this);
    }
  }

  private retire(): void {
    this.attempt((tracer) => {
      this.configure(tracer);
      this.hooks.retire?.(tracer);
      return true;
    });
  }

  private paint(): void {
    const isDrawn = this.attempt((tracer) => {
      this.step(tracer);
      return this.hooks.present(tracer);
    });
    if (!isDrawn) this.viewer.stage.drawModels();
  }

  private step(tracer: Kind): boolean {
    this.configure(tracer);
    const mayDraw = !tracer.isCompiling || this.notice.show();
    const isNew = mayDraw && tracer.advance();
    if (!tracer.isCompiling) this.notice.hide();
    this.hooks.report(tracer);
    cancelAnimationFrame(this.frame);
    if (tracer.isBusy) {
      this.frame = requestAnimationFrame(() => {
        if (this.attempt(() => this.step(tracer))) this.viewer.stage.requestDraw();
      });
    }
    return isNew;
  }

  private configure(tracer: Kind): void {
    tracer.camera = this.viewer.stage.camera;
    this.hooks.configure(tracer);
  }

  /** False if there is no tracer, or if it fails. The user then gets the reason and the raster view. */
  private attempt(work: (tracer: Kind) => boolean): boolean {
    if (!this.tracer) return false;
    try {
      return work(this.tracer);
    } catch (error) {
      this.stop();
      this.viewer.messages.error(error, this);
      this.viewer.stage.requestDraw();
      return false;
    }
  }

  private stop(): void {
    cancelAnimationFrame(this.frame);
    this.notice.hide();
    this.tracer?.dispose();
    this.tracer = null;
  }
}
