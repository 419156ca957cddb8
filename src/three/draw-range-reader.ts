import type { BufferGeometry } from 'three';
import type { MeshPrimitives } from '../index.js';
import type { Drawable } from './drawn-attribute.js';
import { geometryPrimitives } from './geometry-primitives.js';
import { stateOf, type GeometryState } from './geometry-state.js';
import { GeometryWatch, type Change, type GeometryReader } from './geometry-reader.js';

/** Reads the draw range of an object's geometry. */
export class DrawRangeReader implements GeometryReader {
  readonly isPosed: boolean = false;
  readonly firstVertex = 0;
  start = 0;
  private count = 0;
  private readonly seen = { start: 0, count: 0, refits: 0 };
  private readonly watch = new GeometryWatch();
  private geometry: BufferGeometry | undefined = undefined;
  private geometryState: GeometryState | undefined = undefined;

  constructor(readonly object: Drawable) {}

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
    const { range, refits } = this.state;
    let change = this.watch.poll(geometry);
    if (change === 'none' && refits !== this.seen.refits) change = 'moved';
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
