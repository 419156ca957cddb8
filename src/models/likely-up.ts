import type { Model } from './model.js';
import { formatByExtension } from './model-formats.js';

/** A position counts as a map coordinate when it is this many model sizes from zero. */
const MAP_DISTANCE = 50;

/**
 * The up axis of the model's format, if it has one. Otherwise z for map coordinates, and else y.
 */
export function likelyUp({ name, summary: { min, max } }: Model): 'y' | 'z' {
  const format = formatByExtension(name);
  if (format !== 'zip' && format?.up) return format.up;
  const [x, y, z] = max.map((high, axis) => Math.abs(high + min[axis]) / 2);
  const diagonal = Math.hypot(...max.map((high, axis) => high - min[axis]));
  return Math.min(x, y) > Math.max(z, MAP_DISTANCE * diagonal) ? 'z' : 'y';
}
