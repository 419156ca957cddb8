import { COUNTS, type ByKind, type QueryKind } from './query-set.js';

/** A distance for each query, Infinity for a miss, and the speed at which they came. */
export interface TimedAnswers {
  distances: ArrayLike<number>;
  perSecond: number;
}

/** A round lasts long enough for the clock, which browsers make coarse on purpose. */
const ROUND_MILLISECONDS = 25;
const ROUNDS = 6;

/** The fastest round counts: the others pay for compiling, or for what else the machine does. */
export function timeAnswers(answer: (kind: QueryKind) => ArrayLike<number>): ByKind<TimedAnswers> {
  const roundRate = (kind: QueryKind): number => {
    const start = performance.now();
    let batches = 0;
    for (; performance.now() - start < ROUND_MILLISECONDS; batches++) answer(kind);
    return (1000 * batches * COUNTS[kind]) / (performance.now() - start);
  };
  const time = (kind: QueryKind): TimedAnswers => ({
    distances: answer(kind),
    perSecond: Math.max(...Array.from({ length: ROUNDS }, () => roundRate(kind))),
  });
  return { rays: time('rays'), points: time('points') };
}
