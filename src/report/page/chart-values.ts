import { formatNumber, formatPercent } from '../../text/format-number.js';
import { sampleScale } from '../colour-scale.js';
import { histogramBars } from '../histogram-bars.js';
import type { Chart } from '../report.js';
import type { Values } from './fill-template.js';

/** The plot's size in the units of the chart's `viewBox`. */
const WIDTH = 600;
const HEIGHT = 80;
const LEGEND_COLOURS = 200;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** The shapes of a histogram, and of the legend that is its axis. */
export function chartValues({ field, scale, whole, limits }: Chart, unit: string): Values {
  const { min, max, title } = scale;
  const bars = histogramBars(field, scale);
  const tallest = Math.max(...bars.map(({ share }) => share));
  const hasMore = field.values.some((value) => value > max && value < Infinity);
  const hasLess = field.values.some((value) => value < min);
  return {
    axis: unit ? `${title}, ${unit}` : title,
    whole,
    bars: bars.flatMap(({ share, height, colour }, at) => {
      const drawn = Math.max(HEIGHT * height, 1.5);
      const width = WIDTH / bars.length;
      return share > 0
        ? {
            x: at * width,
            y: HEIGHT - drawn,
            width,
            height: drawn,
            colour,
            share: formatPercent(share),
          }
        : [];
    }),
    levels: [0.5, 1].map((height) => ({
      y: HEIGHT * (1 - height),
      text: formatPercent(tallest * height ** 2),
    })),
    // Each strip reaches to the end, under the later ones, so that no seam shows between them.
    strips: sampleScale(scale, LEGEND_COLOURS).map((colour, at) => {
      const x = (at * WIDTH) / LEGEND_COLOURS;
      return { x, width: WIDTH - x, colour: colour.getStyle() };
    }),
    ticks: TICKS.map((tick) => {
      const sign = tick === 0 && hasLess ? '≤ ' : tick === 1 && hasMore ? '≥ ' : '';
      return { x: tick * WIDTH, text: sign + formatNumber(min + tick * (max - min), 3) };
    }),
    limits: limits.map((limit) => ({
      x: (WIDTH * (limit - min)) / (max - min),
      text: `limit ${limit}`,
    })),
  };
}
