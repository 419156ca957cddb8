// Time budgets for one draw, in milliseconds. A driver resets the GPU after about two seconds.
const BASE_BUDGET = 100;
const MAX_BUDGET = 1000;
const MAX_GROWTH = 8;

/**
 * Chooses how many rows of queries a draw or a dispatch may have, from the time that the last one
 * took.
 */
export class BatchSizer {
  /** The number of rows for the next draw. */
  rows = 1;
  /** The time for a single row. That leaves most of a GPU idle, so more rows may take no longer. */
  private latency = Infinity;

  constructor(private readonly maxRows: number) {}

  record(rows: number, milliseconds: number): void {
    this.latency = rows === 1 ? milliseconds : Math.min(this.latency, milliseconds);
    const budget = Math.min(BASE_BUDGET + 2 * this.latency, MAX_BUDGET);
    const growth = Math.min(budget / milliseconds, MAX_GROWTH);
    // The short draw that ends a batch is no reason to shrink, if it was quick.
    const least = growth < 1 ? 1 : this.rows;
    this.rows = Math.min(Math.max(Math.floor(rows * growth), least), this.maxRows);
  }
}
