import { COUNTS, type ByKind, type QueryKind } from './query-set.js';

/** A distance for each query, Infinity for a miss, and the speed at which they came. */
export interface TimedAnswers {
  distances: ArrayLike<number>;
  perSecond: number;
}

/** Long enough for the clock, which browsers make coarse on purpose. */
const LEAST_MILLISECONDS = 100;

/** `answer` runs once untimed, so that compiling code or shaders is not counted. */
export function timeAnswers(answer: (kind: QueryKind) => ArrayLike<number>): ByKind<TimedAnswers> {
  const time = (kind: QueryKind): TimedAnswers => {
    const distances = answer(kind);
    const start = performance.now();
    let rounds = 0;
    for (; performance.now() - start < LEAST_MILLISECONDS; rounds++) answer(kind);
    return { distances, perSecond: (1000 * rounds * COUNTS[kind]) / (performance.now() - start) };
  };
  return { rays: time('rays'), points: time('points') };
}
