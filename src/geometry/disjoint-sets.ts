/** The numbers below `count`, in groups that can be joined. */
export class DisjointSets {
  private readonly leaders: Int32Array;

  constructor(count: number) {
    this.leaders = new Int32Array(count).map((_, member) => member);
  }

  join(first: number, second: number): void {
    this.leaders[this.leaderOf(first)] = this.leaderOf(second);
  }

  /** Each in ascending order, and ordered by their first members. */
  groups(): number[][] {
    const groups = new Map<number, number[]>();
    for (const member of this.leaders.keys()) {
      const leader = this.leaderOf(member);
      if (!groups.has(leader)) groups.set(leader, []);
      groups.get(leader)!.push(member);
    }
    return [...groups.values()];
  }

  /** One member that stands for the whole group, until the next `join`. */
  leaderOf(member: number): number {
    const { leaders } = this;
    while (leaders[member] !== member) member = leaders[member] = leaders[leaders[member]];
    return member;
  }
}
