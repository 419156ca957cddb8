/** How one kind of query came out. */
export interface Outcome {
  /** Queries on which some two paths differed. */
  disputes: number;
  /** The disputes past the limit, which count for and against nobody. */
  unsettled: number;
  /** For each path, the disputes that it lost. */
  wrong: number[];
}

/** Each costs a pass over every triangle. */
const MAX_SETTLED = 100;

/** Compares each path's distances, and asks `bruteForce` wherever they differ. */
export async function settle(
  paths: ArrayLike<number>[],
  tolerance: number,
  bruteForce: (query: number) => Promise<number>,
): Promise<Outcome> {
  const agree = (a: number, b: number): boolean => a === b || Math.abs(a - b) <= tolerance;
  const outcome = { disputes: 0, unsettled: 0, wrong: paths.map(() => 0) };
  for (let query = 0; query < paths[0].length; query++) {
    const answers = paths.map((distances) => distances[query]);
    if (agree(Math.min(...answers), Math.max(...answers))) continue;
    if (++outcome.disputes > MAX_SETTLED) {
      outcome.unsettled++;
      continue;
    }
    const truth = await bruteForce(query);
    answers.forEach((answer, path) => (outcome.wrong[path] += Number(!agree(answer, truth))));
  }
  return outcome;
}
