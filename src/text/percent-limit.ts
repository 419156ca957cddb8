/** 999 of 1,000 reach 99.9%, however the two round. Only the whole reaches 100%. */
export const reaches = (share: number, percent: number): boolean =>
  percent === 100 ? share === 1 : share >= percent / 100 - 4 * Number.EPSILON;

/** Rounded down, so that a share that fails is never shown as its limit. */
export function percentUnder(share: number, limit: number): string {
  const scale = 10 ** Math.max(String(limit).split('.')[1]?.length ?? 0, 2);
  return `${Math.min(Math.floor(100 * scale * share + 1e-6), Math.round(limit * scale) - 1) / scale}%`;
}
