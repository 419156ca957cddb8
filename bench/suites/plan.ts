import { inBrowser } from '../browser/in-browser.js';
import type { FrameCost } from '../browser/plan-frame-page.js';
import { CONTENDERS, raceIndexes } from '../plan/index-race.js';
import type { Suite } from '../suite.js';
import { figure, printTable, times } from '../table.js';

const ITEM_COUNTS = [250, 500, 1000, 2000, 5000, 10_000, 100_000, 1_000_000];
const ANNOTATION_COUNTS = [1000, 100_000];
const MOTIONS: Record<string, (count: number) => number> = {
  'none moves': () => 0,
  'ten move': () => 10,
  'all move': (count) => count,
};

const counted = (count: number): string => count.toLocaleString('en');

/** From which count of items on an index is always faster than the scan, which comes first. */
function crossover(rows: number[][], contender: number): string {
  const from = rows.findLastIndex((row) => row[contender] >= row[0]) + 1;
  return from < rows.length ? counted(ITEM_COUNTS[from]) : 'never';
}

function printIndexes(): void {
  const names = Object.keys(CONTENDERS);
  const races = ITEM_COUNTS.map((count) =>
    raceIndexes(
      count,
      Object.values(MOTIONS).map((moving) => moving(count)),
    ),
  );
  Object.keys(MOTIONS).forEach((motion, at) => {
    const rows = races.map((race) => race[at]);
    printTable(
      `About 200 items in view, and ${motion}: µs a frame`,
      ['Items', ...names],
      [
        ...rows.map((row, size) => [counted(ITEM_COUNTS[size]), ...row.map(figure)]),
        [
          'Beats the scan from',
          ...names.map((_, column) => (column ? crossover(rows, column) : '')),
        ],
      ],
    );
  });
}

function printFrames(costs: FrameCost[]): void {
  const [few, many] = costs;
  printTable(
    'A frame of annotations in Chromium, on a software-rendered canvas of 1280 × 800: ms',
    ['Annotations', 'Drawn', 'Culling and layout', 'Whole frame'],
    [
      ...costs.map(({ drawn, layout, whole }, at) => [
        counted(ANNOTATION_COUNTS[at]),
        ...[drawn, layout, whole].map(figure),
      ]),
      ['Ratio', '', times(many.layout / few.layout), times(many.whole / few.whole)],
    ],
  );
}

/** A linear scan, the uniform grid and the 2D tree; and a frame among few and many annotations. */
const suite: Suite = async () => {
  printIndexes();
  await inBrowser(async (callPage) => {
    printFrames(await callPage('plan-frame-page', 'timeFrames', null, ANNOTATION_COUNTS));
  });
};

export default suite;
