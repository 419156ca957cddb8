import type { HeatMetric, TraversalHeatmap } from 'boxwood-bvh/webgl';
import type { Viewer } from '../../viewer.js';
import { formatNumber } from '../../../text/format-number.js';
import { Readout, type ReadoutRow } from '../../widgets/readout.js';
import { SPLIT_TITLES } from '../split-titles.js';
import { METRIC_TITLES } from './heat-scale.js';
import type { CountsBySplit, ViewCounts } from './counts-by-split.js';

/**
 * Reading the counts blocks on the GPU, so it waits until the view has been still for this long.
 */
const REST_MILLISECONDS = 150;

function formatMean(counts: number[]): string {
  if (counts.length === 0) return 'None';
  return formatNumber(counts.reduce((sum, count) => sum + count) / counts.length, 3);
}

/** The mean work in the current view, beside that of the other split if it was seen from here. */
export class MeanCounts {
  private readonly readout: Readout;
  private timer = 0;

  constructor(
    viewer: Viewer,
    private readonly viewCounts: CountsBySplit,
    parent: HTMLElement,
    signal: AbortSignal,
  ) {
    this.readout = new Readout(parent);
    const wait = (): void => clearTimeout(this.timer);
    viewer.stage.on('camera', wait, signal);
    viewer.workspace.on(['models', 'trees', 'layout', 'cut'], wait, signal);
    signal.addEventListener('abort', wait);
  }

  follow(heatmap: TraversalHeatmap): void {
    clearTimeout(this.timer);
    if (heatmap.isBusy) return;
    this.timer = window.setTimeout(() => this.show(this.viewCounts.of(heatmap)), REST_MILLISECONDS);
  }

  private show(current: ViewCounts): void {
    const row = (metric: HeatMetric): ReadoutRow => {
      const asides = [...this.viewCounts.others].map(
        ([split, counts]) => ` (${SPLIT_TITLES[split]}: ${formatMean(counts[metric])})`,
      );
      return [METRIC_TITLES[metric], formatMean(current[metric]) + asides.join('')];
    };
    this.readout.show((Object.keys(METRIC_TITLES) as HeatMetric[]).map(row));
  }
}
