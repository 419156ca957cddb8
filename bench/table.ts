export function printTable(title: string, header: string[], rows: string[][]): void {
  const widths = header.map((name, at) =>
    Math.max(name.length, ...rows.map((row) => row[at].length)),
  );
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, at) => (at ? cell.padStart(widths[at]) : cell.padEnd(widths[at]))).join(' | ')} |`;
  const rule = widths.map((width, at) => '-'.repeat(width - 1) + (at ? ':' : '-'));
  console.log(['', `### ${title}`, '', ...[header, rule, ...rows].map(line)].join('\n'));
}

/** Three significant digits, or all the whole ones. */
export const figure = (value: number): string =>
  value >= 1000 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;

export const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
