import type { Vec3 } from '../../geometry/vector.js';
import type { AxisName } from '../projection.js';

export type AnnotationType = 'pin' | 'dimension' | 'rectangle';

/** A note on a model. It is never changed in place: an edit makes a new one with the same id. */
export interface Annotation {
  readonly id: string;
  readonly type: AnnotationType;
  /** The axis along which it was seen when drawn. Only a pin shows along the others too. */
  readonly axis: AxisName;
  /** In the file's coordinates: a place, two ends, or four corners in order. */
  readonly points: readonly Vec3[];
  readonly text: string;
}

export function newAnnotationId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Equal for annotations that differ at most in their ids. */
export function contentOf({ type, axis, points, text }: Annotation): string {
  return JSON.stringify([type, axis, points, text]);
}

export function isSame(a: Annotation | undefined, b: Annotation | undefined): boolean {
  return a === b || (!!a && !!b && contentOf(a) === contentOf(b));
}
