// In milliseconds. A driver resets the GPU after about two seconds.
const USUAL_BUDGET = 100;
const MOST_BUDGET = 1000;
const MOST_GROWTH = 8;

/** Sizes draws that are waited for, in rows of pixels, by how long the one before took. */
export class DrawPace {
  /** How many the next draw may have. */
  rows = 1;
  /** What even one row takes. It leaves most of a GPU idle, so more may take no longer. */
  private lag = Infinity;

  constructor(private readonly mostRows: number) {}

  learn(rows: number, milliseconds: number): void {
    this.lag = rows === 1 ? milliseconds : Math.min(this.lag, milliseconds);
    const budget = Math.min(USUAL_BUDGET + 2 * this.lag, MOST_BUDGET);
    const growth = Math.min(budget / milliseconds, MOST_GROWTH);
    // The short draw that ends a batch is no reason to shrink, if it was quick.
    const least = growth < 1 ? 1 : this.rows;
    this.rows = Math.min(Math.max(Math.floor(rows * growth), least), this.mostRows);
  }
}
