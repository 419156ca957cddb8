import type { Vec3 } from 'boxwood-bvh';
import { clashReport, type Body, type Clash, type LengthUnit } from 'boxwood-bvh/analysis';
import type { Row } from '../report/report.js';
import {
  countClashes,
  countUnjudged,
  nameBodies,
  openPartsNote,
  roundDepth,
} from '../text/clash-wording.js';
import { decimalsFor, formatCount, formatNumber, formatVector } from '../text/format-number.js';
import type { ShowProgress } from './progress-line.js';
import type { ReadModel } from './read-model.js';
import { paragraphs, textTable } from './text-table.js';

export const CLASH_ALLOWANCES = ['openSheets', 'leftOut'] as const;
type Allowance = (typeof CLASH_ALLOWANCES)[number];

export interface ClashCommandOptions {
  tolerance?: number;
  strict?: boolean;
  allow?: Allowance[];
}

export interface NamedClash {
  parts: [string, string];
  depth: number;
  point: Vec3;
}

/** What `boxwood clash --json` prints. */
export interface ClashResult {
  file: string;
  ok: boolean;
  unit: LengthUnit | null;
  /** How far the triangles may lie from the true surfaces of a STEP or IGES file. */
  chordError: number | null;
  /** Deepest first. */
  clashes: NamedClash[];
  /** Open sheets that meet. They have no depth, and fail unless they are allowed. */
  unjudged: Omit<NamedClash, 'depth'>[];
  parts: number;
  /** The names of the parts that are not closed. */
  openParts: string[];
  tolerance: number;
  strict: boolean;
  /** No true depth is greater than its figure by more than this. */
  error: number;
  resolution: number;
  /** Kinds of data that were not read. They fail unless they are allowed. */
  leftOut: number;
  allowed: Allowance[];
  warnings: string[];
}

/** A result, and the bodies behind it, which a report draws. */
export interface ClashSearch {
  result: ClashResult;
  found: Clash[];
  names: Map<Body, string>;
}

export function findClashes(
  model: ReadModel,
  { tolerance = 0, strict = false, allow = [] }: ClashCommandOptions,
  show: ShowProgress,
): ClashSearch {
  const onProgress = (fraction: number): void => show('Looking for clashes', fraction);
  onProgress(0);
  const report = clashReport(model.tree, { tolerance, allowChordError: !strict, onProgress });
  if (report.bodies.length === 0)
    throw new Error(`${model.path}: it has no triangles, so no parts can clash`);
  const names = nameBodies(report.bodies, (instance) => model.describe(instance, 0).node);
  const clashes: NamedClash[] = [];
  const unjudged: ClashResult['unjudged'] = [];
  for (const { bodies, depth, point } of report.clashes) {
    const parts = bodies.map((body) => names.get(body)!) as [string, string];
    if (depth === null) unjudged.push({ parts, point });
    else clashes.push({ parts, depth, point });
  }
  const openParts = report.bodies
    .filter(({ kind }) => kind !== 'closed')
    .map((body) => names.get(body)!);
  const { segments, points } = model.summary;
  const leftOut = model.leftOut.length;
  const result = {
    file: model.path,
    ok:
      clashes.length === 0 &&
      (unjudged.length === 0 || allow.includes('openSheets')) &&
      (leftOut === 0 || allow.includes('leftOut')),
    unit: model.unit ?? null,
    chordError: model.chordError ?? null,
    clashes,
    unjudged,
    parts: report.bodies.length,
    openParts,
    tolerance,
    strict,
    error: report.error,
    resolution: report.resolution,
    leftOut,
    allowed: allow,
    warnings: [
      ...model.notices,
      segments + points > 0 ? 'Lines and points were not checked.' : '',
      openPartsNote(openParts),
    ].filter(Boolean),
  };
  return { result, found: report.clashes, names };
}

export function clashRows({ parts, tolerance, strict, error }: ClashResult): Row[] {
  const rows: Row[] = [
    ['Parts', formatCount(parts)],
    ['Tolerance', `${tolerance}${strict ? '' : ', and chord error is allowed'}`],
  ];
  if (error > 0) rows.push(['Depths are true to', formatNumber(error, 2)]);
  return rows;
}

export function describeClashes(result: ClashResult): string {
  const { clashes, unjudged, error, resolution } = result;
  // The resolution is about a millionth of the parts' size.
  const decimals = decimalsFor(1e6 * resolution);
  const place = ({ parts, point }: Omit<NamedClash, 'depth'>): string =>
    `${parts.join(' and ')}, at (${formatVector(point, decimals)})`;
  const rows = [
    ...clashes.map((clash): [string, string] => [
      String(roundDepth(clash.depth, error)),
      place(clash),
    ]),
    ...unjudged.map((pair): [string, string] => ['unknown', place(pair)]),
  ];
  return paragraphs(
    `${result.file}${result.unit ? `, in ${result.unit}` : ''}\n${textTable(clashRows(result))}`,
    rows.length > 0 ? textTable([['Depth', 'Parts and place'], ...rows]) : '',
    result.warnings.join('\n'),
    `${clashVerdict(result)} ${clashAdvice(result)}`.trimEnd(),
  );
}

/** It is for the terminal, since a report's reader has no command. */
function clashAdvice({ ok, clashes, unjudged, allowed }: ClashResult): string {
  if (ok || clashes.length > 0) return '';
  return unjudged.length > 0 && !allowed.includes('openSheets')
    ? 'If they only touch, add --allow openSheets.'
    : 'To check the rest, add --allow leftOut.';
}

export function clashVerdict({
  ok,
  clashes,
  unjudged,
  parts,
  openParts,
  allowed,
}: ClashResult): string {
  if (clashes.length > 0) return `Failed: ${countClashes(clashes.length)}.`;
  if (unjudged.length > 0 && !allowed.includes('openSheets')) {
    return `Failed: ${countUnjudged(unjudged.length)}.`;
  }
  if (!ok) return 'Failed: data was left out.';
  if (parts === 1) return 'Passed, but there is only one part, so nothing can clash.';
  return openParts.length > 0
    ? 'Passed, as far as open parts can be judged.'
    : 'Passed: no parts clash.';
}
