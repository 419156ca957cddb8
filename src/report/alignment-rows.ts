import type { Alignment } from 'boxwood-bvh/analysis';
import {
  aboveNoise,
  formatFixed,
  formatNumber,
  formatPercent,
  formatVector,
} from '../text/format-number.js';
import type { Row } from './report.js';

export function alignmentRows(alignment: Alignment | null, resolution: number): Row[] {
  if (!alignment) return [['Fit', 'not aligned']];
  const { matrix, rms, inlierShare, inlierDistance, fit } = alignment;
  // A scan in map coordinates is turned about a far origin, which magnifies the rounding of the rotation.
  const lever = Math.hypot(matrix[12], matrix[13], matrix[14]);
  const decimals = Math.min(Math.max(Math.ceil(Math.log10(lever)) + 3, 6), 15);
  const rowOf = (row: number): string =>
    `${formatVector(
      [0, 4, 8].map((at) => matrix[at + row]),
      decimals,
    )}, ${formatFixed(matrix[12 + row], 6)}`;
  return [
    ['Fit', fit],
    ['Residual, RMS', formatNumber(aboveNoise(rms, resolution), 3)],
    ['Points that fit', `${formatPercent(inlierShare)}, within ${formatNumber(inlierDistance, 3)}`],
    ['Matrix', 'by rows'],
    ['', rowOf(0)],
    ['', rowOf(1)],
    ['', rowOf(2)],
  ];
}
