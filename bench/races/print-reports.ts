import { figure, geometricMean, printTable, times } from '../table.js';
import type { Result } from './race.js';
import type { ModelReport } from './run-races.js';

export function printResults(title: string, results: Result[]): void {
  printTable(
    title,
    ['Work', 'Queries', 'Boxwood, ms', 'Peer, ms', 'Peer setting', 'Ratio', 'Answers that differ'],
    results.map((result) => [
      result.name,
      String(result.queries || ''),
      figure(result.oursMs),
      figure(result.peerMs),
      result.peerSetting,
      times(result.peerMs / result.oursMs),
      result.queries ? String(result.differences) : '',
    ]),
  );
}

export function printModel({ name, triangles, results, bytes }: ModelReport): void {
  printResults(`${name}, ${figure(triangles)} triangles`, results);
  console.log(
    `\nBytes a triangle: ${figure(bytes.tree)}, ${figure(bytes.withKernel)} with the kernel's copy;`,
    `the peer's SAH 10 has ${figure(bytes.peer)}.`,
  );
}

export function printSummary(
  title: string,
  reports: { name: string; results: Result[] }[],
  peer = 'three-mesh-bvh',
): void {
  const rowsOf = ({ results }: (typeof reports)[0]): string[] => results.map(({ name }) => name);
  const names = [...new Set(reports.flatMap(rowsOf))];
  printTable(
    `${title}: times as fast as ${peer}`,
    ['Work', ...reports.map(({ name }) => name), 'Geometric mean'],
    names.map((name) => {
      const ratios = reports.map(({ results }) => {
        const result = results.find((each) => each.name === name);
        return result ? result.peerMs / result.oursMs : 0;
      });
      const mean = geometricMean(ratios.filter(Boolean));
      return [name, ...[...ratios, mean].map((ratio) => (ratio ? times(ratio) : ''))];
    }),
  );
}
