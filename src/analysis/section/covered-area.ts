import { neighboursOf, type Ring } from './rings.js';
import type { NodeTable } from './node-table.js';

/** An edge that is not vertical, from left to right. */
interface Span {
  left: number;
  right: number;
  leftY: number;
  rightY: number;
  /** How the number of solids changes on the way up through it. */
  step: number;
  /** Its height in the middle of the current slab. */
  middle: number;
}

/** The area of the solids less their holes. Where solids overlap, that counts once. */
export function coveredArea(table: NodeTable, rings: Ring[]): number {
  const neighbours = neighboursOf(rings.filter(({ holeIn }) => !holeIn));
  const overlapping: Ring[] = [];
  let area = 0;
  for (const ring of rings) {
    if (neighbours.get(ring.holeIn ?? ring)!.length > 0) overlapping.push(ring);
    else area += ring.holeIn ? -ring.area : ring.area;
  }
  return area + sweep(overlapping.flatMap((ring) => spansOf(table, ring)));
}

function spansOf({ x, y }: NodeTable, { nodes, holeIn }: Ring): Span[] {
  return nodes.flatMap((from, at) => {
    const to = nodes[(at + 1) % nodes.length];
    if (x[from] === x[to]) return [];
    const [first, last] = x[from] < x[to] ? [from, to] : [to, from];
    const step = (first === from) === !holeIn ? 1 : -1;
    return { left: x[first], right: x[last], leftY: y[first], rightY: y[last], step, middle: NaN };
  });
}

const heightAt = ({ left, right, leftY, rightY }: Span, at: number): number =>
  leftY + ((at - left) / (right - left)) * (rightY - leftY);

/** Sums the covered area by cutting the plane into vertical slabs at every corner. */
function sweep(spans: Span[]): number {
  const waiting = spans.sort((a, b) => b.left - a.left);
  const stops = Float64Array.from(
    new Set(spans.flatMap(({ left, right }) => [left, right])),
  ).sort();
  let active: Span[] = [];
  let area = 0;
  for (let at = 1; at < stops.length; at++) {
    active = active.filter(({ right }) => right >= stops[at]);
    while (waiting.at(-1)?.left === stops[at - 1]) active.push(waiting.pop()!);
    area += slabArea(active, stops[at - 1], stops[at]);
  }
  return area;
}

/** Splits a slab until no spans cross in it. What lies between two is then a trapezoid. */
function slabArea(spans: Span[], start: number, end: number): number {
  let area = 0;
  for (const ends = [end]; ends.length > 0;) {
    const stop = ends[ends.length - 1];
    for (const span of spans) span.middle = heightAt(span, (start + stop) / 2);
    spans.sort((a, b) => a.middle - b.middle);
    const crossing = findCrossing(spans, start, stop);
    if (crossing !== null) {
      ends.push(crossing);
      continue;
    }
    for (let at = 1, solids = 0; at < spans.length; at++) {
      solids += spans[at - 1].step;
      if (solids > 0) area += (spans[at].middle - spans[at - 1].middle) * (stop - start);
    }
    start = ends.pop()!;
  }
  return area;
}

/** Spans that lie on each other seem to cross anywhere, by less than this share of their height. */
const COINCIDENT = 2 ** -40;

/** If any two cross, two that are neighbours in the middle do. */
function findCrossing(spans: Span[], start: number, end: number): number | null {
  for (let at = 1; at < spans.length; at++) {
    const [lower, upper] = [spans[at - 1], spans[at]];
    const before = heightAt(upper, start) - heightAt(lower, start);
    const after = heightAt(upper, end) - heightAt(lower, end);
    const noise = COINCIDENT * (Math.abs(upper.leftY) + Math.abs(upper.rightY) + (end - start));
    if (Math.min(before, after) >= -noise || Math.max(before, after) <= noise) continue;
    const crossing = start + ((end - start) * before) / (before - after);
    if (crossing > start && crossing < end) return crossing;
  }
  return null;
}
