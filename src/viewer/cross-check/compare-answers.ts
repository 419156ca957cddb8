/** The result of comparing the paths on one kind of query. */
export interface Outcome {
  /** Queries on which some two paths differed. */
  mismatches: number;
  /** The mismatches beyond `MAX_CHECKED`, which count as neither right nor wrong. */
  unchecked: number;
  /** For each path, how many of its answers brute force showed to be wrong. */
  wrong: number[];
}

/** The most mismatches that are checked by brute force. Each costs a pass over every triangle. */
const MAX_CHECKED = 100;

/** Compares each path's distances, and asks `bruteForce` wherever they differ. */
export async function compareAnswers(
  paths: ArrayLike<number>[],
  tolerance: number,
  bruteForce: (query: number) => Promise<number>,
): Promise<Outcome> {
  const agree = (a: number, b: number): boolean => a === b || Math.abs(a - b) <= tolerance;
  const outcome = { mismatches: 0, unchecked: 0, wrong: paths.map(() => 0) };
  for (let query = 0; query < paths[0].length; query++) {
    const answers = paths.map((distances) => distances[query]);
    if (agree(Math.min(...answers), Math.max(...answers))) continue;
    if (++outcome.mismatches > MAX_CHECKED) {
      outcome.unchecked++;
      continue;
    }
    const truth = await bruteForce(query);
    answers.forEach((answer, path) => (outcome.wrong[path] += Number(!agree(answer, truth))));
  }
  return outcome;
}
