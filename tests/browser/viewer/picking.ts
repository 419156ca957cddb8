import { expect } from 'vitest';

export const pick = (page, x = 0, y = 0) =>
  page.evaluate(([x, y]) => window.boxwood.pick(x, y), [x, y]);

/** Matches a list of numbers, each to so many decimals. */
export const near = (values, decimals = 3) =>
  values.map((value) => expect.closeTo(value, decimals));
