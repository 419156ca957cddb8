import type { Alignment } from 'boxwood-bvh/analysis';
import { aboveNoise, formatNumber, formatPercent, formatVector } from '../text/format-number.js';
import type { Row } from './report.js';

export function alignmentRows(alignment: Alignment | null, resolution: number): Row[] {
  if (!alignment) return [['Fit', 'not aligned']];
  const { matrix, rms, inlierShare, inlierDistance, fit } = alignment;
  const rowOf = (row: number): string =>
    formatVector(
      [0, 4, 8, 12].map((at) => matrix[at + row]),
      6,
    );
  return [
    ['Fit', fit],
    ['Residual, RMS', formatNumber(aboveNoise(rms, resolution), 3)],
    ['Points that fit', `${formatPercent(inlierShare)}, within ${formatNumber(inlierDistance, 3)}`],
    ['Matrix, by rows', rowOf(0)],
    ['', rowOf(1)],
    ['', rowOf(2)],
  ];
}
