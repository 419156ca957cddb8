import type { Body } from 'boxwood-bvh/analysis';
import { formatCount, formatFixed, formatNumber } from './format-number.js';

const MOST_NAMED = 5;

/** A different name for each body, from the names of its instances. */
export function nameBodies(
  bodies: Body[],
  nameOf: (instance: number) => string,
): Map<Body, string> {
  const names = new Map<Body, string>();
  const groups = new Map<string, Body[]>();
  for (const body of bodies) {
    const name = [...new Set(body.instances.map(nameOf))].join(' + ');
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)!.push(body);
  }
  for (const [name, group] of groups) {
    const isOneMesh = group.every(({ instances }) => instances[0] === group[0].instances[0]);
    group.forEach((body, at) => {
      const number = isOneMesh ? `body ${at + 1}` : at + 1;
      names.set(body, group.length > 1 ? `${name} (${number})` : name);
    });
  }
  return names;
}

/** A depth without the digits that its error leaves in doubt. */
export function roundDepth(depth: number, error: number): number {
  const decimals = Math.min(Math.max(Math.floor(-Math.log10(2 * error)), 0), 100);
  return Number(formatNumber(Number(formatFixed(depth, decimals)) || depth, 4));
}

export const countClashes = (count: number): string =>
  count === 1 ? '1 clash' : `${formatCount(count)} clashes`;

export const countUnjudged = (count: number): string =>
  `${formatCount(count)} ${count === 1 ? 'pair' : 'pairs'} of open sheets cannot be judged`;

/** Empty if there are no open parts. */
export function openPartsNote(names: string[]): string {
  if (names.length === 0) return '';
  const rest =
    names.length > MOST_NAMED ? ` and ${formatCount(names.length - MOST_NAMED)} more` : '';
  return `Not closed, so a clash may be missed: ${names.slice(0, MOST_NAMED).join(', ')}${rest}.`;
}
