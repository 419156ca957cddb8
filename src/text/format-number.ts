const counts = new Intl.NumberFormat('en');
const rounded = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
/** A float64 holds this many decimal digits for certain. */
const MAX_DIGITS = 15;

export function formatCount(count: number): string {
  return counts.format(count);
}

/** To `digits` significant digits, but never rounding away digits before the point. */
export function formatNumber(value: number, digits = 5): string {
  const wholeDigits = Math.floor(Math.log10(Math.abs(value))) + 1;
  return String(Number(value.toPrecision(Math.min(Math.max(digits, wholeDigits), MAX_DIGITS))));
}

/** To a fixed number of decimals, without trailing zeros. */
export function formatFixed(value: number, decimals: number): string {
  return String(Number(value.toFixed(decimals)));
}

export function formatVector(vector: ArrayLike<number>, decimals = 4): string {
  return Array.from(vector, (value) => formatFixed(value, decimals)).join(', ');
}

/** The decimals that resolve a length of `size` to six digits, wherever it lies. */
export function decimalsFor(size: number): number {
  if (!(size > 0)) return 6;
  return Math.min(Math.max(5 - Math.floor(Math.log10(size)), 3), 40);
}

/** Writes 100% only for exactly 1, and never for a share that merely rounds to it. */
export function formatPercent(share: number): string {
  const percent = formatNumber(100 * share, 3);
  return share < 1 && percent === '100' ? '> 99.9%' : `${percent}%`;
}

/** A length that is within the resolution of zero is zero. */
export function aboveNoise(length: number, resolution: number): number {
  return Math.abs(length) <= resolution ? 0 : length;
}

export function formatBytes(bytes: number): string {
  return withPrefix(bytes, [' B', ' kB', ' MB', ' GB']);
}

export function formatRate(perSecond: number): string {
  return withPrefix(perSecond, ['/s', ' k/s', ' M/s', ' G/s']);
}

export function formatDuration(milliseconds: number): string {
  return withPrefix(milliseconds, [' ms', ' s']);
}

/** Each unit is a thousand of the one before. */
function withPrefix(value: number, units: string[]): string {
  const thousands = Math.floor(Math.log10(Math.max(value, 1)) / 3);
  const unit = Math.min(thousands, units.length - 1);
  return rounded.format(value / 1000 ** unit) + units[unit];
}
