import { blankCorners } from '../../geometry/corners.js';
import { stretchOf } from '../../geometry/matrix.js';
import { plane as planeQuery } from '../../geometry/queries.js';
import { regionOfQuery } from '../../geometry/region.js';
import { RegionTest } from '../../geometry/region-test.js';
import { ROUNDOFF } from '../../geometry/rounding.js';
import { reach, subtract, type Vec3 } from '../../geometry/vector.js';
import { SceneTree } from '../../tree/scene-tree.js';
import { rootBox } from '../../tree/tree-data.js';
import { instanceOf, trianglePartsOf, type AnyTree } from '../any-tree.js';
import { traitsOf } from '../surface/mesh-traits.js';
import { coveredArea } from './covered-area.js';
import { CuttingPlane, planeAxes, type PlaneLike } from './cutting-plane.js';
import { findHoles } from './find-holes.js';
import { closeGaps, traceChains } from './open-chains.js';
import { PartCut } from './part-cut.js';
import { lengthOf, toRings, type Ring } from './rings.js';
import { Sketch, type Link } from './sketch.js';
import { traceCycles } from './trace-cycles.js';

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

/** A crack is closed up to this share of the mesh's size: a few roundings to float32. */
const CRACK = 2 ** -21;

/**
 * What a plane cuts from the triangles of a tree. Faces that lie in the plane belong to the
 * section, whichever side the solid is on. An open mesh gives open chains.
 *
 * @example
 * const { loops, area } = section(tree, plane([0, 0, 1.2], [0, 0, 1]));
 */
export function section(tree: AnyTree, plane: PlaneLike): Section {
  const size = largestPart(tree);
  const cutter = new CuttingPlane(plane);
  const sketch = new Sketch(planeAxes(cutter.normal));
  const cuts = cutParts(tree, cutter, sketch);
  const gap = CRACK * size + 8 * ROUNDOFF * sketch.reach;
  const rings: Ring[] = [];
  const leftOver: Link[][] = [];
  const partOfNode = new Map<number, number>();

  // Each part closes its own loops first, so that parts which touch stay distinct.
  for (const [part, cut] of cuts) {
    const first = traceCycles(sketch, cut.outline());
    const mended = traceCycles(sketch, closeGaps(sketch, first.loose, gap));
    for (const ring of toRings(sketch, [...first.cycles, ...mended.cycles], part)) {
      rings.push(cut.isTwoSided ? { ...ring, sense: 0 } : ring);
    }
    for (const { from, to } of mended.loose) partOfNode.set(from, part).set(to, part);
    leftOver.push(mended.loose);
  }
  const joined = traceCycles(sketch, closeGaps(sketch, leftOver.flat(), gap));
  const closed = rings.concat(toRings(sketch, joined.cycles)).sort((a, b) => b.area - a.area);
  findHoles(sketch, closed, (part) => {
    return traitsOf(tree instanceof SceneTree ? tree.instances[part].tree : tree).isWoundAlike;
  });

  const chains = traceChains(joined.loose).map((nodes) => {
    const [part, ...others] = new Set(nodes.map((node) => partOfNode.get(node)!));
    return openLoop(sketch, nodes, others.length > 0 ? -1 : part);
  });
  const loops = [...closedLoops(sketch, closed), ...chains];
  const perimeter = loops.reduce((sum, { length }) => sum + length, 0);
  return { loops, area: coveredArea(sketch, closed), perimeter };
}

function cutParts(tree: AnyTree, plane: CuttingPlane, sketch: Sketch): Map<number, PartCut> {
  const { source } = tree;
  const test = new RegionTest(regionOfQuery(planeQuery(plane.point, plane.normal), 3));
  const ids: number[] = [];
  source.walkOverlaps({ locate: (box) => test.locate(box), visit: (id) => ids.push(id) < 0 });

  const cuts = new Map<number, PartCut>();
  const corners = blankCorners();
  // By id, so that the result does not depend on how the tree was built.
  for (const id of Uint32Array.from(ids).sort()) {
    if (source.cornerCount(id) < 3) continue;
    const part = instanceOf(tree, id);
    if (!cuts.has(part)) cuts.set(part, new PartCut(plane, sketch));
    source.readCorners(id, corners);
    if (source.isMirrored(id)) corners.reverse();
    cuts.get(part)!.addFace(corners);
  }
  return cuts;
}

function largestPart(tree: AnyTree): number {
  return trianglePartsOf(tree).reduce((largest, { tree, matrix }) => {
    const { min, max } = rootBox(tree.data);
    return Math.max(largest, reach(subtract(max, min)) * stretchOf(matrix));
  }, 0);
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
