// Draws the marked table of docs/performance.md, so that its figures are written in one place.

import { readFileSync, writeFileSync } from 'node:fs';

const LABEL_WIDTH = 230;
const PIXELS_PER_RATIO = 40;
const ROW_HEIGHT = 30;
const TOP = 44;
const SERIES = [
  { name: 'Node', colour: '#4f8a2b' },
  { name: 'Chromium', colour: '#a5d178' },
];

const [, fromMark] = readFileSync('docs/performance.md', 'utf8').split(
  '<!-- npm run chart draws this table -->',
);
const [table] = fromMark.match(/(^\|.*\n)+/m)!;
const rows = table
  .trim()
  .split('\n')
  .slice(2)
  .map((line) => line.split('|').map((cell) => cell.trim().replaceAll('`', '')))
  .map(([, label, ...ratios]) => ({ label, ratios: ratios.slice(0, 2).map(parseFloat) }));

const xOf = (ratio: number): number => Math.round(LABEL_WIDTH + ratio * PIXELS_PER_RATIO);
const width = xOf(Math.max(...rows.flatMap(({ ratios }) => ratios))) + 60;
const bottom = TOP + rows.length * ROW_HEIGHT;

const bars = rows.flatMap(({ label, ratios }, row) => {
  const y = TOP + row * ROW_HEIGHT;
  return [
    `<text x="${LABEL_WIDTH - 10}" y="${y + 15}" text-anchor="end">${label}</text>`,
    ...ratios.flatMap((ratio, at) => [
      `<path d="M${LABEL_WIDTH} ${y + 11 * at + 5}H${xOf(ratio)}" stroke="${SERIES[at].colour}" stroke-width="10"/>`,
      `<text x="${xOf(Math.max(ratio, 1)) + 5}" y="${y + 11 * at + 9}" font-size="10">${ratio}×</text>`,
    ]),
  ];
});
const legend = SERIES.map(({ name, colour }, at) => {
  const x = LABEL_WIDTH + 80 * at;
  return `<path d="M${x} 20h12" stroke="${colour}" stroke-width="10"/><text x="${x + 18}" y="24">${name}</text>`;
});

writeFileSync(
  'docs/images/performance.svg',
  [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom + 30}" font-family="sans-serif" font-size="12" fill="#222">`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...legend,
    ...bars,
    `<path d="M${xOf(1)} ${TOP - 6}V${bottom}" stroke="#222" stroke-dasharray="3 3"/>`,
    `<text x="${xOf(1)}" y="${bottom + 16}" text-anchor="middle">three-mesh-bvh</text>`,
    '</svg>\n',
  ].join('\n'),
);
