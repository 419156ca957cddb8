import type { Deviation } from 'boxwood-bvh/analysis';

/** The samples of the least and the greatest deviation. The one that is farther from the reference comes first. */
export const extremesOf = ({ min, max, minAt, maxAt }: Deviation): [number, number] =>
  -min > max ? [minAt, maxAt] : [maxAt, minAt];
