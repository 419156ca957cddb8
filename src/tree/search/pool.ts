/**
 * Keeps one search for the next query, which then allocates nothing but its result. A query made
 * from inside another, or after one that threw, finds it taken and makes a new one.
 */
export class Spare<Search extends { clear(): void }> {
  private idle: Search | null = null;

  constructor(private readonly create: () => Search) {}

  take(): Search {
    const search = this.idle ?? this.create();
    this.idle = null;
    return search;
  }

  giveBack(search: Search): void {
    search.clear();
    this.idle = search;
  }
}
