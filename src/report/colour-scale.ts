import { histogram, type Distribution, type Field } from 'boxwood-bvh/analysis';
import { Color, MathUtils } from 'three';

/** Gives each value a colour. The legend shows it from `min` to `max`. */
export interface ColourScale {
  title: string;
  min: number;
  max: number;
  /** CSS colours, evenly spaced from `min`, or from the alarm's limit, to `max`. */
  ramp: string[];
  /** Values under the limit get this colour in place of the ramp's. */
  alarm?: { limit: number; colour: string };
}

export function colourAt({ min, max, ramp, alarm }: ColourScale, value: number): Color {
  if (alarm && value < alarm.limit) return new Color(alarm.colour);
  const share = MathUtils.inverseLerp(alarm?.limit ?? min, max, value);
  const place = MathUtils.clamp(share, 0, 1) * (ramp.length - 1);
  const [low, high] = [Math.floor(place), Math.ceil(place)].map((stop) => new Color(ramp[stop]));
  return low.lerp(high, place % 1);
}

/** The colours in the middle of `count` equal steps. */
export function sampleScale(scale: ColourScale, count: number): Color[] {
  const step = (scale.max - scale.min) / count;
  return Array.from({ length: count }, (_, at) => colourAt(scale, scale.min + (at + 0.5) * step));
}

const ROUND_STEPS = [1, 1.2, 1.6, 2, 2.4, 3, 4, 5, 6, 8, 10];

/** The next round number, whose quarters are short too. */
export function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return Number((unit * ROUND_STEPS.find((step) => step * unit >= value)!).toPrecision(2));
}

/** A magnitude that nearly all of a field stays within, so that a few outliers do not set a scale. */
export function magnitudeQuantile(field: Field & Distribution, share: number): number {
  const bins = 4096;
  const largest = Math.max(Math.abs(field.min), Math.abs(field.max));
  const totals = histogram({ ...field, values: field.values.map(Math.abs) }, 0, largest, bins);
  let left = share * totals.reduce((sum, total) => sum + total, 0);
  return (largest * (totals.findIndex((total) => (left -= total) <= 0) + 1)) / bins;
}
