import { Overlap, boxHolds, boxesMeet, emptyBox, type Box } from './box.js';
import { boxOfCorners, type Corners } from './corners.js';
import { ExactClipper, type ExactPoint } from './exact-clip.js';
import type { Region } from './region.js';
import { RoundedWall } from './rounded-wall.js';
import { Verdict } from './rounding.js';
import { equal } from './vector.js';

/** A primitive in barycentric coordinates: the weights of b and c at each corner. */
const WHOLE: readonly number[] = [0, 0, 1, 0, 0, 1];

const primitiveBox = emptyBox();

/** Tests boxes and primitives against a region: in float64 where that is proof, else exactly. */
export class RegionTest {
  private readonly on: RoundedWall[];
  private readonly within: RoundedWall[];
  private clipper: ExactClipper | null = null;

  constructor(private readonly region: Region) {
    this.on = region.on.map((wall) => new RoundedWall(wall));
    this.within = region.within.map((wall) => new RoundedWall(wall));
  }

  locate(box: Box): Overlap {
    const { bounds, isBox } = this.region;
    if (bounds) {
      if (!boxesMeet(bounds, box)) return Overlap.Outside;
      if (isBox) return boxHolds(bounds, box.min, box.max) ? Overlap.Inside : Overlap.Crossing;
    }
    for (const wall of this.on) {
      if (wall.locate(box) !== Overlap.Crossing) return Overlap.Outside;
    }
    let overlap = this.on.length === 0 ? Overlap.Inside : Overlap.Crossing;
    for (const wall of this.within) {
      const side = wall.locate(box);
      if (side === Overlap.Outside) return side;
      if (side === Overlap.Crossing) overlap = side;
    }
    return overlap;
  }

  meets(corners: Corners): boolean {
    const verdict = this.filter(corners);
    return verdict === Verdict.Undecided
      ? this.clip(corners).length > 0
      : verdict === Verdict.Meeting;
  }

  clip(corners: Corners): ExactPoint[] {
    this.clipper ??= new ExactClipper(this.region);
    return this.clipper.clip(corners);
  }

  private filter(corners: Corners): Verdict {
    const { bounds, isBox } = this.region;
    if (bounds) {
      if (!boxesMeet(bounds, boxOfCorners(corners, primitiveBox))) return Verdict.Apart;
      if (isBox && corners.some((corner) => boxHolds(bounds, corner))) return Verdict.Meeting;
    }
    for (const wall of this.on) {
      if (wall.load(corners) !== Overlap.Crossing) return Verdict.Apart;
    }
    for (const wall of this.within) {
      if (wall.load(corners) === Overlap.Outside) return Verdict.Apart;
    }
    if (this.meetsShrunkRegion()) return Verdict.Meeting;
    if (!this.meetsGrownRegion()) return Verdict.Apart;
    const sharesCorner = this.region.corners.some((own) => corners.some((it) => equal(own, it)));
    return sharesCorner ? Verdict.Meeting : Verdict.Undecided;
  }

  /** With every wall moved inward by its margin, whatever is left is truly in the region. */
  private meetsShrunkRegion(): boolean {
    // Two planes leave a line, which has no inside to shrink into.
    if (this.on.length > 1) return false;
    let polygon = WHOLE;
    for (const wall of this.within) polygon = wall.clip(polygon, 1, -1);
    return this.on.length === 0 ? polygon.length > 0 : this.on[0].separates(polygon);
  }

  /** With every wall moved outward by its margin, nothing of the true overlap is lost. */
  private meetsGrownRegion(): boolean {
    let polygon = WHOLE;
    for (const wall of this.on) polygon = wall.clip(wall.clip(polygon, 1, 1), -1, 1);
    for (const wall of this.within) polygon = wall.clip(polygon, 1, 1);
    return polygon.length > 0;
  }
}
