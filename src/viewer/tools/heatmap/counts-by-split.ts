import type { HeatMetric, TraversalHeatmap } from 'boxwood-bvh/webgl';
import type { SplitName } from '../../model/index.js';
import type { Viewer } from '../../viewer.js';

export type ViewCounts = Record<HeatMetric, number[]>;

/** The counts in the current view, for the trees that are shown and for those of the other split. */
export class CountsBySplit {
  /** The counts of the splits that were shown earlier from this same view. */
  readonly others = new Map<SplitName, ViewCounts>();
  private current: ViewCounts | undefined;
  /** Undefined while only some of the models have been rebuilt. */
  private split: SplitName | undefined;

  constructor(
    private readonly viewer: Viewer,
    signal: AbortSignal,
  ) {
    const forget = (): void => {
      this.others.clear();
      this.current = undefined;
    };
    viewer.stage.on('camera', forget, signal);
    viewer.workspace.on(['models', 'layout', 'cut'], forget, signal);
  }

  /** Call with each new heatmap. */
  start(): void {
    const { models, split } = this.viewer.workspace;
    this.split = models.every((model) => model.split === split) ? split : undefined;
    this.current = undefined;
    this.others.delete(split);
  }

  /** Waits for the GPU, once for each view. */
  of(heatmap: TraversalHeatmap): ViewCounts {
    return (this.current ??= heatmap.survey());
  }

  /** Call before a heatmap is replaced by that of another split. Its trees are gone after that. */
  keep(heatmap: TraversalHeatmap): void {
    if (this.split) this.others.set(this.split, this.of(heatmap));
  }
}
