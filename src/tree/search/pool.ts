/**
 * Keeps one search object for reuse, so that a query allocates only its result. If the object is in
 * use, as during a nested query or after one that threw, a new one is created.
 */
export class Pool<Search extends { clear(): void }> {
  private idle: Search | null = null;

  constructor(private readonly create: () => Search) {}

  acquire(): Search {
    const search = this.idle ?? this.create();
    this.idle = null;
    return search;
  }

  release(search: Search): void {
    search.clear();
    this.idle = search;
  }
}
