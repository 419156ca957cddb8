import type { Row } from '../report/report.js';
import { countClashes } from '../text/clash-wording.js';
import {
  decimalsFor,
  formatCount,
  formatFixed,
  formatNumber,
  formatVector,
} from '../text/format-number.js';
import { withUnit } from '../text/with-unit.js';
import { FAULT_LABELS, FAULTS, type CheckResult, type Fault } from './check.js';
import { paragraphs, textTable } from './text-table.js';

/** The outcome with its reasons, and the deepest clash if there is any. */
export function checkVerdict(result: CheckResult): string {
  const { ok, clashes, unit } = result;
  const verdict = ok ? 'Passed' : `Failed: ${reasonsOf(result)}`;
  const start = verdict + (ok ? ', but' : '. Also,');
  if (!clashes) return `${start} parts touch or overlap, and were not checked for clashes.`;
  if (clashes.length === 0) return `${verdict}.`;
  const [{ parts, depth }] = clashes;
  const others = clashes.length > 1 ? `, the deepest of ${countClashes(clashes.length)}` : '';
  return `${start} ${parts.join(' and ')} clash by ${withUnit(formatNumber(depth, 3), unit)}${others}.`;
}

/** For the terminal. A report's reader has no command. */
export function checkVerdictWithAdvice(result: CheckResult): string {
  const { clashes, faults, allowed } = result;
  const sentences = [
    checkVerdict(result),
    clashes?.length !== 0 && 'For more, run boxwood clash.',
    faults.noSurface > 0 &&
      !allowed.includes('noSurface') &&
      'If it is a point cloud, add --allow noSurface.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function reasonsOf({
  faults,
  allowed,
  isTooThin,
  thinnestWall,
  minWall,
  unit,
}: CheckResult): string {
  const reasons = FAULTS.filter((fault) => faults[fault] > 0 && !allowed.includes(fault)).map(
    (fault) => `${FAULT_LABELS[fault].toLowerCase()} (${formatCount(faults[fault])})`,
  );
  if (isTooThin) {
    reasons.push(
      thinnestWall === null
        ? 'no wall'
        : `a wall of ${withUnit(formatNumber(thinnestWall), unit)} (limit ${withUnit(formatNumber(minWall!), unit)})`,
    );
  }
  return reasons.join(', ');
}

function wallRows(result: CheckResult, decimals: number): Row[] {
  const { minWall, thinnestWall, thinnestWallAt, isTooThin } = result;
  if (minWall === null) return [];
  const remark = isTooThin ? ' ✗' : '';
  if (thinnestWall === null) return [['Thinnest wall', `none: this is no solid${remark}`]];
  const [from, to] = thinnestWallAt!.map((end) => formatVector(end, decimals));
  return [
    ['Thinnest wall', `${formatFixed(thinnestWall, decimals + 1)} (limit ${minWall})${remark}`],
    ['', `from (${from}) to (${to})`],
  ];
}

export function checkRows(result: CheckResult): { figures: Row[]; faults: Row[] } {
  const { size, min, max, faults, allowed, volumeDoubts } = result;
  const decimals = decimalsFor(Math.max(...size));
  const counts: [string, number][] = [
    ['Triangles', result.triangles],
    ['Vertices', result.vertices],
    ['Corners joined', result.joinedCorners],
    ['Segments', result.segments],
    ['Points', result.points],
    ['Shells', result.shells],
  ];
  const contacts: Row = [
    'Contacts',
    formatCount(result.contacts) + (result.isCutShort ? ' or more' : ''),
  ];
  const figures: Row[] = [
    ...counts
      .filter(([, count], row) => count > 0 || row === 0)
      .map(([label, count]): Row => [label, formatCount(count)]),
    ...(result.contacts > 0 ? [contacts] : []),
    [
      'Size',
      formatVector(size, decimals).replaceAll(',', ' ×') + (result.unit ? ` ${result.unit}` : ''),
    ],
    ['Box', `(${formatVector(min, decimals)}) to (${formatVector(max, decimals)})`],
    ['Area', formatNumber(result.area, 6)],
    ['Volume', formatNumber(result.volume, 6) + (volumeDoubts.length > 0 ? ' (unreliable)' : '')],
    ...volumeDoubts.map((doubt): Row => ['', doubt]),
    ['Judged to', result.weld > 0 ? formatNumber(result.weld, 2) : '0 (exactly)'],
  ];
  const remark = (fault: Fault): string =>
    faults[fault] === 0 ? '' : allowed.includes(fault) ? ' (allowed)' : ' ✗';
  const listed = FAULTS.filter((fault) => fault !== 'noSurface' || faults.noSurface > 0);
  const health: Row[] = [
    ...listed.map((fault): Row => [
      FAULT_LABELS[fault],
      formatCount(faults[fault]) + remark(fault),
    ]),
    ...wallRows(result, decimals),
  ];
  return { figures, faults: health };
}

export function describeCheck(result: CheckResult): string {
  const { figures, faults } = checkRows(result);
  return paragraphs(
    `${result.file}\n${textTable(figures)}`,
    textTable(faults),
    result.warnings.join('\n'),
    checkVerdictWithAdvice(result),
  );
}
