import type { HeatMetric, TraversalHeatmap } from 'boxwood-bvh/webgl';
import type { SplitName } from '../../model/index.js';
import type { Viewer } from '../../viewer.js';
import { formatNumber } from '../../widgets/format-number.js';
import { Readout, type ReadoutRow } from '../../widgets/readout.js';
import { SPLIT_TITLES } from '../split-titles.js';
import { METRIC_TITLES } from './heat-scale.js';

/** A survey waits for the GPU, so it waits in turn for the view to rest this long. */
const REST_MILLISECONDS = 150;

const mean = (counts: number[]): number =>
  counts.reduce((sum, count) => sum + count, 0) / counts.length;

/** The mean work in the current view, beside that of the other split if it was seen from here. */
export class MeanCounts {
  private readonly readout: Readout;
  private readonly surveys = new Map<SplitName, Record<HeatMetric, number[]>>();
  private timer = 0;

  constructor(
    private readonly viewer: Viewer,
    parent: HTMLElement,
    signal: AbortSignal,
  ) {
    this.readout = new Readout(parent);
    const wait = (): void => clearTimeout(this.timer);
    const forget = (): void => {
      this.surveys.clear();
      wait();
    };
    viewer.stage.on('camera', forget, signal);
    viewer.workspace.on(['models', 'layout', 'cut'], forget, signal);
    viewer.workspace.on('trees', wait, signal);
    signal.addEventListener('abort', wait);
  }

  follow(heatmap: TraversalHeatmap): void {
    const { split } = this.viewer.workspace;
    clearTimeout(this.timer);
    if (heatmap.isBusy) return;
    this.timer = window.setTimeout(() => {
      if (!this.surveys.has(split)) this.surveys.set(split, heatmap.survey());
      this.show(split);
    }, REST_MILLISECONDS);
  }

  private show(current: SplitName): void {
    const row = (metric: HeatMetric): ReadoutRow => {
      const figure = (split: SplitName): string => {
        const counts = this.surveys.get(split)![metric];
        return counts.length > 0 ? formatNumber(mean(counts), 3) : 'None';
      };
      const others = [...this.surveys.keys()].filter((split) => split !== current);
      const asides = others.map((split) => ` (${SPLIT_TITLES[split]}: ${figure(split)})`);
      return [METRIC_TITLES[metric], figure(current) + asides.join('')];
    };
    this.readout.show((Object.keys(METRIC_TITLES) as HeatMetric[]).map(row));
  }
}
