export function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The least time of each job. They take turns, so that a busy spell of the machine hits all. */
export function leastTimes(jobs: { (): unknown; reset?: () => void }[], rounds: number): number[] {
  const least = jobs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, at) => {
      least[at] = Math.min(least[at], millisecondsOf(job));
      job.reset?.();
    });
  }
  return least;
}
