import type { BufferGeometry } from 'three';
import type { DrawRange } from './geometry-primitives.js';

/** What all the trees of one geometry share, whichever object they serve. */
export interface GeometryState {
  /** The `range` of the geometry's `boundsTree`, which overrides the draw range. */
  range: DrawRange | null;
  /** Counts the calls of `refit`, each of which has the effect of `needsUpdate`. */
  refits: number;
}

const states = new WeakMap<BufferGeometry, GeometryState>();

export function stateOf(geometry: BufferGeometry): GeometryState {
  if (!states.has(geometry)) states.set(geometry, { range: null, refits: 0 });
  return states.get(geometry)!;
}
