import { histogram, type Field } from 'boxwood-bvh/analysis';
import { colourAt, type ColourScale } from './colour-scale.js';

export interface Bar {
  share: number;
  /** From 0 to 1. It is a square root, or one flat face with a single value would dwarf the rest. */
  height: number;
  colour: string;
}

const BARS = 48;

/** Equal steps of a scale, in its colours. The end bars hold all beyond. */
export function histogramBars(field: Pick<Field, 'values' | 'weights'>, scale: ColourScale): Bar[] {
  const { min, max } = scale;
  const totals = Array.from(histogram(field, min, max, BARS));
  // A bar takes the colour of its mean, since its middle may be across the alarm's limit from that.
  const weights = field.weights.map((weight, at) => weight * field.values[at]);
  const sums = histogram({ ...field, weights }, min, max, BARS);
  const tallest = Math.max(...totals);
  const whole = totals.reduce((sum, total) => sum + total, 0);
  return totals.map((total, bin) => {
    const mean = total > 0 ? sums[bin] / total : min + ((bin + 0.5) / BARS) * (max - min);
    const colour = colourAt(scale, mean).getStyle();
    return { share: total / whole, height: Math.sqrt(total / tallest), colour };
  });
}
