import { MAX_COORDINATE } from '../../geometry/vector.js';
import { AXES } from '../projection.js';
import type { Annotation } from './annotation.js';

const POINT_COUNTS = { pin: 1, dimension: 2, rectangle: 4 };

/** Throws for what could not be stored and read again. `place` counts from 1, for the message. */
export function checkAnnotation({ id, type, axis, points, text }: Annotation, place: number): void {
  const missing = (need: string): Error => new RangeError(`Annotation ${place} needs ${need}`);
  if (typeof id !== 'string') throw missing('a string as its id');
  if (!Object.keys(POINT_COUNTS).includes(type))
    throw missing('the type pin, dimension or rectangle');
  if (!AXES.includes(axis)) throw missing('the axis x, y or z');
  if (typeof text !== 'string') throw missing('a string as its text');
  const count = POINT_COUNTS[type];
  if (!Array.isArray(points) || points.length !== count || !points.every(isPoint)) {
    throw missing(`${count === 1 ? 'one point' : `${count} points`} of three finite numbers`);
  }
}

function isPoint(value: unknown): boolean {
  const isCoordinate = (part: unknown): boolean =>
    typeof part === 'number' && Math.abs(part) <= MAX_COORDINATE;
  return Array.isArray(value) && value.length === 3 && value.every(isCoordinate);
}
