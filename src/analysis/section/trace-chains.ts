import type { Link } from './node-table.js';
import { linksByNode, otherEnd, removeLink } from './trace-cycles.js';

/** The nodes of each run of links, from one end or fork to the next. The links hold no cycle. */
export function traceChains(links: Link[]): number[][] {
  const linksAt = linksByNode(links);
  const stops = new Set([...linksAt.keys()].filter((node) => linksAt.get(node)!.length !== 2));
  const chains: number[][] = [];
  for (const start of stops) {
    while (linksAt.get(start)!.length > 0) {
      const isForward = linksAt.get(start)![0].from === start;
      const chain = [start];
      let node = start;
      do {
        const [link] = linksAt.get(node)!;
        removeLink(linksAt, link);
        node = otherEnd(link, node);
        chain.push(node);
      } while (!stops.has(node));
      chains.push(isForward ? chain : chain.reverse());
    }
  }
  return chains;
}
