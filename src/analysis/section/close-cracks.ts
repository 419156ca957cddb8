import { lengthOf } from './rings.js';
import type { Link, Sketch } from './sketch.js';
import { linksByNode, traceCycles, type Traced } from './trace-cycles.js';

/**
 * CAD faces that were meshed one by one leave cracks that are wider than the resolution. They are
 * bridged only to close a loop, up to this share of both the mesh's size and the loop's length.
 */
export const CRACK = 2 ** -10;

/** As `traceCycles`, with the cycles that cracks interrupt. `size` is that of the mesh. */
export function traceMended(sketch: Sketch, links: Link[], size: number): Traced {
  const whole = traceCycles(sketch, links);
  const { cycles, loose } = closeCracks(sketch, whole.loose, size);
  return { cycles: [...whole.cycles, ...cycles], loose };
}

function closeCracks(sketch: Sketch, links: Link[], size: number): Traced {
  const hairline = sketch.resolution + sketch.blur;
  const bridges = findBridges(sketch, links, Math.max(CRACK * size, hairline));
  const widthOf = ({ from, to }: Link): number => sketch.distance(from, to);
  for (const bridge of bridges) bridge.isBridge = widthOf(bridge) > hairline;

  const traced = traceCycles(sketch, [...links, ...bridges]);
  const cycles: Traced['cycles'] = [];
  const loose = [traced.loose];
  for (const cycle of traced.cycles) {
    const widest = CRACK * lengthOf(sketch, cycle.nodes, true);
    if (cycle.links.some((link) => link.isBridge && widthOf(link) > widest))
      loose.push(cycle.links);
    else cycles.push(cycle);
  }
  return { cycles, loose: loose.flat().filter((link) => !link.isBridge) };
}

/** Pairs loose ends that are within `gap` of each other, nearest first. */
function findBridges(sketch: Sketch, links: Link[], gap: number): Link[] {
  const { x } = sketch;
  const ends = [...linksByNode(links)].filter(([, own]) => own.length === 1);
  ends.sort(([a], [b]) => x[a] - x[b]);
  const pairs: Link[] = [];
  ends.forEach(([node, [link]], at) => {
    for (let next = at + 1; next < ends.length && x[ends[next][0]] - x[node] <= gap; next++) {
      const [other, [otherLink]] = ends[next];
      if (otherLink === link || sketch.distance(node, other) > gap) continue;
      pairs.push(link.to === node ? { from: node, to: other } : { from: other, to: node });
    }
  });
  pairs.sort((a, b) => sketch.distance(a.from, a.to) - sketch.distance(b.from, b.to));

  const taken = new Set<number>();
  return pairs.filter(
    ({ from, to }) => !taken.has(from) && !taken.has(to) && taken.add(from).add(to),
  );
}
