/** How far a search went into a node. */
export const enum Visit {
  None,
  /** Its children were tested, and none was accepted. */
  Fruitless,
  Opened,
  /** It was taken whole. */
  Contained,
}

const VISITS = 4;

/**
 * Records the furthest that searches have gone into each node since the last refit. A set of node
 * indices alone does not tell a contained node from one whose children were all missed, and only the
 * first needs a refit.
 */
export class VisitLog {
  /** An entry below `base` is from before the last refit. */
  private readonly entries: Float64Array;
  private base = 0;
  /** A 1 for each node that any search has taken whole. A caller may keep that search's set for many refits. */
  private readonly everContained: Uint8Array;

  constructor(nodeIndexCount: number) {
    this.entries = new Float64Array(nodeIndexCount);
    this.everContained = new Uint8Array(nodeIndexCount);
  }

  record(nodeIndex: number, visit: Visit): void {
    this.entries[nodeIndex] = Math.max(this.entries[nodeIndex], this.base + visit);
    if (visit === Visit.Contained) this.everContained[nodeIndex] = 1;
  }

  visitOf(nodeIndex: number): Visit {
    const visit: Visit = Math.max(this.entries[nodeIndex] - this.base, 0);
    return visit === Visit.Fruitless && this.everContained[nodeIndex] ? Visit.None : visit;
  }

  clear(): void {
    this.base += VISITS;
  }
}
