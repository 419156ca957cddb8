import type { Anchor } from './anchor.js';
import type { Kind, Measurement } from './measurement.js';

/**
 * The state that is kept while another tool is active. Its lists are replaced, never changed in
 * place.
 */
export interface MeasureLog {
  kind: Kind;
  /** Each state of the list, the present one last. */
  history: Measurement[][];
  /** The points of the measurement that is being made. */
  picked: Anchor[];
}

/** Removes all other measurements as if they had never been made: they leave no step to undo. */
export function keepInHistory(
  log: MeasureLog,
  isKept: (measurement: Measurement) => boolean,
): void {
  const isSame = (a: Measurement[], b: Measurement[]): boolean =>
    a.length === b.length && a.every((measurement, at) => measurement === b[at]);
  log.history = log.history
    .map((list) => list.filter(isKept))
    .filter((list, step, lists) => step === 0 || !isSame(list, lists[step - 1]));
}
