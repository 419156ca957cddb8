import type { AnyTree } from '../analysis/any-tree.js';
import { resolutionOf } from '../analysis/resolution.js';
import type { Section, SectionLoop } from '../analysis/section/section.js';
import { solidsOf } from '../analysis/section/section-caps.js';
import { box, ray, sphere } from '../geometry/queries.js';
import type { Vec3 } from '../geometry/vector.js';
import { AabbTree } from '../tree/aabb-tree.js';
import { segments } from '../tree/primitives/mesh-primitives.js';
import { clipPolygon, clipSegment } from './clip.js';
import type { Figure } from './drawing/figure.js';
import { PLAN_COLOURS } from './drawing/palette.js';
import { isHollow } from './is-hollow.js';
import type { PlanCamera } from './plan-camera.js';
import type { Projection } from './projection.js';
import { distanceBetween, rectAround, rectsMeet, type Rect, type Vec2 } from './rect.js';
import { findSnap, type SnapEdge } from './snapping/find-snap.js';
import { projectOnLine, outlineCorners } from './snapping/lines.js';

const LINE_WIDTH = 1.25;
/** An irrational direction, so that a ray along it is unlikely to pass exactly through a corner. */
const SKEW_DIRECTION: Vec2 = [1, Math.SQRT1_2 / Math.PI];

const toVec3 = ([x, y]: Vec2): Vec3 => [x, y, 0];

/** An outline and its holes. */
interface Solid {
  rings: Vec2[][];
  rect: Rect;
  fill: string;
}

/** A section as a view shows it. Its segments are in a 2D tree, for culling and snapping. */
export class Outlines {
  private readonly tree: AabbTree<2>;
  private readonly solids: Solid[] = [];
  /** For each segment, the solid that it helps to bound, if any. */
  private readonly owners: (Solid | undefined)[] = [];
  private readonly paths: { points: Vec2[]; closed: boolean }[];
  private readonly resolution: number;
  /** The corners, as text. They are found when first needed. */
  private corners: Set<string> | undefined;

  /**
   * @param model What the section was cut from.
   * @param materialOf Tells instances apart. The material that makes up most of the cut is filled
   * darker, so that walls stand out from furniture.
   */
  constructor(
    model: AnyTree,
    section: Section,
    projection: Projection,
    materialOf: (instance: number) => unknown = () => null,
  ) {
    const flatten = ({ points }: SectionLoop): Vec2[] => points.map((at) => projection.toPlan(at));
    const materialIn = ({ instance }: SectionLoop): unknown =>
      instance >= 0 && materialOf(instance);
    const filled = solidsOf(section).filter(([outline]) => !isHollow(model, outline, projection));
    const main = largestBy(filled.flat(), materialIn);
    const solidOf = new Map<SectionLoop, Solid>();
    for (const loops of filled) {
      const rings = loops.map(flatten);
      const fill =
        materialIn(loops[0]) === main ? PLAN_COLOURS.cutFills.main : PLAN_COLOURS.cutFills.other;
      const solid = { rings, rect: rectAround(rings[0]), fill };
      this.solids.push(solid);
      for (const loop of loops) solidOf.set(loop, solid);
    }

    this.resolution = resolutionOf(model);
    this.paths = section.loops.map((loop) => ({ points: flatten(loop), closed: loop.closed }));
    const positions: number[] = [];
    for (const [index, loop] of section.loops.entries()) {
      const { points } = this.paths[index];
      for (let at = loop.closed ? 0 : 1; at < points.length; at++) {
        positions.push(...points.at(at - 1)!, ...points[at]);
        this.owners.push(solidOf.get(loop));
      }
    }
    this.tree = AabbTree.build(segments({ positions, dimensions: 2 }));
  }

  /** Clipped to the view, since canvases work in float32 and would misplace a far end. */
  figures(camera: PlanCamera): Figure[] {
    const view = camera.worldBox(LINE_WIDTH);
    const onScreen = (line: Vec2[]): Vec2[] => line.map((point) => camera.toScreen(point));
    const fills = this.solids
      .filter(({ rect }) => rectsMeet(rect, view))
      .map(({ rings, fill }): Figure => {
        const lines = rings.map((ring) => onScreen(clipPolygon(ring, view)));
        return { type: 'path', lines, closed: true, fill };
      });
    const lines = this.linesIn(view).map(onScreen);
    return [...fills, { type: 'path', lines, stroke: PLAN_COLOURS.foreground, width: LINE_WIDTH }];
  }

  /**
   * The point that {@link findSnap} takes on the outlines within `radius`, or null.
   * @param from The other end of the line that is being drawn.
   */
  snap(point: Vec2, radius: number, from?: Vec2): Vec2 | null {
    const edges = this.tree.intersectedIds(sphere(point, radius)).map((id): SnapEdge => {
      const ends = this.tree.corners(id).map(toVec3);
      const { foot, share } = projectOnLine(ends, toVec3(point));
      const nearest = share > 0 && share < 1 ? foot : ends[share > 0 ? 1 : 0];
      return { ends, nearest, hasCornerAt: (end) => this.isCorner(end) };
    });
    const snap = findSnap(edges, {
      distanceToPointer: ([x, y]) => distanceBetween([x, y], point),
      reach: radius,
      resolution: this.resolution,
      from: from && toVec3(from),
    });
    return snap && [snap.point[0], snap.point[1]];
  }

  /** Whether the cut passes through a solid there. */
  covers(point: Vec2): boolean {
    const crossedOddly = new Set<Solid>();
    for (const id of this.tree.intersectedIds(ray(point, SKEW_DIRECTION))) {
      const owner = this.owners[id];
      if (owner && !crossedOddly.delete(owner)) crossedOddly.add(owner);
    }
    return crossedOddly.size > 0;
  }

  private isCorner(point: Vec3): boolean {
    this.corners ??= new Set(
      this.paths.flatMap(({ points, closed }) =>
        outlineCorners(points.map(toVec3), closed, this.resolution).map(String),
      ),
    );
    return this.corners.has(String(point));
  }

  /** Segments that follow each other are joined again. */
  private linesIn(view: Rect): Vec2[][] {
    const ids = this.tree.intersectedIds(box([view.minX, view.minY], [view.maxX, view.maxY]));
    const lines: Vec2[][] = [];
    for (const id of Uint32Array.from(ids).sort()) {
      const [a, b] = this.tree.corners(id);
      const [start, end] = clipSegment(a, b, view);
      if (!start) continue;
      const last = lines.at(-1);
      if (last && distanceBetween(last.at(-1)!, start) === 0) last.push(end);
      else lines.push([start, end]);
    }
    return lines;
  }
}

/** The group with the greatest area. */
function largestBy(loops: SectionLoop[], groupOf: (loop: SectionLoop) => unknown): unknown {
  const areas = new Map<unknown, number>();
  for (const loop of loops) areas.set(groupOf(loop), (areas.get(groupOf(loop)) ?? 0) + loop.area);
  return [...areas].sort(([, a], [, b]) => b - a)[0]?.[0];
}
