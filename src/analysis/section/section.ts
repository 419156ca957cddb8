import type { Vec3 } from '../../geometry/vector.js';
import { checkTree, partAt, type AnyTree } from '../any-tree.js';
import { traitsOf } from '../surface/mesh-traits.js';
import { traceMended } from './close-cracks.js';
import { coveredArea } from './covered-area.js';
import { cutParts, type Piece } from './cut-parts.js';
import { CuttingPlane, planeAxes, type PlaneLike } from './cutting-plane.js';
import { findHoles } from './find-holes.js';
import { lengthOf, toRings, type Ring } from './rings.js';
import { Sketch, type Link } from './sketch.js';
import { traceChains } from './trace-chains.js';

export interface SectionLoop {
  /**
   * In order; a closed loop does not repeat its first. Seen from the side that the normal points
   * to, an outline runs counter-clockwise and a hole clockwise.
   */
  points: Vec3[];
  closed: boolean;
  length: number;
  /** Negative for a hole, and 0 for an open chain. */
  area: number;
  /** For a hole, the index of the loop that it is cut out of. */
  holeIn: number | null;
  /** The instance that it was cut from: 0 for a single tree, and -1 if pieces had to be joined. */
  instance: number;
}

export interface Section {
  /** Closed loops, largest first, and then open chains. */
  loops: SectionLoop[];
  /** Of the solid, less its holes. Where parts overlap, that counts once. */
  area: number;
  /** The length of all loops and chains. */
  perimeter: number;
}

/**
 * What a plane cuts from the triangles of a tree. Faces that lie in the plane belong to the
 * section, whichever side the solid is on. An open mesh gives open chains, though a crack of
 * under a thousandth of the mesh's size and of the loop's length is bridged.
 *
 * @example
 * const { loops, area } = section(tree, plane([0, 0, 1.2], [0, 0, 1]));
 */
export function section(tree: AnyTree, plane: PlaneLike): Section {
  checkTree(tree);
  const cutter = new CuttingPlane(plane);
  const sketch = new Sketch(planeAxes(cutter.normal));
  const { rings, chains } = traceParts(cutParts(tree, cutter, sketch), sketch);
  rings.sort((a, b) => b.area - a.area);
  findHoles(sketch, rings, (part) => traitsOf(partAt(tree, part).tree).isWoundAlike);
  const loops = [...closedLoops(sketch, rings), ...chains];
  const perimeter = loops.reduce((sum, { length }) => sum + length, 0);
  return { loops, area: coveredArea(sketch, rings), perimeter };
}

/** Each part closes its own loops first, so that parts which touch stay distinct. */
function traceParts(pieces: Piece[], sketch: Sketch): { rings: Ring[]; chains: SectionLoop[] } {
  const rings: Ring[] = [];
  const leftOver: Link[][] = [];
  const partOfNode = new Map<number, number>();
  let largestOpen = 0;
  for (const { cut, part, size } of pieces) {
    const traced = cut.outlines(size).map((links) => traceMended(sketch, links, size));
    const cycles = traced.flatMap((it) => it.cycles);
    const loose = traced.flatMap((it) => it.loose);
    for (const ring of toRings(sketch, cycles, part)) {
      rings.push(cut.isTwoSided ? { ...ring, sense: 0 } : ring);
    }
    for (const { from, to } of loose) partOfNode.set(from, part).set(to, part);
    if (loose.length > 0) largestOpen = Math.max(largestOpen, size);
    leftOver.push(loose);
  }

  const joined = traceMended(sketch, leftOver.flat(), largestOpen);
  const chains = traceChains(joined.loose).map((nodes) => {
    const [part, ...others] = new Set(nodes.map((node) => partOfNode.get(node)!));
    return openLoop(sketch, nodes, others.length > 0 ? -1 : part);
  });
  return {
    rings: rings.concat(toRings(sketch, joined.cycles)),
    chains: chains.filter(({ length }) => length > 4 * sketch.blur),
  };
}

function closedLoops(sketch: Sketch, rings: Ring[]): SectionLoop[] {
  const places = new Map(rings.map((ring, place) => [ring, place]));
  return rings.map(({ nodes, area, holeIn, part }) => ({
    points: (holeIn ? nodes.toReversed() : nodes).map((node) => sketch.pointOf(node)),
    closed: true,
    length: lengthOf(sketch, nodes, true),
    area: holeIn ? -area : area,
    holeIn: holeIn && places.get(holeIn)!,
    instance: part,
  }));
}

function openLoop(sketch: Sketch, nodes: number[], instance: number): SectionLoop {
  const points = nodes.map((node) => sketch.pointOf(node));
  const length = lengthOf(sketch, nodes, false);
  return { points, closed: false, length, area: 0, holeIn: null, instance };
}
