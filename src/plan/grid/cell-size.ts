import quickselect from 'quickselect';
import { longestSide, type Rect } from '../rect.js';

/** The value that the fraction `share` of the values lies below. It reorders `values`. */
export function quantile(values: number[], share: number): number {
  const place = Math.floor(share * values.length);
  quickselect(values, place);
  return values[place];
}

/**
 * Keeps `current` if it is 2 to 4 times the size of the median item, and otherwise returns 3 times
 * that size.
 */
export function cellSizeFor(items: Rect[], current: number): number {
  const sizes = items.map(longestSide);
  // Where most items are points there is no median size. Their spacing stands in for it.
  const typical = quantile(sizes, 0.5) || Math.max(spacingOf(items), quantile(sizes, 0.9));
  const suits = current >= 2 * typical && current <= 4 * typical;
  return suits || !(typical > 0 && Number.isFinite(3 * typical)) ? current : 3 * typical;
}

/**
 * The typical distance between items. It uses the interquartile range, so outliers do not count.
 */
function spacingOf(items: Rect[]): number {
  const spread = (values: number[]): number => quantile(values, 0.75) - quantile(values, 0.25);
  const width = spread(items.map(({ minX }) => minX));
  const height = spread(items.map(({ minY }) => minY));
  return (2 * Math.max(width, height)) / Math.sqrt(items.length);
}
