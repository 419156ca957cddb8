import { blankCorners } from '../../geometry/corners.js';
import {
  BOUNDS_SIZE,
  alignedBounds,
  boundsDistance,
  fitBounds,
} from '../../geometry/oriented-bounds.js';
import { cross, maxNorm, subtract } from '../../geometry/vector.js';
import { ENTRY_SIZE, LOW, type BoxHierarchy } from './box-hierarchy.js';

/** A box is first considered when its entry has had this many tests, and again at each doubling. */
const FIRST_USES = 32;
/** The same, while most of the entries considered so far have been slivers. */
const FIRST_USES_AMONG_SLIVERS = 8;
/** A triangle that is this many times longer than wide is a sliver. */
const SLIVER = 8;
/** The tests that an entry must have had for each of its primitives, if those are not slivers. */
const ORDINARY_USES = 128;

const corners = blankCorners();
const aligned = new Float64Array(BOUNDS_SIZE);

/**
 * Oriented boxes for those entries of a hierarchy that their own boxes serve badly. Such an entry
 * is tested again and again. It gets an oriented box once those tests have cost about as much as
 * fitting one does, so a short walk or an ordinary mesh pays next to nothing.
 */
export class OrientedBoxes {
  /** The boxes so far. `use` may replace it by a larger array. */
  bounds = new Float64Array(0);
  /** For each entry, the number of its tests so far, or the complement of its place in `bounds`. */
  private uses = new Int32Array(0);
  private end = 0;
  /** How many more of the entries considered were slivers than were not. */
  private sliverLead = 0;

  constructor(private readonly hierarchy: BoxHierarchy) {}

  /** Never more than the distance between two entries. Zero if neither has an oriented box. */
  distance(entry: number, other: OrientedBoxes, otherEntry: number): number {
    const at = this.use(entry);
    const otherAt = other.use(otherEntry);
    if (at < 0) return otherAt < 0 ? 0 : this.alignedDistance(entry, other.bounds, otherAt);
    if (otherAt < 0) return other.alignedDistance(otherEntry, this.bounds, at);
    return boundsDistance(this.bounds, at, other.bounds, otherAt);
  }

  /** Never more than the distance from an entry to the first record of `bounds`. */
  distanceFrom(bounds: Float64Array, entry: number): number {
    const at = this.use(entry);
    return at < 0
      ? this.alignedDistance(entry, bounds, 0)
      : boundsDistance(bounds, 0, this.bounds, at);
  }

  private alignedDistance(entry: number, bounds: Float64Array, at: number): number {
    alignedBounds(this.hierarchy.boxes, ENTRY_SIZE * entry + LOW, aligned);
    return boundsDistance(bounds, at, aligned, 0);
  }

  /** Counts a test of the entry, and returns the entry's place in `bounds`, or a negative number. */
  use(entry: number): number {
    if (entry >= this.uses.length) this.growUses();
    const state = this.uses[entry];
    if (state < 0) return ~state;
    const uses = (this.uses[entry] = state + 1);
    const first = this.sliverLead > 0 ? FIRST_USES_AMONG_SLIVERS : FIRST_USES;
    return uses >= first && (uses & state) === 0 ? this.fit(entry, uses) : -1;
  }

  private fit(entry: number, uses: number): number {
    const isSliver = this.startsWithSliver(entry);
    this.sliverLead += isSliver ? 1 : -1;
    const affordable = isSliver ? uses : uses / ORDINARY_USES;
    const coordinates: number[] = [];
    if (affordable < 1 || !this.gather(entry, coordinates, 9 * affordable)) return -1;
    if (coordinates.length === 0) return -1;
    const { bounds, end } = this;
    if (end === bounds.length) (this.bounds = new Float64Array(2 * end + BOUNDS_SIZE)).set(bounds);
    fitBounds(coordinates, this.bounds, end);
    this.end += BOUNDS_SIZE;
    this.uses[entry] = ~end;
    return end;
  }

  private startsWithSliver(entry: number): boolean {
    const { hierarchy } = this;
    if (!hierarchy.isPrimitive(entry)) {
      const first = hierarchy.open(entry);
      return hierarchy.childCount(entry) > 0 && this.startsWithSliver(first);
    }
    hierarchy.readCorners(entry, corners);
    const ab = subtract(corners[1], corners[0]);
    const ac = subtract(corners[2], corners[0]);
    return SLIVER * maxNorm(cross(ab, ac)) < Math.max(maxNorm(ab), maxNorm(ac)) ** 2;
  }

  /** Appends the corners below an entry. Returns false as soon as they are over `most` numbers. */
  private gather(entry: number, coordinates: number[], most: number): boolean {
    const { hierarchy } = this;
    if (hierarchy.isPrimitive(entry)) {
      for (const corner of hierarchy.readCorners(entry, corners)) {
        coordinates.push(corner[0], corner[1], corner[2]);
      }
      return coordinates.length <= most;
    }
    const first = hierarchy.open(entry);
    for (let child = first; child < first + hierarchy.childCount(entry); child++) {
      if (!this.gather(child, coordinates, most)) return false;
    }
    return true;
  }

  private growUses(): void {
    const { uses } = this;
    (this.uses = new Int32Array(this.hierarchy.boxes.length / ENTRY_SIZE)).set(uses);
  }
}
