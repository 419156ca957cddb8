import type { Link, Sketch } from './sketch.js';
import { linksByNode, otherEnd, useUp } from './trace-cycles.js';

/**
 * Joins loose ends that are within `gap` of each other, nearest first. Seams and T-junctions leave
 * such cracks, as wide as the rounding of the mesh's coordinates.
 */
export function closeGaps(sketch: Sketch, links: Link[], gap: number): Link[] {
  const { x } = sketch;
  const ends = [...linksByNode(links)].filter(([, own]) => own.length === 1);
  ends.sort(([a], [b]) => x[a] - x[b]);
  const pairs: Link[] = [];
  ends.forEach(([from, [link]], at) => {
    for (let other = at + 1; other < ends.length && x[ends[other][0]] - x[from] <= gap; other++) {
      const [to, [otherLink]] = ends[other];
      if (otherLink !== link && sketch.distance(from, to) <= gap) pairs.push({ from, to });
    }
  });
  pairs.sort((a, b) => sketch.distance(a.from, a.to) - sketch.distance(b.from, b.to));

  const moved = new Map<number, number>();
  for (const { from, to } of pairs) {
    if (!moved.has(from) && !moved.has(to)) moved.set(from, to).set(to, to);
  }
  return links.map(({ from, to }) => ({ from: moved.get(from) ?? from, to: moved.get(to) ?? to }));
}

/** The nodes of each run of links, from one end or fork to the next. The links hold no cycle. */
export function traceChains(links: Link[]): number[][] {
  const linksAt = linksByNode(links);
  const stops = new Set([...linksAt.keys()].filter((node) => linksAt.get(node)!.length !== 2));
  const chains: number[][] = [];
  for (const start of stops) {
    while (linksAt.get(start)!.length > 0) {
      const isForward = linksAt.get(start)![0].from === start;
      const chain = [start];
      do {
        const [link] = linksAt.get(chain.at(-1)!)!;
        useUp(linksAt, link);
        chain.push(otherEnd(link, chain.at(-1)!));
      } while (!stops.has(chain.at(-1)!));
      chains.push(isForward ? chain : chain.reverse());
    }
  }
  return chains;
}
