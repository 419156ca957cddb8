import { figure, geometricMean, printTable, times } from '../table.js';
import type { ModelReport } from './run-races.js';

export function printModel({ name, triangles, results, bytes }: ModelReport): void {
  printTable(
    `${name}, ${figure(triangles)} triangles`,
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
  console.log(
    `\nBytes a triangle: ${figure(bytes.tree)}, ${figure(bytes.withKernel)} with the kernel's copy;`,
    `the peer's SAH 10 has ${figure(bytes.peer)}.`,
  );
}

export function printSummary(title: string, reports: ModelReport[]): void {
  const shared = reports.at(-1)?.results.map(({ name }) => name) ?? [];
  printTable(
    `${title}: times as fast as three-mesh-bvh`,
    ['Work', ...reports.map(({ name }) => name), 'Geometric mean'],
    shared.map((name, row) => {
      const ratios = reports.map(({ results }) => results[row].peerMs / results[row].oursMs);
      return [name, ...[...ratios, geometricMean(ratios)].map(times)];
    }),
  );
}
