import type { BufferGeometry } from 'three';
import type { MeshPrimitives } from '../index.js';
import type { Drawable } from './drawn-attribute.js';
import { geometryPrimitives, type DrawRange } from './geometry-primitives.js';
import { GeometryWatch, type Change, type GeometryReader } from './geometry-reader.js';
import { stateOf, type GeometryState } from './geometry-state.js';
import { rangesSince } from './update-ranges.js';

/** Reads the draw range of an object's geometry. */
export class DrawRangeReader implements GeometryReader {
  readonly isPosed: boolean = false;
  readonly firstVertex = 0;
  start = 0;
  updatedRanges: DrawRange[] | null = null;
  private count = 0;
  private readonly seen = { start: 0, count: 0, refits: 0 };
  private readonly watch = new GeometryWatch();
  private geometry: BufferGeometry | undefined = undefined;
  private geometryState: GeometryState | undefined = undefined;

  /** @param limits Holds the range to cover, if that is not the one which the geometry's trees share. */
  constructor(
    readonly object: Drawable,
    private readonly limits?: { range: DrawRange | null },
  ) {}

  /** Cached until the object gets another geometry, because it is read before every ray. */
  protected get state(): GeometryState {
    const { geometry } = this.object;
    if (geometry !== this.geometry) this.geometryState = stateOf((this.geometry = geometry));
    return this.geometryState!;
  }

  read(): MeshPrimitives<3> {
    return geometryPrimitives(this.object, { start: this.start, count: this.count });
  }

  poll(): Change {
    const { geometry } = this.object;
    const { refits } = this.state;
    const { range } = this.limits ?? this.state;
    const { positionVersion } = this.watch;
    let change = this.watch.poll(geometry);
    if (change === 'moved') {
      const { position } = geometry.attributes;
      this.updatedRanges = rangesSince(
        'data' in position ? position.data : position,
        positionVersion,
      );
    }
    if (change !== 'reshaped' && refits !== this.seen.refits) {
      change = 'moved';
      this.updatedRanges = null;
    }
    this.seen.refits = refits;
    const { start, count } = range ?? geometry.drawRange;
    if (start === this.seen.start && count === this.seen.count) return change;
    Object.assign(this.seen, { start, count });
    // Unlike the GPU, three.js's raycast includes a triangle that starts in the range but ends
    // beyond it.
    const step = 'isMesh' in this.object ? 3 : 1;
    this.start = Math.max(start, 0);
    this.count = step * Math.ceil((start + count - this.start) / step);
    return 'reshaped';
  }

  /** Makes the geometry's other trees (for lines, points or poses) refit at their next query. */
  markEdited(): void {
    this.state.refits++;
  }
}
